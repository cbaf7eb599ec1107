"""Composes conf/ with Hydra, and has it apply the overrides, to give one config a sweep point."""

import copy
import json
import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import Any

import hydra
import yaml
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser import types
from hydra.core.plugins import Plugins
from hydra.errors import HydraException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException

from bp.config.config_files import ConfigFiles, choices
from bp.config.options import Options, table_name
from bp.config.overrides import GROUPS, MAX_SWEEP_POINTS, Override
from bp.config.table_defaults import TABLE_VARIANTS
from bp.data.sources import Source
from bp.engine.settings import Settings
from bp.errors import InputError
from bp.validation import unknown_name

Config = dict[str, Any]
SECTIONS = ("variants", "datasets")
# A sweep compares ways of training on one table, so it may not change the table's rows.
SWEEPABLE_DATA_KEYS = ("scale", "protocol", "folds", "train_rows")
# A plain override may set any key of the schema, also one that the variant's file leaves out.
OVERRIDE_TYPES = {
    "": types.OverrideType.FORCE_ADD,
    "++": types.OverrideType.FORCE_ADD,
    "+": types.OverrideType.ADD,
    "~": types.OverrideType.DEL,
}


@dataclass(frozen=True)
class Composition:
    """The composed config. `base` has no sweep applied, and `points` has one for each point."""

    base: Config
    points: list[tuple[dict[str, Any], Config]]
    experiment: str | None
    #: The keys that the command line sets, and those together with the experiment's.
    overridden: frozenset[str]
    chosen: frozenset[str]
    #: Keys that some file refers to as `${key}`.
    referenced: frozenset[str]


def compose(overrides: Sequence[Override]) -> Composition:
    with _config_errors():
        selections = [each for each in overrides if each.key in GROUPS]
        chosen = {each.key for each in overrides if each.values != (None,) and not each.prefix}
        if "table" in chosen and chosen.isdisjoint({"variant", "experiment"}):
            selections.insert(0, Override("variant", (TABLE_VARIANTS,), "+"))
        config, experiments = _select(selections)
        referenced = frozenset(re.findall(r"\$\{([\w.]+)\}", repr(config)))
        _add_table(config, overrides)
        swept = {each.key: list(each.values) for each in overrides if len(each.values) > 1}
        fixed = [each for each in overrides if each.key not in (*GROUPS, *swept)]
        for override in fixed:
            _apply(config, override)
        declared = _resolved(config).get("sweep") or {}
        if not isinstance(declared, dict):
            raise InputError("sweep: expected a list of values for each key")
        pinned = {each.key for each in fixed}
        axes = {key: values for key, values in declared.items() if key not in pinned} | swept
        _check_sweep(config, axes)
        prefixes = {each.key: each.prefix for each in overrides}
        points = []
        for combination in product(*axes.values()):
            point, own = dict(zip(axes, combination, strict=True)), copy.deepcopy(config)
            for key, value in point.items():
                _apply(own, Override(key, (value,), prefixes.get(key, "")))
            points.append((point, _resolved(own) | {"sweep": axes}))
        files = [yaml.safe_load(choices("experiment")[name].read_bytes()) for name in experiments]
    overridden = {leaf.key for each in overrides if each.prefix != "~" for leaf in each.leaves()}
    return Composition(
        base=_resolved(config) | {"sweep": axes},
        points=points,
        experiment=experiments[-1] if experiments else None,
        overridden=frozenset(overridden),
        chosen=frozenset({*overridden, *axes, *(key for file in files for key in file or ())}),
        referenced=referenced,
    )


def top_level(config: Config, kind: type[Settings | Options]) -> Config:
    return {key: value for key, value in config.items() if key in kind.__struct_fields__}


@contextmanager
def _config_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError) as error:
        cause = " ".join(str(error).partition("Config search path")[0].split())
        raise InputError(f"config: {cause}") from None


def _select(selections: Sequence[Override]) -> tuple[DictConfig, list[str]]:
    """The config with the selected files merged in, and the experiment's name."""
    Plugins.instance().register(ConfigFiles)
    root = {"defaults": ["config", "_self_"], "hydra": {"searchpath": ["bp://conf"]}}
    ConfigStore.instance().store("bp_lab", root)
    arguments = [argument for each in selections for argument in _group_arguments(each)]
    experiment = [argument for argument in arguments if argument.startswith("experiment=")]
    with hydra.initialize(config_path=None, version_base="1.3"):
        config, selected = hydra.compose("bp_lab", arguments), _selected(arguments)
        # An experiment's changes to one of its own choices go when that choice is replaced.
        dropped = [path for path in _selected(experiment) if path not in selected]
    OmegaConf.set_struct(config, False)
    for section in SECTIONS:
        config.setdefault(section, {})
    for group, name in dropped:
        config[f"{group}s"].pop(name, None)
    return config, [name for group, name in selected if group == "experiment"]


def _group_arguments(override: Override) -> list[str]:
    group, prefix = override.key, override.prefix
    names = list(dict.fromkeys(override.values[0])) if override.values else []
    for name in names:
        if name not in choices(group):
            raise unknown_name(group, name, choices(group))
    quoted = [json.dumps(name, ensure_ascii=False) for name in names]
    if group == "experiment" and prefix != "~":
        if len(names) > 1:
            raise InputError("experiment: choose one at a time")
        return [f"experiment={name}" for name in quoted]
    if prefix == "~":
        raise InputError(f"~{group}: to leave one out, give ~variants.NAME or ~datasets.NAME")
    return [f"{prefix}{group}=[{','.join(quoted)}]"]


def _selected(arguments: list[str]) -> list[tuple[str, str]]:
    """The group and the name of each file that these arguments select."""
    loader = GlobalHydra.instance().config_loader()
    defaults = loader.compute_defaults_list("bp_lab", arguments, RunMode.RUN).defaults
    paths = [str(default.config_path).partition("/") for default in defaults]
    return [(group, name) for group, _, name in paths if group in GROUPS]


def _add_table(config: DictConfig, overrides: Sequence[Override]) -> None:
    """`table=` adds a data set, in place of those that the command line does not select."""
    given = [each.values[0] for each in overrides if each.key == "table" and each.values]
    if (table := given[-1] if given else config.table) is not None:
        if all(each.key != "dataset" for each in overrides):
            config.datasets = {}
        config.datasets[table_name(str(table))] = {"file": "${table}"}


def _apply(config: DictConfig, override: Override) -> None:
    for leaf in override.leaves():
        _check_key(config, leaf)
    value = override.values[0] if override.values else None
    # Hydra's parser rejects keys such as datasets.西瓜.folds, so its overrides are built here.
    built = types.Override(
        type=OVERRIDE_TYPES[override.prefix],
        key_or_group=override.key,
        value_type=types.ValueType.ELEMENT,
        _value=_literal(value) if override.is_text else value,
        input_line=f"{override.prefix}{override.key}={value}",
    )
    ConfigLoaderImpl._apply_overrides_to_config([built], config)


def _literal(text: Any) -> Any:
    """Escaped, so that `${…}` in the name of a file or a column stays text."""
    if isinstance(text, list):
        return [_literal(item) for item in text]
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", text) if isinstance(text, str) else text


def _resolved(config: DictConfig) -> Config:
    resolved: Any = OmegaConf.to_container(config, resolve=True)
    return dict(resolved)


def _check_key(config: DictConfig, override: Override) -> None:
    """Refuse a key that the schema lacks, or one of a variant or data set that is not selected."""
    key, (section, name, field, *_) = override.key, (*override.key.split("."), "", "")
    if section not in SECTIONS:
        if section in config:
            return
        if key in Source.__struct_fields__:
            raise InputError(f"{key} is a data set's key: datasets.NAME.{key}")
        owners = [f"variants.{name}.{key}" for name, own in config.variants.items() if key in own]
        raise unknown_name("key", key, owners or [*GROUPS, *map(str, config)])
    group, fields = section.removesuffix("s"), Source.__struct_fields__
    if name and name not in config[section]:
        if name in choices(group):
            raise InputError(f"{key}: {name} is not selected; add it with +{group}={name}")
        if not override.prefix.startswith("+"):
            raise unknown_name(group, name, config[section])
    # A variant's keys depend on its rule, and are checked once that is known.
    if group == "dataset" and field and field not in fields:
        raise unknown_name("key", key, [f"{section}.{name}.{each}" for each in fields])


def _check_sweep(config: DictConfig, axes: Mapping[str, Any]) -> None:
    for key, points in axes.items():
        if not isinstance(points, list) or not points:
            raise InputError(f"sweep.{key}: expected a list of values")
        if any(points.count(point) > 1 for point in points):
            raise InputError(f"{key}: the sweep has a value twice")
        for leaf in Override(key, tuple(points), "+").leaves():
            _check_key(config, leaf)
            known = leaf.key.rpartition(".")[2] in (
                *Settings.__struct_fields__,
                *SWEEPABLE_DATA_KEYS,
            )
            if not (known or leaf.key.startswith("variants.")):
                raise InputError(f"{leaf.key} cannot be swept; give one value")
    if math.prod(map(len, axes.values())) > MAX_SWEEP_POINTS:
        raise InputError(f"{', '.join(axes)}: a sweep is limited to {MAX_SWEEP_POINTS} points")
