"""The command line's grammar."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from writerid_gui import __version__
from writerid_gui.casework import choices

_OPTIONS: dict[str, dict[str, Any]] = {
    "--method": {"choices": choices.METHODS, "default": "combined", "help": "how to rank"},
    "--level": {"choices": choices.LEVELS, "default": "page", "help": "the unit compared"},
    "--rule": {
        "choices": choices.RULES,
        "default": choices.RULES[0],
        "help": "how a writer's LCS scores are combined",
    },
    "--sof": {"choices": choices.ORDERS, "default": choices.ORDERS[0], "help": "the sorted order"},
    "--kernel": {"choices": choices.KERNELS, "default": choices.KERNELS[0], "help": "svm's kernel"},
    "--no-pso": {"action": "store_true", "help": "svm uses all 2,784 paragraph features"},
    "--model": {"type": Path, "help": "a model from `fit`, in place of the shipped one"},
    "--password": {"help": "for encrypted PDFs"},
    "--script": {"default": "", "help": "the script of the writing, such as Latin"},
    "--style": {"choices": choices.STYLES, "default": "", "help": "the style of the writing"},
    "--dpi": {"type": float, "help": "the true resolution, where the files' own is wrong"},
    "--seed": {"type": int, "default": 0, "help": "for all random choices"},
    "--json": {"action": "store_true", "help": "print JSON, one line for each result"},
}
_RANKING = ("--method", "--level", "--rule", "--sof", "--kernel", "--no-pso")
_PAGES = ("--password", "--script", "--style", "--dpi")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _protocol(text: str) -> str:
    if not choices.is_protocol(text):
        raise ArgumentTypeError("must be holdout, k-fold, leave-one-out, or first-N as in first-4")
    return text


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise ArgumentTypeError(f"is not a regular expression: {error}") from error


def parse(argv: list[str]) -> Namespace:
    parser = ArgumentParser(
        "writerid",
        usage="writerid [LIBRARY]\n       writerid COMMAND ...",
        description="Offline writer identification. With no command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"WriterID {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="writerid")

    def command(name: str, summary: str, *options: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        for option in options:
            added.add_argument(option, **_OPTIONS[option])
        return added

    def sheet_option(to: ArgumentParser) -> None:
        about = "a writer's files whose names share a match are parts of one sheet"
        to.add_argument("--sheet", type=_pattern, metavar="PATTERN", help=about)

    command("window", "open the window").add_argument("library", type=Path, nargs="?")
    command("demo", "open the window on generated writers")

    enroll = command("enroll", "enroll FOLDER/<writer>/<scans>", "--level", "--model", *_PAGES)
    enroll.add_argument("library", type=Path, help="created if need be")
    enroll.add_argument("folder", type=Path)

    identify = command("identify", "rank the enrolled writers", *_RANKING, *_PAGES, "--json")
    identify.add_argument("library", type=Path)
    identify.add_argument("paths", nargs="+", metavar="path", help="scans, or folders of them")
    identify.add_argument("--top", type=_count, default=10, help="candidates to list (10)")
    identify.add_argument("--together", action="store_true", help="all pages are one document")

    compare = command("compare", "weigh one writer's known writing", "--model", *_PAGES, "--json")
    compare.add_argument("questioned")
    compare.add_argument("known", nargs="+")

    features = command("features", "print a scan's features", "--password", "--json")
    features.add_argument("scan")
    features.add_argument("--set", choices=choices.FEATURE_SETS, required=True)

    evaluate = command(
        "evaluate", "validate a method", *_RANKING[1:], "--model", "--seed", "--json"
    )
    evaluate.add_argument("folder", type=Path, help="FOLDER/<writer>/<scans>, or a library")
    evaluate.add_argument(
        "--method", choices=choices.METHODS, action="append", help="repeat it to compare methods"
    )
    evaluate.add_argument(
        "--protocol",
        type=_protocol,
        default="holdout",
        help="holdout (the default), k-fold, leave-one-out or first-N",
    )
    evaluate.add_argument("--folds", type=_count, default=5, help="for k-fold (5)")
    evaluate.add_argument(
        "--alter",
        choices=(*choices.ALTERATIONS, "all"),
        action="append",
        default=[],
        help="also question each page altered in this way; may be repeated",
    )
    evaluate.add_argument("--export", type=Path, metavar="FOLDER", help="write tables and plots")
    sheet_option(evaluate)

    fit = command("fit", "fit a model on reference writers", "--seed")
    fit.add_argument("folders", type=Path, nargs="+", metavar="folder")
    fit.add_argument(
        "--calibrate",
        type=Path,
        nargs="+",
        default=[],
        metavar="FOLDER",
        help="other writers, with two or more sheets each, to calibrate ratios on",
    )
    about = "pages in further scripts, only to learn which way up they are written"
    fit.add_argument("--upright", type=Path, nargs="+", default=[], metavar="FOLDER", help=about)
    calibrate = command("calibrate", "calibrate ratios on your own writers", "--model", "--seed")
    calibrate.add_argument("folders", type=Path, nargs="+", metavar="folder")
    for each in (fit, calibrate):
        each.add_argument("--output", type=Path, required=True, metavar="MODEL")
        sheet_option(each)

    report = command("report", "examine a scan and write the report", *_RANKING, *_PAGES)
    report.add_argument("library", type=Path)
    report.add_argument("scan")
    report.add_argument("--output", type=Path, required=True, metavar="FILE.pdf")
    for name in ("--case", "--examiner", "--opinion"):
        report.add_argument(name, default="", metavar="TEXT")

    check = command("check", "verify the originals and the audit trail")
    check.add_argument("library", type=Path)
    check.add_argument("--samples", action="store_true", help="also look for doubtful samples")

    if not argv or (argv[0] not in commands.choices and not argv[0].startswith("-")):
        # A bare word that names no file is a mistyped command, not a library to create.
        if len(argv) > 1 or (argv and re.fullmatch(r"\w+", argv[0]) and not Path(argv[0]).exists()):
            return parser.parse_args(argv)
        argv = ["window", *argv]
    arguments = parser.parse_args(argv)
    if not 20 <= (getattr(arguments, "dpi", None) or 300) <= 5000:
        parser.error("--dpi must lie between 20 and 5000")
    return arguments
