"""The `tracer` command."""

import gc
import io
import os
import sys

from tracer.errors import TracerError


def main() -> None:
    # The arrays are too small to gain from BLAS threads, and starting them is a good part of a short run.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # imports make many objects and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = _run()
    gc.freeze()  # spares the exit a last collection
    sys.exit(status)


def _run() -> int:
    try:
        import click

        from tracer.cli.commands import tracer

        try:
            with tracer.make_context("tracer", sys.argv[1:]) as context:
                tracer.invoke(context)
        except click.exceptions.Exit as end:
            return end.exit_code
        except click.ClickException as error:
            error.show()
            return error.exit_code
        sys.stdout.flush()
    except TracerError as error:
        print(f"tracer: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("tracer: there is not enough memory for this input", file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would try to flush again
    except KeyboardInterrupt:
        return 130
    return 0
