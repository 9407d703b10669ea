"""How results look in a notebook."""

from collections.abc import Iterable
from html import escape

from gops._core import View
from gops.cards import symbol
from gops.engine._position import Position


def html_table(caption: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """A table for a `_repr_html_` method. Every cell is shown as `str` gives it, and stays text."""
    body = "".join(_row("td", row) for row in rows)
    return (
        f"<table><caption>{_text(caption)}</caption>"
        f"<thead>{_row('th', header)}</thead><tbody>{body}</tbody></table>"
    )


def position_table(position: Position | View, own_seat: int | None = None) -> str:
    """The prizes, and each seat's hand and points."""
    caption = "Game over"
    if not position.over:
        pot = f" and a pot of {position.pot}" if position.pot else ""
        caption = f"Prize {symbol(position.prize)}{pot}; later: {_cards(position.later) or 'none'}"
    hidden = "" if position.over else "hidden"
    rows = (
        (
            f"{seat} (viewing)" if seat == own_seat else seat,
            _cards(hand) or hidden,
            position.scores[seat],
        )
        for seat, hand in enumerate(position.hands)
    )
    return html_table(caption, ("Seat", "Hand", "Points"), rows)


def percent_or_blank(share: float) -> str:
    """A bid's probability. The blanks let the bids that are played stand out."""
    return f"{share:.1%}" if share else ""


def _cards(cards: Iterable[int]) -> str:
    return " ".join(map(symbol, cards))


def _row(tag: str, cells: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"


def _text(value: object) -> str:
    # Jupyter typesets what lies between two dollar signs, unless an element parts them.
    return escape(str(value)).replace("$", "<span>$</span>")
