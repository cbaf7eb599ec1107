"""Finishes a drawing, and saves it so that the same results give the same bytes."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.transforms import Bbox

from bp.config.options import FigureFormat
from bp.errors import InputError
from bp.report.figures.canvas import FOOTER, HEADER, legend_columns
from bp.report.figures.view import Drawing
from bp.report.palette import INK, SOFT
from bp.report.shortening import short, told_apart

FONT = "DejaVu Sans"
# An SVG leaves its text to the viewer's fonts. PNG and PDF need an installed one that has Chinese.
BROWSER_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
CHINESE_FONTS = re.compile(
    r"Noto Sans CJK|Source Han Sans|WenQuanYi|YaHei|SimHei|PingFang|Heiti|Hiragino Sans GB"
)
MISSING_GLYPH = "Glyph .* missing from"
METADATA: dict[str, dict[str, Any]] = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "png": {"Software": None},
    "pdf": dict.fromkeys(["CreationDate", "Creator", "Producer"]),
}
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "bp-lab",
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
    "text.parse_math": False,
    "font.family": FONT,
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": "#888888",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.handlelength": 2.8,
    "legend.labelspacing": 0.35,
    "legend.columnspacing": 1.0,
    "lines.linewidth": 1.9,
    "lines.markersize": 5.5,
}


@contextmanager
def house_style(formats: Sequence[FigureFormat]) -> Iterator[None]:
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(STYLE)
        if set(formats) - {"svg"}:
            installed = sorted(filter(CHINESE_FONTS.search, fontManager.get_font_names()))
            mpl.rcParams["font.family"] = [FONT, *installed[:1]]
        warnings.filterwarnings("ignore", MISSING_GLYPH)
        yield


def exported(
    drawing: Drawing, label: str, dataset: str, formats: Sequence[FigureFormat]
) -> dict[str, bytes]:
    """The files, with the panel's label, the data set's name and a legend of what has a label."""
    figure = drawing.axes.get_figure(root=True)
    assert figure
    width, height = figure.get_size_inches()
    figure.text(0.5, 1 - 0.08 / height, label, ha="center", va="top", size=10.5)
    name = short(dataset, int(14 * width))
    figure.text(1 - 0.04 / width, 0.04 / height, name, ha="right", size=8, color=SOFT)
    handles, names = drawing.axes.get_legend_handles_labels()
    if handles:
        figure.legend(
            handles,
            told_apart(names, int(10 * width)),
            loc="lower center",
            bbox_to_anchor=(0.5, FOOTER / height),
            ncols=legend_columns(names, width),
            borderaxespad=0,
        )
    area = Bbox.from_bounds(0, 0, width, height - (HEADER - 0.1) * (not label))
    return {kind: _saved(figure, kind, area) for kind in dict.fromkeys(["svg", *formats])}


def _saved(figure: Figure, kind: str, area: Bbox) -> bytes:
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore" if kind == "svg" else "error", MISSING_GLYPH)
        try:
            figure.savefig(file, format=kind, metadata=METADATA[kind], bbox_inches=area)
        except UserWarning:
            raise InputError(
                f"figure_formats: no installed font has all the characters for {kind} files; "
                "install Noto Sans CJK and delete Matplotlib's font cache, or use svg"
            ) from None
    if kind != "svg":
        return file.getvalue()
    return re.sub(f"'{FONT}'(, '[^']*')?", BROWSER_FONTS, file.getvalue().decode()).encode()
