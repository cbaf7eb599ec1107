"""Works out each variant's settings on each data set at each sweep point, and checks them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bp.config.composition import Composition, Config, top_level
from bp.config.options import Options, as_folder_name
from bp.config.resolution import TRAINING_KEYS, resolve_settings
from bp.config.table_defaults import table_defaults
from bp.engine.cost import check_second_order
from bp.engine.initialisation import check_room, design
from bp.engine.settings import Settings, for_targets, kind_of_classes
from bp.engine.tuning import ETA_FACTORS
from bp.errors import InputError
from bp.nn.ensemble import member_of
from bp.nn.network import Network
from bp.study.plan.datasets import SPLIT_KEYS, Dataset, columns_as_text, open_dataset, sources
from bp.validation import check_values, unknown_name, validated


@dataclass(frozen=True)
class Case:
    """`inherited` has the keys that the variant leaves to the top level."""

    dataset_name: str
    dataset: Dataset
    variant: str
    point: dict[str, Any]
    settings: Settings
    network: Network
    inherited: frozenset[str]


def options_of(config: Config) -> Options:
    known = (*Options.__struct_fields__, *TRAINING_KEYS)
    for key in config:
        if key not in known:
            raise unknown_name("key", str(key), known)
    check_values(Settings, top_level(config, Settings))
    options = validated(Options, columns_as_text(top_level(config, Options)))
    names = [("variant", *options.variants), ("dataset", *options.datasets), ("name", options.name)]
    for what, *given in names:
        for name in given:
            if name is not None and name != as_folder_name(name):
                raise InputError(f"{what}={name}: expected a plain folder name, without / or ..")
    if not options.variants or not options.datasets:
        raise InputError(f"{'dataset' if options.variants else 'variant'}=[]: select at least one")
    return options


def resolve(composition: Composition, folders: Sequence[Path]) -> list[Case]:
    by_point = [(point, config, options_of(config)) for point, config in composition.points]
    cases, opened = [], {}
    for point, config, options in by_point:
        for name, source in sources(options).items():
            if (identity := (name, repr(source))) not in opened:
                opened[identity] = open_dataset(name, source, folders)
            dataset, schema = opened[identity], opened[identity].table.info.schema
            for variant, own in options.variants.items():
                if variant in source.skip:
                    continue
                settings = _settings(config, variant, own, name, dataset, composition)
                if (
                    settings.rule == "perceptron"
                    and not schema.classes
                    and "variant" not in composition.overridden
                ):
                    continue
                try:
                    settings = for_targets(
                        settings, kind_of_classes(len(schema.classes), settings.output)
                    )
                    network = design(settings, *schema.shape(settings.output), source.image)
                    trials = len(ETA_FACTORS) if settings.eta == "auto" else 0
                    check_room(network, max(settings.seeds, trials) * dataset.splits)
                    if settings.is_second_order:
                        check_second_order(member_of(network, settings.ensemble), dataset.rows)
                except InputError as error:
                    raise InputError(f"{variant} on {name}: {error}") from None
                inherited = frozenset(Settings.__struct_fields__) - own.keys()
                cases.append(Case(name, dataset, variant, point, settings, network, inherited))
    if not cases:
        if any(dataset.source.skip for dataset in opened.values()):
            raise InputError("every selected variant is in the skip list of the data sets")
        raise InputError("a perceptron separates classes; it cannot do regression")
    for key in sorted(composition.overridden - composition.referenced):
        if key.rpartition(".")[2] in SPLIT_KEYS:
            _check_split_key(key, composition.base["datasets"], cases)
        else:
            _check_training_key(key, cases)
    return cases


def _settings(
    config: Config, variant: str, own: Config, name: str, dataset: Dataset, composition: Composition
) -> Settings:
    """Who wins: the variant, the command line, the data set, the experiment, and then defaults."""
    keys, source = top_level(config, Settings), dataset.source
    known = keys.keys() - {"seed"}
    if unknown := sorted(source.training.keys() - known):
        raise unknown_name(f"key in datasets.{name}.training:", unknown[0], known)
    check_values(Settings, source.training, f"datasets.{name}.training.")
    typed = {*composition.overridden, *config["sweep"]}
    keys |= {key: value for key, value in source.training.items() if key not in typed}
    if not source.textbook:
        info, chosen = dataset.table.info, composition.chosen | source.training.keys()
        size = info.rows, len(info.schema.inputs), len(info.schema.classes)
        defaults = table_defaults(*size, keys | own, source.image)
        keys |= {key: value for key, value in defaults.items() if key not in chosen}
    if "seed" in own:
        raise InputError(f"variants.{variant}.seed: variants are paired, so they share one seed")
    return resolve_settings(keys, own, prefix=f"variants.{variant}.")


def _check_split_key(key: str, datasets: Mapping[str, Config], cases: Sequence[Case]) -> None:
    *owner, leaf = key.split(".")
    names = owner[1:] or [name for name, own in datasets.items() if leaf not in own]
    if not names:
        own = f"datasets.{cases[0].dataset_name}.{leaf}"
        raise InputError(f"{key} would change nothing, as each data set sets its own; use {own}")
    reached = [case.dataset.source for case in cases if case.dataset_name in names]
    if leaf == "folds" and not any(source.folds for source in reached):
        raise InputError(f"{key} would change nothing, as the protocol has no folds")


def _check_training_key(key: str, cases: Sequence[Case]) -> None:
    *owner, leaf = key.split(".")
    if leaf == "title" or (
        leaf not in TRAINING_KEYS and not (len(owner) == 2 and owner[0] == "variants")
    ):
        return
    if owner[:1] == ["datasets"]:
        owner = []
    reached = [c for c in cases if (owner[1:] == [c.variant] if owner else leaf in c.inherited)]
    if not reached and not owner:
        own = f"variants.{cases[0].variant}.{leaf}"
        raise InputError(f"{key} would change nothing, as each variant sets its own; use {own}")
    if not any(case.settings.uses(leaf) for case in reached):
        raise InputError(f"{key} would change nothing, as no variant's other settings use it")
