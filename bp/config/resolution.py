"""Works out a variant's settings. The workflow, `bp trace` and `bp.train` all do that here."""

import inspect
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import msgspec
import yaml
from msgspec import Meta
from msgspec.structs import replace

from bp.engine.contract import GIVEN, checked_rule, keys_of
from bp.engine.rule_files import BUNDLED, find_function
from bp.engine.settings import Settings
from bp.errors import InputError
from bp.home import HOME
from bp.validation import Fraction, PositiveNumber, check_values, expected, unknown_name, validated

Keys = Mapping[str, Any]
TRAINING_KEYS = tuple(key for key in Settings.__struct_fields__ if key != "rule_keys")
BelowOne = Annotated[float, Meta(ge=0, lt=1), expected("a number from 0 to below 1")]


class _BundledKeys(msgspec.Struct):
    """The legal values of the bundled rules' keys."""

    alpha: BelowOne
    beta: BelowOne
    raise_by: PositiveNumber
    lower_by: Annotated[Fraction, expected("a number between 0 and 1")]
    mu: PositiveNumber


def resolve_settings(*layers: Keys, prefix: str = "") -> Settings:
    """Later layers win: the top level's keys, then the variant's, then those given for it alone."""
    keys = {key: value for layer in layers for key, value in layer.items()}
    keys.pop("title", None)  # a variant's title is for the report
    settings = validated(Settings, {k: keys.pop(k) for k in TRAINING_KEYS if k in keys}, prefix)
    if not (isinstance(settings.rule, str) or inspect.isroutine(settings.rule)):
        raise InputError(f"{prefix}rule={settings.rule}: expected a rule's name or function")
    function = settings.rule_function
    own, is_bundled = keys_of(function), function in BUNDLED.values()
    if is_bundled and callable(settings.rule):
        settings = replace(settings, rule=function.__name__)
    if clashes := sorted(own.keys() & {*TRAINING_KEYS, *GIVEN}):
        raise InputError(
            f"{settings.rule_name}: bp-lab has a {clashes[0]} too; rename the rule's key"
        )
    for key, value in keys.items():
        if key in own:
            _check_rule_key(key, value, own[key], is_bundled, prefix)
        elif key not in _BundledKeys.__struct_fields__:
            known = [prefix + each for each in (*TRAINING_KEYS, *own)]
            raise unknown_name("key", f"{prefix}{key}", known)
        # A variant's file may spell out the defaults of the rule that an override has replaced.
        elif value != keys_of(find_function("adaptive")).get(key):
            raise InputError(f"{prefix}{key} would change nothing in rule={settings.rule_name}")
    rule_keys = {key: keys.get(key, default) for key, default in own.items()}
    if missing := [key for key, value in rule_keys.items() if value is inspect.Parameter.empty]:
        raise InputError(f"rule={settings.rule_name} needs a value for {prefix}{missing[0]}")
    if not settings.is_second_order:
        checked_rule(function, rule_keys)
    return replace(settings, rule_keys=rule_keys)


def _check_rule_key(key: str, value: Any, default: Any, is_bundled: bool, prefix: str) -> None:
    if is_bundled:
        check_values(_BundledKeys, {key: value}, prefix)
    elif type(default) in (int, float) and type(value) not in (int, float):
        raise InputError(f"{prefix}{key}={value}: expected a number")


def bundled_variant(name: str, defaults: Keys | None = None) -> Keys:
    """A bundled variant's keys, over `defaults`, over the top level's. This needs no Hydra."""
    top, variants = _bundled()
    if name not in variants:
        raise unknown_name("variant", str(name), variants)
    return {**top, **(defaults or {}), **variants[name]}


@cache
def _bundled() -> tuple[Keys, dict[str, Keys]]:
    top = yaml.safe_load((HOME / "conf" / "config.yaml").read_bytes())
    files = sorted((HOME / "conf" / "variant").glob("*.yaml"))
    variants = {file.stem: yaml.safe_load(file.read_bytes()) for file in files}
    return {key: top[key] for key in TRAINING_KEYS if key in top}, variants
