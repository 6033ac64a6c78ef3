"""The commands. Each imports what it needs when it runs, since imports are most of a short run."""

from pathlib import Path
from typing import Any

import click

from tracer.cli.options import (
    WITH_KEYS,
    deliver,
    emit,
    output_options,
    page_options,
    progress,
    split_arguments,
    value_of,
)
from tracer.errors import TracerError

_DOCUMENTS = "text, md, pdf, docx, html, tex, fragment, beamer"
_detail = click.option("--detail", metavar="full|tables|summary", help="By default full, but a long trace is abridged.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="cluster-tracer")
def tracer() -> None:
    """Worked solutions, homework checking and exams for classical clustering.

    PROBLEM is a problem file, or a data file with the problem's keys as options:

    \b
      tracer example maximin-six-objects > problem.toml
      tracer solve problem.toml -o handout.pdf
      tracer solve iris.csv --method kmeans --k 3
    """


def _only(files: list[Path]) -> Path:
    if len(files) > 1:
        raise TracerError(f"this command takes one problem, but {files[1]} was named too")
    return files[0]


@tracer.command(context_settings=WITH_KEYS)
@click.argument("arguments", nargs=-1, metavar="PROBLEM... [--KEY VALUE]...")
@output_options(f"{_DOCUMENTS} or json")
@_detail
@click.option("--statements", is_flag=True, help="Only the statements, as an exercise sheet.")
@page_options
def solve(arguments: tuple[str, ...], statements: bool, **options: Any) -> None:
    """Write the worked solution of one problem or several.

    Any key of a problem file can be an option: --method kmeans --k 3 --metric manhattan --start 1,4,7.
    For a data file: --columns, --encoding, --sheet, --delimiter, --decimal, --[no-]header, --transpose, --[no-]matrix.
    """
    from tracer.api.traces import Handout, Trace
    from tracer.traces.loading import load

    files, keys = split_arguments(arguments)
    problems = [load(file, keys) for file in files]
    deliver(Handout(problems if statements else [Trace(problem, progress) for problem in problems]), **options)


@tracer.command(context_settings=WITH_KEYS)
@click.argument("arguments", nargs=-1, metavar="PROBLEM [--KEY VALUE]...")
@click.option(
    "--vary", multiple=True, metavar="KEY=VALUES", help="threshold=2,3,4 or 'scale=[[1,1],[1,5]]'; may repeat."
)
@output_options(f"{_DOCUMENTS} or json")
@_detail
@page_options
def compare(arguments: tuple[str, ...], vary: tuple[str, ...], **options: Any) -> None:
    """Solve one problem over several values of a key, side by side."""
    from tracer.api import traces

    files, keys = split_arguments(arguments)
    values = {}
    for key, _, text in (each.partition("=") for each in vary):
        if not text:
            raise TracerError(f"--vary {key}: give a key and its values, such as threshold=2,3,4")
        value = value_of(text, "--vary")
        values[key.strip().replace("-", "_")] = value if isinstance(value, list) else [value]
    deliver(traces.compare(_only(files), vary=values, **keys), **options)


@tracer.command()
@click.argument("name", required=False)
def example(name: str | None) -> None:
    """List the worked examples, or print one to start from."""
    from tracer.api import examples

    emit(examples.listing() if name is None else examples.text_of(name))


@tracer.command(context_settings=WITH_KEYS)
@click.argument("arguments", nargs=-1, metavar="PROBLEM [--KEY VALUE]...")
@output_options(f"xlsx or md to fill in and hand back; for paper, {_DOCUMENTS}")
@page_options
def worksheet(arguments: tuple[str, ...], **options: Any) -> None:
    """Write the problem with empty tables."""
    from tracer.api import worksheets

    files, keys = split_arguments(arguments)
    deliver(worksheets.worksheet(_only(files), **keys), **options)


@tracer.command(context_settings=WITH_KEYS)
@click.argument("arguments", nargs=-1, metavar="PROBLEM|EXAM_DIR SUBMISSION... [--KEY VALUE]...")
@click.option("-o", "--output", type=Path, metavar="DIR", help="For feedback, the gradebook and the summary.")
@click.option("--format", metavar="FORMAT", help=f"{_DOCUMENTS} or json; by default html in DIR, and else text.")
@click.option("--only", metavar="TABLES", help="Mark only these tables, such as Pm,N.")
@click.option("--roster", type=Path, metavar="FILE", help="The class list, whose rows the gradebook keeps.")
@click.option("--overrides", type=Path, metavar="FILE", help="Your verdicts and scores; by default DIR/overrides.toml.")
@click.option("--detail", metavar="full|summary", help="A summary leaves out the student's tables.")
@page_options
def check(arguments: tuple[str, ...], output: Path | None, format: str | None, **options: Any) -> None:
    """Mark papers step by step.

    Work that follows from a slip keeps its credit.
    A SUBMISSION is a filled worksheet (xlsx, xls, ods or Markdown), JSON, a folder of them, or a Moodle or Canvas zip.
    """
    from tracer.api import checks
    from tracer.api.printable import names_a_document

    (problem, *papers), keys = split_arguments(arguments)
    if not papers:
        raise TracerError("name the papers to check after the problem: files, a folder or a zip")
    keys |= {name: options.pop(name) for name in ("only", "roster", "overrides")}
    if output is None or names_a_document(output):
        lone = len(papers) == 1 and not papers[0].is_dir() and papers[0].suffix.lower() != ".zip"
        marked = (
            checks.check(problem, papers[0], **keys)
            if lone
            else checks.check_class(problem, papers, progress=progress, **keys)
        )
        deliver(marked, output, format, **options)
        return
    if keys["overrides"] is None and (output / checks.OVERRIDES).is_file():
        keys["overrides"] = output / checks.OVERRIDES
    report = checks.check_class(problem, papers, folder=output, progress=progress, **keys)
    report.write(output, format or "html", progress, **options)
    click.echo(report.outcome(output), err=True)


@tracer.command()
@click.argument("file", type=Path, metavar="EXAM.toml")
@click.option("-o", "--output", type=Path, metavar="DIR", required=True, help="The exam's folder.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    metavar="FORMAT",
    help=f"{_DOCUMENTS}, xlsx or moodle; may repeat. By default pdf.",
)
@click.option("--tables", is_flag=True, help="Print empty tables on the papers.")
@click.option("--solutions", is_flag=True, help="Also write every variant's full solution.")
@click.option("--detail", metavar="full|tables|summary", help="Of the solutions, in Moodle's feedback too.")
@click.option("--redraw", is_flag=True, help="Confirm changes to what may have been handed out.")
@page_options
def exam(file: Path, output: Path, formats: tuple[str, ...], **options: Any) -> None:
    """Draw fair variants, and write the papers and keys."""
    from tracer.api import exams

    named = [name for each in formats for name in each.split(",")]
    made = exams.exam(file, output, named, progress=progress, **options)
    click.echo(f"variants: {len(made.variants)}; papers in {output / 'handout'}, keys in {output / 'key'}", err=True)
