"""One colour, dash and marker for each variant. Colours are Okabe and Ito's, then Tol's."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple


class Style(NamedTuple):
    colour: str
    dashes: tuple[float, ...]
    marker: str


STYLES = {
    "perceptron": Style("#555555", (1, 1.5), "X"),
    "standard_bp": Style("#0072B2", (), "o"),
    "accumulated_bp": Style("#E69F00", (4, 2), "s"),
    "momentum": Style("#009E73", (6, 1.5, 1, 1.5), "^"),
    "adaptive_eta": Style("#D55E00", (8, 2), "D"),
    "bold_driver": Style("#CC79A7", (2, 1.2), "v"),
    "rprop": Style("#56B4E9", (4, 1.2, 1, 1.2, 1, 1.2), "P"),
    "recommended": Style("#6A3D9A", (), "H"),
    "linear": Style("#A6761D", (3, 3), "d"),
    "adam": Style("#332288", (10, 1.5, 3, 1.5), "*"),
    "levenberg_marquardt": Style("#000000", (), "o"),
}
FURTHER_STYLES = (
    Style("#882255", (), "<"),
    Style("#999933", (6, 2), ">"),
    Style("#44AA99", (2, 1.2), "p"),
    Style("#AA4499", (8, 1.5, 1, 1.5), "h"),
    Style("#117733", (1, 1.5), "d"),
    Style("#CC6677", (10, 2), "8"),
)
# Classes are told apart by shape as well, and keep clear of the main variants' colours.
CLASS_COLOURS = (
    "#882255",
    "#44AA99",
    "#DDCC77",
    "#332288",
    "#88CCEE",
    "#999933",
    "#CC6677",
    "#777777",
)
CLASS_MARKERS = "os^DvP*X"
POSITIVE, NEGATIVE, INK, SOFT = "#2166AC", "#B2182B", "#222222", "#555D68"


def styles_for(variants: Sequence[str]) -> dict[str, Style]:
    """Bundled variants keep their own style, and others take those left over, boldest first."""
    spare = [style for name, style in STYLES.items() if name not in variants]
    spare.sort(key=lambda style: style.colour in ("#555555", "#000000"))
    others = [name for name in variants if name not in STYLES]
    return STYLES | dict(zip(others, cycle([*spare, *FURTHER_STYLES]), strict=False))
