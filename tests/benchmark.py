"""Time whole commands beside their yardsticks, in one run: `python -m tests.benchmark [WORD...]`.

Each row is the median of several alternating runs of the command and of its yardstick. Words pick rows by name.
"""

import compileall
import random
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tabulate import tabulate

import tracer
from tests.students import Student, fill_workbook, slipping

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "worked_examples"
TRACER = str(Path(sys.executable).with_name("tracer"))

NINE = [[2, 0], [2, 2], [2, 4], [3, 3], [0, 3], [-2, 2], [-1, -1], [1, -2], [3, -1]]
LOAD = "import numpy as np; X = np.loadtxt({!r}, delimiter=',', skiprows=1)"
YARDSTICKS = {
    "SciPy": f"from scipy.cluster.hierarchy import linkage; print(linkage({NINE}, 'complete'))",
    "scikit-learn": f"from sklearn.cluster import KMeans; print(KMeans(2, n_init=1).fit({NINE[:8]}).labels_)",
    "SciPy, same file": LOAD + "; from scipy.cluster.hierarchy import linkage; print(linkage(X, 'average')[-12:])",
    "scikit-learn, same file": LOAD
    + "; from sklearn.cluster import KMeans"
    + "; print(KMeans(8, init=X[:8], n_init=1, tol=0, max_iter=9999).fit(X).inertia_)",
}
HAND_SIZE = [
    "maximin-six-objects",
    "farthest-twelve",
    "threshold-seven",
    "threshold-graph-eight",
    "kmeans-han-kamber",
    "isodata-tou-gonzalez",
    "hierarchical-nine-points",
    "measures-mahalanobis",
    "criterion-six-points",
    "bayes-nine-points",
]
EXAM = """seed = {seed}
variants = {count}
[[question]]
method = "kmeans"
k = 2
random = {{ objects = 8, dimensions = 2, range = [0, 9], rounds = 3 }}
"""
WATCHER = """import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
sys.exit(status != 0)
"""
ISODATA = "--k 8 --min-size 10 --max-spread 4 --min-distance 5 --max-merges 2 --rounds 10"


class Job(NamedTuple):
    name: str
    command: object  # makes the input in a folder, and returns the command line
    yardstick: str
    limit: float | None = None
    goal: float | None = None
    runs: int = 5


def points_file(folder, count, grid):
    """Eight Gaussian blobs to four decimals, or whole numbers on a small grid, which is full of ties."""
    rng = np.random.default_rng(count)
    if grid:
        points = rng.integers(0, round(count**0.5), (count, 2))
    else:
        points = rng.uniform(-50, 50, (8, 2))[rng.integers(8, size=count)] + rng.normal(0, 3, (count, 2))
    np.savetxt(folder / "points.csv", points, "%d" if grid else "%.4f", ",", header="x,y", comments="")


def on_points(count, options, folder, grid=False):
    points_file(folder, count, grid)
    return [TRACER, "solve", "points.csv", "--detail", "summary", "--method", *options.split()]


def on_example(command, name, options, folder):
    return [TRACER, command, str(EXAMPLES / f"{name}.toml"), *options.split()]


def from_python(folder):
    script = f"import tracer; print(tracer.solve(method='hierarchical', points={NINE}).render('md'))"
    return [sys.executable, "-c", script]


def an_exam(count, folder):
    (folder / "exam.toml").write_text(EXAM.format(seed=count, count=count))
    return [TRACER, "exam", "exam.toml", "-o", "{fresh}"]


def a_class(count, options, folder):
    """Half of the papers are right, and half have a slip that is followed through."""
    problem, rng = EXAMPLES / "kmeans-han-kamber.toml", random.Random(count)
    tracer.worksheet(problem).save(folder / "blank.xlsx")
    (folder / "papers").mkdir()
    for number in range(count):
        student = slipping(problem, rng) if number % 2 else Student(problem, rng, by_hand=number % 4 == 0)
        fill_workbook(folder / "blank.xlsx", folder / "papers" / f"{number}.xlsx", student, f"Sample {number}")
    return [TRACER, "check", str(problem), "papers", "-o", "{fresh}", *options.split()]


def jobs():
    for suffix, limit, goal in (("md", 0.6, 0.5), ("pdf", 1, 0.7)):
        for name in HAND_SIZE:
            yield Job(
                f"{name}, {suffix}", partial(on_example, "solve", name, f"-o x.{suffix}"), "SciPy", limit, goal, 9
            )
    for suffix in ("txt", "json", "tex", "html", "docx"):
        yield Job(f"{HAND_SIZE[0]}, {suffix}", partial(on_example, "solve", HAND_SIZE[0], f"-o x.{suffix}"), "SciPy")
    yield Job(
        f"{HAND_SIZE[0]}, Chinese pdf",
        partial(on_example, "solve", HAND_SIZE[0], "-o x.pdf --lang zh"),
        "SciPy",
        1,
        0.7,
    )
    yield Job(
        "K-means, 20 objects from CSV, md",
        partial(on_points, 20, "kmeans --k 2 --detail full -o x.md"),
        "SciPy",
        0.6,
        0.5,
    )
    yield Job("Python API, hand-size, md", from_python, "SciPy", 0.6, 0.5, 9)
    yield Job(
        "compare, md", partial(on_example, "compare", "threshold-seven", "--vary threshold=1,3,5 -o x.md"), "SciPy"
    )
    yield Job("worksheet, xlsx", partial(on_example, "worksheet", "kmeans-han-kamber", "-o x.xlsx"), "SciPy")

    yield Job("exam, 30 variants, pdf", partial(an_exam, 30), "scikit-learn", 1.25, 0.6)
    yield Job("exam, 1,000 variants, pdf", partial(an_exam, 1000), "scikit-learn", runs=1)
    yield Job("check, 300 workbooks, html", partial(a_class, 300, ""), "scikit-learn", 3, 1.5, 3)
    yield Job("check, 300 workbooks, pdf", partial(a_class, 300, "--format pdf"), "scikit-learn", runs=1)

    for method, count, yardstick, limit, goal in (
        ("kmeans --k 8", 100_000, "scikit-learn, same file", 1, 0.5),
        ("hierarchical --linkage average", 2000, "SciPy, same file", 2, 1),
    ):
        yield Job(f"{method}, {count:,}", partial(on_points, count, method), yardstick, limit, goal)
        yield Job(f"{method}, {count:,} on a grid", partial(on_points, count, method, grid=True), yardstick, runs=3)
        large = min(10 * count, 5000) if count < 5000 else 10 * count
        yield Job(f"{method}, {large:,}", partial(on_points, large, method), yardstick, runs=1)
    for method in ("maximin", "farthest --threshold 15", "threshold --threshold 15", f"isodata {ISODATA}"):
        yield Job(
            f"{method.split()[0]}, 100,000", partial(on_points, 100_000, method), "scikit-learn, same file", runs=3
        )
    for method in (
        "hierarchical --linkage single",
        "hierarchical --linkage ward",
        "threshold-graph --threshold 2",
        "measures",
    ):
        yield Job(f"{method}, 2,000", partial(on_points, 2000, method), "SciPy, same file", runs=3)


def timed(command, folder, number):
    """Seconds and peak megabytes. A bare helper process starts the command, so that our own memory does not count."""
    command = [part.replace("{fresh}", f"out-{number}") for part in command]
    done = subprocess.run(
        [sys.executable, "-S", "-c", WATCHER, *command],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    seconds, memory = done.stderr.split()[-2:]
    return float(seconds), int(memory) / (2**20 if sys.platform == "darwin" else 2**10)


def measure(job):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours, theirs = job.command(folder), [sys.executable, "-c", YARDSTICKS[job.yardstick].format("points.csv")]
        warm_up = int(job.runs > 1)
        pairs = [(timed(ours, folder, n), timed(theirs, folder, n)) for n in range(warm_up + job.runs)][warm_up:]
    seconds, yardstick = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    ratio = seconds / yardstick
    verdict = (
        ""
        if job.limit is None
        else "goal met"
        if ratio <= job.goal
        else "limit met"
        if ratio <= job.limit
        else "MISSED"
    )
    memory = max(pair[0][1] for pair in pairs)
    return [job.name, seconds, round(memory), job.yardstick, yardstick, ratio, job.limit, job.goal, verdict]


def main(words):
    compileall.compile_dir(ROOT / "tracer", quiet=1)  # as an install would
    rows = []
    for job in jobs():
        if not words or any(word in job.name for word in words):
            rows.append(measure(job))
            print(f"{job.name}: {rows[-1][1]:.2f} s, {rows[-1][5]:.2f} ×", file=sys.stderr)
    headers = ["Work", "Seconds", "MB", "Yardstick", "Its seconds", "Ratio", "Limit", "Goal", ""]
    print(tabulate(rows, headers, "github", floatfmt=".2f"))


if __name__ == "__main__":
    main(sys.argv[1:])
