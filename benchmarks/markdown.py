"""Results as Markdown, ready for the docs."""

from collections.abc import Mapping, Sequence

from tabulate import tabulate


def print_table(title: str, rows: Sequence[Mapping[str, str]]) -> None:
    """The rows' keys head the columns: a label on the left, then figures."""
    table = tabulate(
        rows, "keys", "pipe", disable_numparse=True, stralign="right", colalign=["left"]
    )
    print(f"\n### {title}\n\n{table}", flush=True)


def figure(value: float) -> str:
    """Three significant digits, which is more than timings repeat to."""
    return f"{float(f'{value:.3g}'):,.10g}"
