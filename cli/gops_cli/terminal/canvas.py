"""A grid of character cells, where cards can overlap and move freely."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

_Look = tuple[str, str, bool]  # Ink, paper and boldness.
_EMOJI_MARKS = dict.fromkeys(map(ord, "\u200d\ufe0f"))  # Terminals disagree on their width.


class Canvas:
    """Whatever is drawn outside the grid is dropped."""

    def __init__(self, size: Size, paper: str) -> None:
        self.size = size
        self._characters = [[" "] * size.width for _ in range(size.height)]
        self._looks: list[list[_Look]] = [
            [(paper, paper, False)] * size.width for _ in range(size.height)
        ]

    def write(
        self, x: int, y: int, text: str, ink: str, paper: str | None = None, bold: bool = False
    ) -> None:
        """Without `paper`, the text keeps the background that is there."""
        cells = _cells(text)
        start, stop = max(x, 0), min(x + len(cells), self.size.width)
        if start >= stop or not 0 <= y < self.size.height:
            return
        self._characters[y][start:stop] = cells[start - x : stop - x]
        looks = self._looks[y]
        looks[start:stop] = [(ink, paper or look[1], bold) for look in looks[start:stop]]

    def centre(
        self,
        within: Region,
        y: int,
        text: str,
        ink: str,
        paper: str | None = None,
        bold: bool = False,
    ) -> None:
        self.write(within.x + (within.width - len(_cells(text))) // 2, y, text, ink, paper, bold)

    def fill(self, region: Region, paper: str) -> None:
        for y in region.line_range:
            self.write(region.x, y, " " * region.width, paper, paper)

    def box(self, region: Region, frame: str, ink: str, paper: str | None, fill: str = " ") -> None:
        """`frame` holds the four corners in reading order, then the top, bottom and side edges."""
        inside = region.width - 2
        for y in region.line_range:
            if y == region.y:
                row = frame[0] + frame[4] * inside + frame[1]
            elif y == region.bottom - 1:
                row = frame[2] + frame[5] * inside + frame[3]
            else:
                row = frame[6] + fill * inside + frame[7]
            self.write(region.x, y, row[: region.width], ink, paper)

    def strip(self, y: int) -> Strip:
        cells, segments, x = _whole(self._characters[y]), [], 0
        for look, run in groupby(self._looks[y]):
            length = len(list(run))
            segments.append(Segment("".join(cells[x : x + length]), _style(look)))
            x += length
        return Strip(segments, self.size.width)

    def row_equals(self, other: "Canvas", y: int) -> bool:
        return self._characters[y] == other._characters[y] and self._looks[y] == other._looks[y]


class Picture(Widget):
    """Shows what `paint` draws, and sends the terminal only the rows that changed."""

    def __init__(self, paint: Callable[[Size], Canvas]) -> None:
        super().__init__()
        self._paint = paint
        self._canvas: Canvas | None = None

    def repaint(self) -> None:
        old = self._canvas
        if old is None or old.size != self.size:
            self._canvas = None
            self.refresh()
            return
        self._canvas = new = self._paint(self.size)
        for y in range(self.size.height):
            if not new.row_equals(old, y):
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        if self._canvas is None or self._canvas.size != self.size:
            self._canvas = self._paint(self.size)
        return self._canvas.strip(y) if y < self.size.height else Strip.blank(self.size.width)


def fit(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[str, ...]:
    """In a name, an accent may share its letter's cell, and 李 is followed by an empty one."""
    cells: list[str] = []
    for character in text.translate(_EMOJI_MARKS):
        if width := cell_len(character):
            cells += [character, ""][:width]
        elif cells:
            cells[-1 if cells[-1] else -2] += character
    return tuple(cells)


def _whole(cells: list[str]) -> list[str]:
    """The row without any wide character that a card has half covered."""
    if "" not in cells and cell_len("".join(cells)) == len(cells):
        return cells
    wide = [cell_len(cell) == 2 for cell in cells]
    whole = [
        is_wide and after == "" for is_wide, after in zip(wide, [*cells[1:], " "], strict=True)
    ]
    return [
        cell if (whole[x] if wide[x] else cell or (x and whole[x - 1])) else " "
        for x, cell in enumerate(cells)
    ]


@cache
def _style(look: _Look) -> Style:
    ink, paper, bold = look
    return Style(color=ink, bgcolor=paper, bold=bold)
