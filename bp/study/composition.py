"""Composes conf/ with Hydra, and applies overrides and sweeps to give one config a point."""

import copy
import json
import math
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import hydra
import yaml
from hydra.core.config_store import ConfigStore
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from bp.data.sources import Source
from bp.errors import InputError
from bp.home import HOME
from bp.settings import Settings, unknown_name
from bp.study.options import Options
from bp.study.overrides import GROUPS, MAX_SWEEP_POINTS, Override

Config = dict[str, Any]
SECTIONS: dict[str, type[Settings | Source]] = {"variants": Settings, "datasets": Source}
# A sweep compares ways of training on one table, so it may not change the table's rows.
SWEEPABLE_DATA_KEYS = ("scale", "protocol", "folds", "train_rows")


@dataclass(frozen=True)
class Composition:
    """`base` has no sweep applied. `chosen` has the keys set by the user or the experiment."""

    base: Config
    points: list[tuple[dict[str, Any], Config]]
    experiment: str | None
    chosen: frozenset[str]
    #: Keys that some file refers to as `${key}`.
    referenced: frozenset[str]


def choices(group: str) -> dict[str, Path]:
    """A group's files by name. The working folder's own replace bundled ones of the same name."""
    files = [file for folder in reversed(_folders()) for file in folder.glob(f"{group}/*.yaml")]
    return dict(sorted({file.stem: file for file in files}.items()))


def compose(overrides: Mapping[str, Override]) -> Composition:
    selected = {group: _selection(overrides[group]) for group in GROUPS if group in overrides}
    experiments = selected.get("experiment", [])
    if len(experiments) > 1:
        raise InputError("experiment: choose one at a time")
    with _config_errors():
        raw = _compose_groups(selected)
        files = [choices("experiment")[name] for name in experiments]
        chosen = {key for file in files for key in yaml.safe_load(file.read_bytes()) or ()}

    values = [override for key, override in overrides.items() if key not in GROUPS]
    for override in values:
        _check_key(raw, override)
    base = _applied(raw, [override for override in values if len(override.values) < 2])
    sweep = base.get("sweep") if isinstance(base.get("sweep"), dict) else {}
    axes = {key: points for key, points in (sweep or {}).items() if key not in overrides}
    axes |= {each.key: list(each.values) for each in values if len(each.values) > 1}
    _check_sweep(raw, axes)
    base["sweep"] = axes

    points = []
    for combination in product(*axes.values()):
        point = dict(zip(axes, combination, strict=True))
        pinned = [Override(key, (value,)) for key, value in point.items()]
        others = [override for override in values if override.key not in point]
        points.append((point, _applied(raw, others + pinned) | {"sweep": axes} if point else base))
    text = json.dumps(raw, default=str)
    return Composition(
        base=base,
        points=points,
        experiment=next(iter(experiments), None),
        chosen=frozenset({*chosen, *overrides, *axes}),
        referenced=frozenset(key for key in overrides if f"${{{key}}}" in text),
    )


def _folders() -> list[Path]:
    own = Path("conf").resolve()
    return list(dict.fromkeys([own, HOME / "conf"] if own.is_dir() else [HOME / "conf"]))


def _selection(override: Override) -> list[str]:
    names: list[str] = list(dict.fromkeys(override.values[0])) if override.values else []
    for name in names:
        if name not in choices(override.key):
            raise unknown_name(override.key, name, choices(override.key))
    return names


@contextmanager
def _config_errors() -> Iterator[None]:
    try:
        yield
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError) as error:
        cause = " ".join(str(error).partition("Config search path")[0].split())
        raise InputError(f"config: {cause}") from None


def _compose_groups(selected: Mapping[str, list[str]]) -> Config:
    # Hydra always searches its primary folder first, so the primary config is one without a folder.
    paths = [f"file://{folder.as_posix()}".replace("${", r"\${") for folder in _folders()]
    root = {"defaults": ["config", "_self_"], "hydra": {"searchpath": paths}}
    ConfigStore.instance().store("bp_lab", root)
    arguments = [
        f"{group}={json.dumps(names[0] if group == 'experiment' else names, ensure_ascii=False)}"
        for group, names in selected.items()
        if names or group != "experiment"
    ]
    with hydra.initialize(config_path=None, version_base="1.3"), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        raw: Any = OmegaConf.to_container(hydra.compose("bp_lab", arguments))
    for group in GROUPS:
        section = f"{group}s"
        lost = [name for name in selected.get(group, ()) if name not in raw.get(section, ())]
        if group in raw or (lost and section in SECTIONS):
            name = lost[0] if lost else "NAME"
            package = f"{section}.{name}" if section in SECTIONS else "_global_"
            raise ValueError(f"conf/{group}/{name}.yaml must begin with '# @package {package}'")
    return {"variants": {}, "datasets": {}} | dict(raw)


def _check_key(raw: Config, override: Override) -> None:
    known = [*GROUPS, *raw]
    for section, kind in SECTIONS.items():
        added = override.key.split(".")[1:2] if override.adds else []
        for name in [*raw[section], *added]:
            known += [
                f"{section}.{name}",
                *(f"{section}.{name}.{k}" for k in kind.__struct_fields__),
            ]
    if override.key not in known:
        section, name, *_ = (*override.key.split("."), "")
        if section in SECTIONS and name not in raw[section] and name in choices(section[:-1]):
            raise InputError(
                f"{override.key}: {name} is not selected; add it to {section[:-1]}=[…]"
            )
        if override.key in Source.__struct_fields__:
            raise InputError(f"{override.key} is a data set's key: datasets.NAME.{override.key}")
        owners = [name for name, keys in raw["variants"].items() if override.key in keys]
        raise unknown_name(
            "key", override.key, [f"variants.{n}.{override.key}" for n in owners] or known
        )
    if not override.values and override.key.count(".") != 1:
        raise InputError(f"~{override.key}: only a variant or a data set can be removed")


def _check_sweep(raw: Config, axes: Mapping[str, Any]) -> None:
    for key, points in axes.items():
        _check_key(raw, Override(key, (None,)))
        leaf = key.rpartition(".")[2]
        if leaf not in (*Settings.__struct_fields__, *SWEEPABLE_DATA_KEYS):
            raise InputError(f"{key} cannot be swept; give one value")
        if not isinstance(points, list) or not points:
            raise InputError(f"sweep.{key}: expected a list of values")
        if any(points.count(point) > 1 for point in points):
            raise InputError(f"{key}: the sweep has a value twice")
    if math.prod(map(len, axes.values())) > MAX_SWEEP_POINTS:
        raise InputError(f"{', '.join(axes)}: a sweep is limited to {MAX_SWEEP_POINTS} points")


def _applied(raw: Config, overrides: list[Override]) -> Config:
    """`raw` overridden and resolved. Text is set last, so that `${…}` in a name stays text."""
    config = copy.deepcopy(raw)
    for override in overrides:
        if not override.is_text:
            _set(config, override)
    with _config_errors():
        resolved: Any = OmegaConf.to_container(OmegaConf.create(config), resolve=True)
    for override in overrides:
        if override.is_text:
            _set(resolved, override)
    return dict(resolved)


def _set(config: Config, override: Override) -> None:
    *parents, leaf = override.key.split(".")
    for parent in parents:
        config = config.setdefault(parent, {})
        if not isinstance(config, dict):
            raise InputError(f"{override.key}: {parent} has no keys")
    if override.values:
        [value, *_] = override.values
        config[leaf] = [value] if leaf == "hidden" and type(value) is int else value
    else:
        del config[leaf]


def top_level(config: Config, kind: type[Settings | Options]) -> Config:
    return {key: value for key, value in config.items() if key in kind.__struct_fields__}
