"""The `bp` command. Each subcommand imports its own module, so that `--help` answers at once."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from bp.errors import InputError, one_line


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message} (see {self.prog} --help)\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="bp", description="Compare neural network training rules over many seeds."
    )
    parser.add_argument("--version", action="version", version=f"bp-lab {version('bp-lab')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=summary, epilog=f"e.g. {example}"
        )

    run = command("run", "run a study and write its report", "bp run --cores 2 table=melons.csv")
    run.add_argument("arguments", nargs="*", help="key=value overrides, and Snakemake's options")

    listing = command("list", "list the variants, data sets and experiments", "bp list variants")
    listing.add_argument("group", nargs="?", choices=["variants", "datasets", "experiments"])

    inspect = command("inspect", "show how a table is read", "bp inspect wine.data --target 1")
    inspect.add_argument("table", type=Path)
    inspect.add_argument(
        "overrides", nargs="*", default=[], help="as for run: header=false, ignore=[a,b], ..."
    )
    inspect.add_argument("--target", metavar="COLUMN", help="a name, or a number from 1")
    inspect.add_argument("--json", action="store_true", help="print JSON")

    predict = command(
        "predict", "print a model's predictions as CSV", "bp predict momentum.npz new.csv"
    )
    predict.add_argument("model", type=Path)
    predict.add_argument("table", type=Path)
    predict.add_argument(
        "overrides", nargs="*", default=[], help="as for run: sheet=, encoding=, transpose="
    )

    trace = command("trace", "print updates, number by number", "bp trace variant=momentum steps=3")
    trace.add_argument(
        "overrides",
        nargs="*",
        default=[],
        help="training keys, steps=N, and row=N or x=[...] y=[...]",
    )
    trace.add_argument("--json", action="store_true", help="print JSON")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] == ["run"] and {"-h", "--help"}.isdisjoint(words):
        options = argparse.Namespace(command="run", arguments=words[1:])
    else:
        options, rest = _parser().parse_known_args(words)
        # argparse takes no more positional arguments once it has met an option.
        if options.command in ("inspect", "trace") and not any(
            word.startswith("-") for word in rest
        ):
            options.overrides = [*options.overrides, *rest]
        elif rest:
            _parser().error(f"unrecognized arguments: {' '.join(rest)}")
    # Output is data in any language, whatever the terminal's or the locale's encoding.
    sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        module = "listing" if options.command == "list" else options.command
        import_module(f"bp.cli.{module}").main(options)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # as Python's manual advises
    except (InputError, OSError) as error:
        sys.exit(f"error: {one_line(error)}")
    except KeyboardInterrupt:
        sys.exit(130)
