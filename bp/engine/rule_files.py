"""Finds a rule's function by its name: a bundled one, or `module.function` of the user's."""

import sys
import traceback
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from bp.errors import InputError, one_line
from bp.home import PACKAGE
from bp.nn import rules
from bp.validation import unknown_name

RuleFunction = Callable[..., Any]
BUNDLED: dict[str, RuleFunction] = {name: f for name, f in vars(rules).items() if isfunction(f)}


def find_function(name: str) -> RuleFunction:
    """A file in the working folder comes before an installed module."""
    module_name, _, function = name.rpartition(".")
    if not module_name:
        if name not in BUNDLED:
            nearest = unknown_name("rule", name, BUNDLED)
            raise InputError(f"{nearest} A rule of your own is named as my_rules.{name}")
        return BUNDLED[name]
    file = Path(*module_name.split(".")).with_suffix(".py").absolute()
    try:
        module = _run(file, file.read_bytes()) if file.is_file() else import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise InputError(
                f"rule={name}: there is no {file.name} in the working folder"
            ) from None
        raise InputError(located(error, str(file), 1)) from None
    functions = {key: each for key, each in vars(module).items() if callable(each)}
    if function not in functions:
        raise unknown_name(f"function in {file.name}", function, functions)
    return functions[function]  # type: ignore[no-any-return]


@lru_cache(maxsize=16)
def _run(file: Path, source: bytes) -> ModuleType:
    """Python's own import would miss an edit made since the file was first loaded."""
    module = ModuleType(file.stem)
    module.__file__ = str(file)
    sys.path.append(folder := str(Path.cwd()))  # so that it can import its neighbours
    try:
        exec(compile(source, str(file), "exec"), vars(module))
    finally:
        sys.path.remove(folder)
    return module


def located(error: BaseException, file: str, line: int) -> str:
    """The error's message after the last line of the user's code that it passed through."""
    libraries = PACKAGE, Path(np.__file__).parent
    for frame in traceback.extract_tb(error.__traceback__):
        if not any(map(Path(frame.filename).is_relative_to, libraries)):
            file, line = frame.filename, frame.lineno or line
    text = one_line(error)
    if isinstance(error, SyntaxError):
        file, line, text = error.filename or file, error.lineno or line, f"SyntaxError: {error.msg}"
    return f"{Path(file).name}, line {line}: {text}"
