"""Checks keys and values against a typed struct, and words what is wrong in one line."""

import difflib
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta

from bp.errors import InputError

Positive = Annotated[float, Meta(gt=0, le=sys.float_info.max)]
NonNegative = Annotated[float, Meta(ge=0, le=sys.float_info.max)]
Count = Annotated[int, Meta(ge=1, le=10**9)]
Fraction = Annotated[float, Meta(gt=0, lt=1)]


def expected(text: str) -> Meta:
    """How an error message describes a key's legal values."""
    return Meta(description=text)


PositiveNumber = Annotated[Positive, expected("a number above 0")]
NonNegativeNumber = Annotated[NonNegative, expected("a number, 0 or more")]
WholeNumber = Annotated[Count, expected("a whole number from 1 to 1,000,000,000")]
Switch = Annotated[bool, expected("true or false")]


Checked = TypeVar("Checked", bound=msgspec.Struct)


def validated(kind: type[Checked], values: Mapping[str, Any], prefix: str = "") -> Checked:
    """`values` as a `kind`, or an error that names the first unknown key or bad value."""
    values = {key: _listed(key, value) for key, value in values.items()}
    try:
        if values.keys() <= _hints(kind).keys():
            return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        check_values(kind, values, prefix)
        raise InputError(f"{prefix.rstrip('.') or 'config'}: {error}") from None
    unknown = next(key for key in values if key not in _hints(kind))
    raise unknown_name("key", f"{prefix}{unknown}", [prefix + key for key in _hints(kind)])


def check_values(kind: type, values: Mapping[str, Any], prefix: str = "") -> None:
    """Refuse the first of `values` that its field in `kind` does not allow."""
    for key, value in values.items():
        hint = _hints(kind)[key]
        try:
            msgspec.convert(_listed(key, value), hint)
        except msgspec.ValidationError as error:
            shown = " ".join(str(value).split())[:60]
            raise InputError(f"{prefix}{key}={shown}: {_expectation(hint) or error}") from None


def _listed(key: str, value: Any) -> Any:
    """`hidden=8` is short for `hidden=[8]`, and `figure_formats=pdf` likewise."""
    return [value] if (key, type(value)) in (("hidden", int), ("figure_formats", str)) else value


def unknown_name(what: str, name: str, known: Iterable[str]) -> InputError:
    nearest = difflib.get_close_matches(name, list(known), n=1, cutoff=0)
    advice = f"; did you mean '{nearest[0]}'?" if nearest else ""
    return InputError(f"unknown {what} '{name}'{advice}")


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _expectation(hint: Any) -> str | None:
    if get_origin(hint) is Literal:
        return f"expected one of {', '.join(get_args(hint))}"
    described = [meta.description for meta in getattr(hint, "__metadata__", ()) if meta.description]
    return f"expected {described[-1]}" if described else None
