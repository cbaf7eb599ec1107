"""`bp run`: Snakemake, on the bundled workflow."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import NoReturn

import snakemake.cli

from bp.errors import InputError
from bp.home import HOME
from bp.workflow.arguments import swallowed


def main(options: Namespace) -> None:
    words = _overrides_first(options.arguments)
    for index, word in enumerate(words[:-1]):
        profile = Path(words[index + 1])
        if word == "--profile" and not profile.exists() and (HOME / profile).is_dir():
            words[index + 1] = str(HOME / profile)
    # The Snakefile reads its overrides from the process's own arguments.
    sys.argv[:] = ["bp run", "--snakefile", str(HOME / "Snakefile"), *words]
    snakemake.cli.main()


def _overrides_first(words: list[str]) -> list[str]:
    """Snakemake wants them side by side, and answers a mistake with pages of usage."""

    def refuse(message: str) -> NoReturn:
        raise InputError(f"{message[:200]}; settings are given as key=value")

    parser = snakemake.cli.get_argument_parser()
    parser.error = refuse
    known, rest = parser.parse_known_args(words)
    if unknown := [word for word in rest if word.startswith("-")]:
        refuse(f"unknown option {unknown[0]}")
    known.targets = [*known.targets, *rest]
    overrides, others = [*known.targets, *swallowed(known, words)], list(words)
    for word in overrides:
        others.remove(word)
    return [*overrides, *others]
