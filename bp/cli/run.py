"""`bp run`: Snakemake, on the bundled workflow."""

import sys
from argparse import Namespace
from pathlib import Path

import snakemake.cli

from bp.home import HOME


def main(options: Namespace) -> None:
    words = list(options.arguments)
    for index, word in enumerate(words[:-1]):
        profile = Path(words[index + 1])
        if word == "--profile" and not profile.exists() and (HOME / profile).is_dir():
            words[index + 1] = str(HOME / profile)
    # The Snakefile reads its overrides from the process's own arguments.
    sys.argv[1:] = ["--snakefile", str(HOME / "Snakefile"), *words]
    snakemake.cli.main()
