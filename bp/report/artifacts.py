"""What the plot and report jobs store."""

import msgspec


class Panel(msgspec.Struct, frozen=True, kw_only=True):
    """One chart of a figure."""

    #: What sets it apart from the figure's other panels: in words, and as its files' name.
    label: str
    file_name: str
    #: By format. The page shows the SVG.
    files: dict[str, bytes]
    #: In inches. The page scales all panels alike, so that their text has one size.
    width: float
    #: The labels of the entries that it shows.
    entries: list[str]
    #: Sentences for the caption, about things that this panel has and others may not.
    remarks: list[str]


#: A data set's panels by figure, in the order they are shown.
Figures = dict[str, list[Panel]]


class Report(msgspec.Struct, frozen=True):
    """`files` is the report's folder by relative path; `summary` is for the terminal."""

    files: dict[str, bytes]
    summary: str
    language: str
