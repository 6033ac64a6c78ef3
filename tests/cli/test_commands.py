"""The command as a user meets it: options, exit codes, streams and files."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tracer import methods
from tracer.cli.options import split_arguments

SIX = 'method = "maximin"\nmetric = "manhattan"\npoints = [[3, 6], [1, 6], [8, 2], [9, 2], [7, 6], [7, 8]]\n'
COMMAND = [sys.executable, "-m", "tracer"]


@pytest.fixture
def tracer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "six.toml").write_text(SIX)
    (tmp_path / "data.csv").write_text("id,x,y\n1,0,0\n2,0,1\n3,9,9\n4,9,8\n")

    def run(line, stdin=b"", **environment):
        done = subprocess.run([*COMMAND, *line.split()], input=stdin, capture_output=True, env=os.environ | environment)
        return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode()

    return run


def test_text_goes_to_standard_output(tracer):
    status, out, err = tracer("solve six.toml")
    assert (status, err) == (0, "")
    assert "d(N₁, Y₄) = |3 − 9| + |6 − 2| = 10" in out


@pytest.mark.parametrize(("file", "stdin"), [("data.csv", b""), ("-", b"0 0\n0 1\n9 9\n9 8\n")])
def test_a_data_file_takes_its_keys_as_options(tracer, file, stdin):
    _, out, _ = tracer(f"solve {file} --method K-Means --start 3,1 --metric=cityblock --format json", stdin)
    assert json.loads(out)["result"]["labels"] == [2, 2, 1, 1]


def test_keys_are_read_from_the_arguments():
    files, keys = split_arguments(
        ["--no-marks", "a.toml", "--max-spread=1.5", "--centers", "[[1,-2]]", "--transpose", "b"]
    )
    assert [file.name for file in files] == ["a.toml", "b"]
    assert keys == {"marks": False, "max_spread": "1.5", "centers": [[1, -2]], "transpose": True}


@pytest.mark.parametrize(("name", "start"), [("a.md", b"# "), ("a.PDF", b"%PDF"), ("a.docx", b"PK"), ("a.json", b"{")])
def test_the_format_follows_the_extension(tracer, tmp_path, name, start):
    assert tracer(f"solve six.toml -o {name}") == (0, "", "")
    assert (tmp_path / name).read_bytes().startswith(start)


def test_compare_takes_a_list_or_an_array(tracer):
    _, out, _ = tracer(
        "compare data.csv --method threshold --vary threshold=0.5,2,20 --vary scale=[[1,1]] --format json"
    )
    assert [run["classes"] for run in json.loads(out)["runs"]] == [4, 2, 1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve absent.toml", "absent.toml"),
        ("solve six.toml --metrc l1", 'did you mean "metric"'),
        ("solve six.toml --format pfd", "`format`"),
        ("solve six.toml -o out.xyz", ".xyz names no format"),
        ("solve six.toml --lang de", "`lang`"),
        ("solve six.toml --k", "needs a value"),
        ("solve six.toml --templates absent", "no such folder"),
        ("solve data.csv", "`method` is missing"),
        ("solve data.csv --method kmeans --k 9", "data.csv: `k`: 9 classes need at least 9 objects"),
        ("solve", "name a problem file"),
        ("compare six.toml", "--vary"),
        ("check six.toml", "name the papers"),
        ("example maximum", 'did you mean "maximin'),
    ],
)
def test_bad_input_gets_one_message(tracer, line, message):
    status, out, err = tracer(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_failed_run_leaves_the_output_as_it_was(tracer, tmp_path):
    (tmp_path / "out.md").write_text("earlier")
    assert tracer("solve six.toml --start 7 -o out.md")[0] == 2
    assert (tmp_path / "out.md").read_text() == "earlier"


@pytest.mark.parametrize("victim", ["data.csv", "own.toml"])
def test_output_never_replaces_an_input(tracer, tmp_path, victim):
    (tmp_path / "own.toml").write_text('method = "maximin"\ndata = "data.csv"')
    before = (tmp_path / victim).read_bytes()
    status, _, err = tracer(f"solve own.toml --format text -o {victim}")
    assert (status, (tmp_path / victim).read_bytes()) == (2, before)
    assert "is an input" in err


@pytest.mark.parametrize(
    "environment", [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp866"}]
)
def test_any_locale_gets_every_character(tracer, environment):
    status, out, _ = tracer("solve six.toml --lang ru", **environment)
    assert status == 0
    assert "Итерация 1" in out
    assert "|3 − 9|" in out


@pytest.mark.parametrize("method", methods.NAMES)
def test_every_method_has_an_example_to_start_from(method):
    from tracer.api.examples import listing, text_of

    assert f'method = "{method}"' in text_of(method)
    assert f"\n{method}-" in f"\n{listing()}"


def test_a_closed_pipe_ends_quietly(tracer):
    process = subprocess.Popen([*COMMAND, "solve", "six.toml"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 0


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_ctrl_c_ends_quietly(tracer):
    os.mkfifo("slow.csv")
    process = subprocess.Popen(
        [*COMMAND, "solve", "slow.csv", "--method", "maximin"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    )
    with open("slow.csv", "w"):  # noqa: PTH123 (opening waits until the command reads it)
        process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, b"")


def test_long_work_shows_progress_on_a_terminal(monkeypatch, capsys):
    from tracer.cli import options

    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    clock = iter(range(10**6))
    monkeypatch.setattr(time, "monotonic", lambda: next(clock))
    assert list(options.progress(list("abcde"), "checking")) == list("abcde")
    assert "5/5" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize(
    "text",
    [
        'method = "maximin"\npoints = [[1e999999999], [2]]',
        'method = "maximin"\npoints = ' + "[" * 5000 + "]" * 5000,
        f'method = "hierarchical"\npoints = {list(range(5001))}',
        'method = "kmeans"\nk = 1e999999999\npoints = [[1], [2]]',
    ],
    ids=["exponent", "nesting", "objects", "key"],
)
def test_input_past_a_limit_is_refused_under_a_memory_cap(tmp_path, text):
    import resource

    (tmp_path / "p.toml").write_text(text)
    cap = lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))  # noqa: E731
    done = subprocess.run([*COMMAND, "solve", tmp_path / "p.toml"], capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "p.toml" in done.stderr


def test_work_past_a_limit_is_refused_before_it_starts():
    import tracer

    with pytest.raises(tracer.TracerError, match="100,000 objects take at most 10,000 classes"):
        tracer.solve(method="kmeans", points=list(range(100_000)), k=10_001)
    with pytest.raises(tracer.TracerError, match="--detail summary"):
        tracer.solve(method="threshold", points=list(range(5000)), threshold=2000).render("json")
