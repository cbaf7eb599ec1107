"""`bp list`: what can be selected, each with the comment that opens its file."""

from argparse import Namespace

from tabulate import tabulate

from bp.config.config_files import choices
from bp.config.overrides import GROUPS


def main(options: Namespace) -> None:
    for group in GROUPS:
        if options.group in (None, f"{group}s"):
            rows = [
                (name, _summary(file.read_text("utf-8-sig", "replace")))
                for name, file in choices(group).items()
            ]
            print(tabulate(rows, [f"{group}=", ""], disable_numparse=True), end="\n\n")


def _summary(text: str) -> str:
    comments = (line[1:].strip() for line in text.splitlines()[:2] if line.startswith("#"))
    return next((comment for comment in comments if not comment.startswith("@package")), "")
