"""The entry point. A command's needs are imported only once it is known to run."""

import multiprocessing
import os
import sys
from collections.abc import Sequence

from writerid_gui.cli.parser import parse
from writerid_gui.errors import WriterIdError


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    # The work is spread over processes; threads within each only contend for the same cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = parse(sys.argv[1:] if argv is None else list(argv))
    try:
        if arguments.command in ("window", "demo"):
            from writerid_gui.ui.application import run_window

            return run_window(getattr(arguments, "library", None), arguments.command == "demo")
        from writerid_gui.cli.commands import run

        return run(arguments)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (WriterIdError, OSError) as error:
        print(f"writerid: {_cause(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("writerid: stopped", file=sys.stderr)
        return 130


def _cause(error: Exception) -> str:
    from writerid_gui.cli.console import printable

    if isinstance(error, OSError) and error.filename:
        return printable(f"{error.filename}: {error.strerror}.")
    return printable(str(error))
