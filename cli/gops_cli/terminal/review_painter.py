"""Draws one step of a review."""

import textwrap
from collections.abc import Iterable, Mapping

from textual.geometry import Region, Size

from gops.cards import symbol
from gops_cli.terminal import art
from gops_cli.terminal.canvas import Canvas
from gops_cli.terminal.layout import SMALLEST, is_roomy
from gops_cli.text import chart, coaching, wording
from gops_cli.text.coaching import MatchReview
from gops_cli.visit import YOU

_LABEL_WIDTH = 11
_PART_GAP = 4
_TALLEST_CHART = 15
_BAD = art.SEAT_COLOURS[YOU]
_WON, _LOST = (art.BLACK, art.CREAM, True), (art.SOFT, None, False)

_Line = tuple[str, str]  # Text and ink.


class ReviewLayout:
    """From the top: the bar, the chart, a row for the prizes and each seat's bids, the panel."""

    def __init__(self, size: Size, reviewed: MatchReview) -> None:
        width, height = max(size.width, SMALLEST.width), max(size.height, SMALLEST.height)
        self.window = Region(0, 0, width, height)
        self.roomy = is_roomy(size)
        self.back = Region(0, 0, 12, 1)
        self.previous = Region(0, height - 1, 12, 1)
        self.next = Region(width - 12, height - 1, 12, 1)
        self.card = Size(9, 7) if self.roomy else Size(7, 5)
        self.pitch, self.gap = (7, 1) if self.roomy else (5, 0)

        rounds, panel = len(reviewed.game.rounds), Size(*((106, 15) if self.roomy else (80, 10)))
        rows = 2 + len(reviewed.names)
        spare = height - 2 - panel.height - rows - 3 * self.gap
        bars = (min(spare - 1, _TALLEST_CHART) - 1) | 1 if reviewed.review else 0
        top = 1 + self.gap + (spare - bars + 1) // 2
        left = (width - self.pitch * rounds + _LABEL_WIDTH) // 2
        self.chart = Region(left, top, self.pitch * rounds, bars)
        self._column_height = bars + rows
        self.panel = Region((width - panel.width) // 2, top + bars + rows + self.gap, *panel)

    def column(self, number: int) -> Region:
        """A round's bar, with its number and cards below."""
        x = self.chart.x + self.pitch * (number - 1)
        return Region(x, self.chart.y, self.pitch, self._column_height)


def paint_review(reviewed: MatchReview, step: int, size: Size) -> Canvas:
    return _Painter(reviewed, step, size).paint()


class _Painter:
    def __init__(self, reviewed: MatchReview, step: int, size: Size) -> None:
        self.reviewed, self.game, self.review, self.step = (
            reviewed,
            reviewed.game,
            reviewed.review,
            step,
        )
        self.canvas, self.layout = Canvas(size, art.FELT), ReviewLayout(size, reviewed)
        self.inside = self.layout.panel.shrink((1 + self.layout.gap, 2 + self.layout.gap) * 2)

    def paint(self) -> Canvas:
        rounds = len(self.game.rounds)
        if self.step > rounds:
            self._habits()
            self._bars("Habits")
            return self.canvas
        self._labels()
        for number in range(1, rounds + 1):
            self._column(number)
        art.draw_pad(self.canvas, self.layout.panel, art.SHADE)
        if self.step:
            self._round()
        else:
            self._summary()
        self._bars(f"Round {self.step} of {rounds}" if self.step else "Summary")
        return self.canvas

    def _bars(self, place: str) -> None:
        canvas, layout = self.canvas, self.layout
        for y in (0, layout.next.y):
            canvas.write(0, y, " " * layout.window.width, art.SOFT, art.RAIL)
        canvas.centre(layout.back, 0, "Esc Back", art.GOLD, bold=True)
        title = f"{self.reviewed.title} in review"
        if self.review and self.step <= len(self.game.rounds):
            title = "Your chance of winning by round (a draw counts half)"
        canvas.centre(layout.window, 0, title, art.SOFT)
        if self.step:
            canvas.centre(layout.previous, layout.next.y, "← Previous", art.GOLD, bold=True)
        if self.step <= len(self.game.rounds):
            canvas.centre(layout.next, layout.next.y, "Next →", art.GOLD, bold=True)
        worst = " · W worst bids" if self.review and self.review.worst else ""
        habits = " · H habits" if self.step <= len(self.game.rounds) else ""
        x = (layout.window.width - len(place + worst + habits)) // 2
        canvas.write(x, layout.next.y, place, art.CREAM)
        canvas.write(x + len(place), layout.next.y, worst + habits, art.FADED)

    def _labels(self) -> None:
        canvas, area = self.canvas, self.layout.chart
        if self.review:
            for y, label in enumerate(chart.scale(area.height), area.y):
                canvas.write(area.x - len(label) - 1, y, label, art.FADED)
            canvas.write(area.x, area.y + area.height // 2, "┄" * area.width, art.FADED)
        rows = [("  Round", art.SOFT), (f"{art.PRIZE_SUIT} Prize", art.GOLD)] + [
            (f"{art.SEAT_SUITS[seat]} {name}", art.SEAT_COLOURS[seat])
            for seat, name in enumerate(self.reviewed.names)
        ]
        for y, (label, ink) in enumerate(rows, area.bottom):
            canvas.write(area.x - _LABEL_WIDTH, y, label, ink)

    def _column(self, number: int) -> None:
        canvas, column, y = self.canvas, self.layout.column(number), self.layout.chart.bottom
        played, chosen, mark = self.game.rounds[number - 1], number == self.step, ""
        if chosen:
            canvas.box(column, " " * len(art.PAD_FRAME), art.SHADE, art.SHADE)
        if self.review:
            entry = self.review.rounds[number - 1]
            mark = coaching.MARKS[entry.verdict]
            ink = art.GOLD if chosen else art.SOFT if entry.chance >= 0.5 else _BAD
            for row, block in enumerate(chart.bar(entry.chance, y - column.y), column.y):
                if block != " ":
                    canvas.centre(column, row, block * (column.width - 2), ink)
        x = column.x + column.width // 2 - 1
        canvas.write(x, y, f"{number:>2}", art.CREAM if chosen else art.FADED, bold=chosen)
        if chosen:
            canvas.write(x - 1, y, "▸", art.GOLD)
        canvas.write(x, y + 1, f"{symbol(played.prize):>2}", art.GOLD)
        for seat, bid in enumerate(played.bids):
            look = _WON if played.winner == seat else _LOST
            canvas.write(x, y + 2 + seat, f"{symbol(bid):>2}", *look)
        canvas.write(x + 2, y + 2 + YOU, mark, art.GOLD, bold=True)

    def _summary(self) -> None:
        canvas, game, inside, gap = self.canvas, self.game, self.inside, self.layout.gap
        verdict = wording.verdict(game.view(YOU), self.reviewed.names)
        headline = f"{verdict}, {wording.score_line(game.scores)}"
        if not self.review:
            canvas.centre(inside, inside.y + 1, headline, art.GOLD, bold=True)
            for y, line in enumerate(textwrap.wrap(coaching.NO_VALUES, 70), inside.y + 3):
                canvas.centre(inside, y, line, art.CREAM)
            return
        result = coaching.percent(self.review.rounds[-1].chance)
        headline += f". Your chance began at 50% and ended at {result}:"
        canvas.centre(inside, inside.y, headline, art.GOLD, bold=True)
        self._parts(inside, inside.y + 2, coaching.describe_totals(self.review, game.rules))
        lines = coaching.describe_worst(self.reviewed)
        for y, line in enumerate(lines, inside.y + 5 + gap):
            x = (inside.width - max(map(len, lines))) // 2
            canvas.write(inside.x + max(0, x), y, line, art.CREAM)
        if self.layout.roomy or len(lines) == 1:
            note = "A bid counts for what it gave away against best play."
            canvas.centre(inside, inside.bottom - 1, note, art.FADED)

    def _round(self) -> None:
        canvas, inside, gap = self.canvas, self.inside, self.layout.gap
        beside = inside.shrink((0, 0, 0, self._cards()))
        played = self.game.rounds[self.step - 1]
        score = wording.score_line(coaching.running_scores(self.game)[self.step - 1])
        outcome = "A tie"
        if played.winner is not None:
            outcome = wording.describe_taking(played, self.reviewed.names)
        if not self.review:
            y = inside.y + inside.height // 2 - 2
            canvas.centre(beside, y, outcome, art.CREAM, bold=True)
            canvas.centre(beside, y + 2, f"Score {score}", art.SOFT)
            return
        y = inside.y + gap
        canvas.centre(beside, y, f"{outcome} · score {score}", art.CREAM, bold=True)
        entry = self.review.rounds[self.step - 1]
        start = self.review.rounds[self.step - 2].chance if self.step > 1 else 0.5
        chances = f"{coaching.percent(start)} → {coaching.percent(entry.chance)}"
        kind = "exact" if entry.exact else "estimated"
        canvas.centre(beside, y + 1, f"Your chance {chances} · {kind}", art.SOFT)
        moves = coaching.parts([entry], self.game.rules)
        self._parts(beside, y + 3, {name: coaching.change(move) for name, move in moves.items()})
        ink = art.CREAM if entry.verdict == "sound" else art.GOLD
        y = inside.y + self.layout.card.height + 1
        canvas.centre(inside, y, coaching.describe_bid(entry, played), ink, bold=True)
        mix = f"Best play: {coaching.describe_mix(entry.mix)}"
        if len(mix) > inside.width:
            mix = mix[: mix.rindex(",", 0, inside.width - 2)] + ", …"
        canvas.centre(inside, y + 1 + gap, mix, art.SOFT)

    def _cards(self) -> int:
        """Your bid, the prize and the other bids. Returns the width that they take."""
        played, size = self.game.rounds[self.step - 1], self.layout.card
        cards = [
            (bid, art.SEAT_SUITS[seat], played.winner == seat)
            for seat, bid in enumerate(played.bids)
        ]
        cards.insert(1, (played.prize, art.PRIZE_SUIT, False))
        top = self.inside.y + (0 if self.review else (self.inside.height - size.height) // 2)
        for place, (card, suit, won) in enumerate(cards):
            region = Region(self.inside.x + place * (size.width + 1), top, *size)
            art.draw_face(self.canvas, region, symbol(card), suit, marked=won)
            if suit == art.PRIZE_SUIT and played.stake > card:
                pot = f"+{played.stake - card}".center(size.width)
                self.canvas.centre(region, region.bottom - 1, pot, art.BLACK, art.GOLD, bold=True)
        return len(cards) * (size.width + 1)

    def _parts(self, within: Region, y: int, parts: Mapping[str, str]) -> None:
        letters, gaps = sum(map(len, parts)), len(parts) - 1
        gap = min(_PART_GAP, (within.width - letters) // gaps)
        x = within.x + (within.width - letters - gap * gaps) // 2
        for name, figure in parts.items():
            cell = Region(x, y, len(name), 2)
            x = cell.right + gap
            ink = {"+": art.CREAM, "-": _BAD}.get(figure[0], art.FADED)
            self.canvas.centre(cell, y, figure, ink, bold=True)
            self.canvas.centre(cell, y + 1, name, art.SOFT)

    def _habits(self) -> None:
        lines: list[_Line] = [("Habits that a bot could exploit", art.GOLD)]
        lines.append((coaching.introduce_habits(self.reviewed), art.SOFT))
        for habit in self.reviewed.habits:
            lines += [("", art.SOFT), (habit.description, art.CREAM)]
            lines += [(coaching.describe_evidence(habit), art.SOFT), (habit.counter, art.SOFT)]
        self._sheet(lines)

    def _sheet(self, paragraphs: Iterable[_Line]) -> None:
        inside, window = self.inside, self.layout.window
        lines = [
            (line, ink)
            for text, ink in paragraphs
            for line in textwrap.wrap(text, inside.width) or [""]
        ]
        text = Region(inside.x, (window.height - len(lines)) // 2, inside.width, len(lines))
        margin = inside.x - self.layout.panel.x
        art.draw_pad(self.canvas, text.grow((2, margin, 2, margin)), art.SHADE)
        for y, (line, ink) in enumerate(lines, text.y):
            self.canvas.write(text.x, y, line, ink, bold=ink != art.SOFT)
