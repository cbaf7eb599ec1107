"""The files that Hydra composes: the bundled conf/, and the groups in the working folder's."""

import re
from pathlib import Path

from hydra.core.object_type import ObjectType
from hydra.plugins.config_source import ConfigResult, ConfigSource
from omegaconf import OmegaConf

from bp.config.overrides import GROUPS
from bp.errors import InputError
from bp.home import HOME


def choices(group: str) -> dict[str, Path]:
    """A group's files by name. The working folder's own replace bundled ones of the same name."""
    files = [file for root in (HOME, Path()) for file in root.glob(f"conf/{group}/*.yaml")]
    return dict(sorted({file.stem: file for file in files}.items()))


class ConfigFiles(ConfigSource):
    """A Hydra config source that takes only variants, data sets and experiments from the user.

    Anything else in their conf/, such as config.yaml, may belong to another project. A file's
    folder says where its keys go, so a `# @package` line that Hydra would miss does no harm.
    """

    @staticmethod
    def scheme() -> str:
        return "bp"

    def available(self) -> bool:
        return True

    def is_group(self, config_path: str) -> bool:
        return config_path in GROUPS

    def is_config(self, config_path: str) -> bool:
        return _find(config_path) is not None

    def load_config(self, config_path: str) -> ConfigResult:
        file, (group, _, name) = _find(config_path), _split(config_path)
        assert file
        package = f"{group}s.{name}" if group in ("variant", "dataset") else "_global_"
        declared = re.search(r"#\s*@package\s+(\S+)", file.read_text("utf-8", "replace"))
        if declared and declared[1] != package:
            raise InputError(f"{file} says '# @package {declared[1]}'; change that to {package}")
        with file.open("rb") as stream:
            config = OmegaConf.load(stream)
        return ConfigResult(self.provider, self.full_path(), config, {"package": package})

    def list(self, config_path: str, results_filter: ObjectType | None) -> list[str]:
        return [*choices(config_path)] if results_filter != ObjectType.GROUP else []


def _split(config_path: str) -> tuple[str, str, str]:
    return config_path.removesuffix(".yaml").rpartition("/")


def _find(config_path: str) -> Path | None:
    group, _, name = _split(config_path)
    if (group, name) == ("", "config"):
        return HOME / "conf" / "config.yaml"
    return choices(group).get(name) if group in GROUPS else None
