"""How results look in a notebook."""

from collections.abc import Iterable
from html import escape


def html_table(caption: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table for a `_repr_html_` method. Every cell is shown as `str` gives it, and stays text."""
    body = "".join(_row("td", row) for row in rows)
    return (
        f"<table><caption>{_text(caption)}</caption>"
        f"<thead>{_row('th', header)}</thead><tbody>{body}</tbody></table>"
    )


def _row(tag: str, cells: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"


def _text(value: object) -> str:
    # Jupyter typesets what lies between two dollar signs, unless an element parts them.
    return escape(str(value)).replace("$", "<span>$</span>")
