"""Finds bp-lab's overrides among Snakemake's arguments.

`--config` cannot carry Hydra's syntax, but targets can, so an override is written as a target.
"""

import contextlib
import io
import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import snakemake.cli
import yaml

from bp.config.overrides import GROUPS, unquoted
from bp.errors import InputError
from bp.home import HOME
from bp.storage import store


def parse_command(words: Sequence[str]) -> Namespace:
    """Snakemake's options as it reads them, profiles included."""
    with contextlib.redirect_stderr(io.StringIO()):  # Snakemake has already named the profiles
        command: Namespace = snakemake.cli.parse_args(list(words))[1]
    return command


def is_override(word: str) -> bool:
    return "=" in word or unquoted(word).startswith("~")


def swallowed(command: Namespace, words: Sequence[str]) -> list[str]:
    """Overrides that an option before them, such as --default-resources, took for its own."""
    keys = {*yaml.safe_load((HOME / "conf" / "config.yaml").read_bytes()), *GROUPS}
    keys |= {"variants", "datasets"}
    rest = [word for word in words if word not in (*command.targets, *(command.config or ()))]
    return [word for word in rest if is_override(word) and _key(word).partition(".")[0] in keys]


def overrides_in(command: Namespace, words: Sequence[str]) -> list[str]:
    """Those written as arguments, then those of `--config` or a profile that they leave alone."""
    for word in command.targets:
        is_target = word in ("all", "publish") or Path(word).is_relative_to(store.RESULTS)
        if not (is_target or is_override(word)):
            raise InputError(f"{word}: expected key=value, with no spaces around the =")
    if command.configfile:
        raise InputError("--configfile is not read; put the keys in conf/experiment/NAME.yaml")
    given = [*filter(is_override, command.targets), *swallowed(command, words)]
    keys = set(map(_key, given))
    return given + [
        word for word in command.config or () if word in words or _key(word) not in keys
    ]


def _key(word: str) -> str:
    return re.sub(r"^[+~]+|=.*", "", unquoted(word), flags=re.DOTALL)
