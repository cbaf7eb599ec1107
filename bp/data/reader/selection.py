"""The columns that the user's options name."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from bp.data.reader.column import Column
from bp.data.reader.header import find_column
from bp.data.reader.questions import listing
from bp.data.table import OFF, ReadOptions
from bp.errors import InputError


@dataclass(frozen=True)
class Selection:
    """`keep` includes `categorical`. `group` and `time` are None unless a column is named."""

    targets: list[Column]
    ignore: set[Column]
    keep: set[Column]
    categorical: set[Column]
    group: Column | None
    time: Column | None

    @classmethod
    def of(cls, columns: list[Column], options: ReadOptions) -> Self:
        names = [column.name for column in columns]

        def several(key: str, wanted: Iterable[str]) -> list[Column]:
            return list(dict.fromkeys(columns[find_column(name, names, key)] for name in wanted))

        def one(key: str, wanted: str | None) -> Column | None:
            return None if wanted is None or wanted.lower() == OFF else several(key, [wanted])[0]

        categorical = set(several("categorical", options.categorical))
        selection = cls(
            targets=several("target", options.target),
            ignore=set(several("ignore", options.ignore)),
            keep=set(several("keep", options.keep)) | categorical,
            categorical=categorical,
            group=one("group", options.group),
            time=one("time", options.time),
        )
        selection._refuse_conflicts(columns)
        return selection

    def _refuse_conflicts(self, columns: list[Column]) -> None:
        for column in self.targets:
            clashes = {
                "ignore": column in self.ignore,
                "group": column is self.group,
                "time": column is self.time,
            }
            for key, clash in clashes.items():
                if clash:
                    raise InputError(f"{column.name!r} is in both target= and {key}=")
        for column in columns:
            if column in self.ignore and column in self.keep:
                raise InputError(f"{column.name!r} is in ignore= and in keep= or categorical=")

    def ignoring(self, *columns: Column) -> str:
        """The argument that adds columns to ignore=. A key can be given only once."""
        return listing("ignore", [*self.ignore, *columns])

    def keeping(self, *columns: Column) -> str:
        return listing("keep", [*(self.keep - self.categorical), *columns])
