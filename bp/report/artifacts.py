"""What the plot and report jobs store."""

import msgspec


class Panel(msgspec.Struct, frozen=True):
    """One chart of a figure. `entries` has the labels of the entries that it shows."""

    title: str
    svg: str
    wide: bool
    entries: list[str]


#: A data set's panels by figure, in the order they are shown.
Figures = dict[str, list[Panel]]


class Report(msgspec.Struct, frozen=True):
    """`files` is the report's folder by relative path; `summary` is for the terminal."""

    files: dict[str, bytes]
    summary: str
    language: str
