"""Lays out and draws one step of a review."""

import textwrap
from collections.abc import Iterable, Mapping

from textual.geometry import Region, Size

from gops.cards import PRIZE_SUIT, SEAT_SUITS, symbol
from gops.coach import RoundReview
from gops.play.reviews import MatchReview
from gops.play.seen import seen_round
from gops_cli.terminal import art
from gops_cli.terminal.canvas import Canvas, fit
from gops_cli.terminal.layout import SMALLEST, is_roomy
from gops_cli.text import chart, coaching, wording
from gops_cli.text.summary import summarise

_LABEL_WIDTH = 14
_TALLEST_CHART = 15
_PART_GAP = 4
_BAD = art.SEAT_COLOURS[0]

_Line = tuple[str, str]  # Text and ink.


def last_step(reviewed: MatchReview) -> int:
    """Step 0 is the summary, each round follows by its number, and any habits come last."""
    rounds = len(reviewed.game.rounds)
    return rounds if reviewed.studied is None else rounds + 1


def paint_review(reviewed: MatchReview, step: int, size: Size) -> Canvas:
    return _ReviewPainter(reviewed, step, size).paint()


class ReviewLayout:
    """From the top: the bar, the chart, a row for the prizes and each seat's bids, the panel."""

    def __init__(self, size: Size, reviewed: MatchReview) -> None:
        width, height = max(size.width, SMALLEST.width), max(size.height, SMALLEST.height)
        self.window = Region(0, 0, width, height)
        self.roomy = is_roomy(size)
        self.back = Region(0, 0, 12, 1)
        self.play_on = Region(width - 12, 0, 12, 1)
        self.previous = Region(0, height - 1, 12, 1)
        self.next = Region(width - 12, height - 1, 12, 1)
        self.card = Size(9, 7) if self.roomy else Size(7, 5)
        self.pitch, self.gap = (7, 1) if self.roomy else (5, 0)

        rounds, panel = len(reviewed.game.rounds), Size(106, 18) if self.roomy else Size(80, 13)
        if not reviewed.review:
            panel = Size(panel.width, self.card.height + 5 + 2 * self.gap)
        rows = 2 + len(reviewed.names)
        spare = height - 2 - panel.height - rows - 3 * self.gap
        # The chart's height is odd, so that an even chance has a row of its own.
        bars = (min(spare, _TALLEST_CHART) - 1) | 1 if reviewed.review else 0
        top = 1 + self.gap + (spare - bars + 1) // 2
        left = (width - self.pitch * rounds + _LABEL_WIDTH + 1) // 2
        self.chart = Region(left, top, self.pitch * rounds, bars)
        self._column_height = bars + rows
        self.panel = Region((width - panel.width) // 2, top + bars + rows + self.gap, *panel)

    def column(self, number: int) -> Region:
        """A round's bar, with its number and cards below."""
        x = self.chart.x + self.pitch * (number - 1)
        return Region(x, self.chart.y, self.pitch, self._column_height)


class _ReviewPainter:
    def __init__(self, reviewed: MatchReview, step: int, size: Size) -> None:
        self.reviewed, self.step = reviewed, step
        self.game, self.review = reviewed.game, reviewed.review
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
            title = (
                f"{coaching.whose(self.reviewed)} chance of winning by round (a draw counts half)"
            )
            title = fit(title, layout.play_on.x - layout.back.right)
        canvas.centre(layout.window, 0, title, art.SOFT)
        rounds, last = len(self.game.rounds), last_step(self.reviewed)
        advised = self.step == 0 and self.review and summarise(self.reviewed).round
        if advised or 1 <= self.step <= rounds:
            canvas.centre(layout.play_on, 0, "P Play on", art.GOLD, bold=True)
        if self.step:
            canvas.centre(layout.previous, layout.next.y, "← Previous", art.GOLD, bold=True)
        if self.step < last:
            canvas.centre(layout.next, layout.next.y, "Next →", art.GOLD, bold=True)
        keys = " · W worst bids" if self.review and self.review.worst else ""
        keys += " · H habits" if self.step <= rounds < last else ""
        keys += " · S other side" if self.review else ""
        x = (layout.window.width - len(place + keys)) // 2
        canvas.write(x, layout.next.y, place, art.CREAM)
        canvas.write(x + len(place), layout.next.y, keys, art.FADED)

    def _labels(self) -> None:
        canvas, area = self.canvas, self.layout.chart
        if self.review:
            for y, label in enumerate(chart.scale(area.height), area.y):
                canvas.write(area.x - len(label) - 1, y, label, art.FADED)
            canvas.write(area.x, area.y + area.height // 2, "┄" * area.width, art.FADED)
        rows = [("  Round", art.SOFT), (f"{PRIZE_SUIT} Prize", art.GOLD)] + [
            (f"{SEAT_SUITS[seat]} {name}", art.SEAT_COLOURS[seat])
            for seat, name in enumerate(self.reviewed.names)
        ]
        for y, (label, ink) in enumerate(rows, area.bottom):
            canvas.write(area.x - _LABEL_WIDTH, y, fit(label, _LABEL_WIDTH), ink)

    def _column(self, number: int) -> None:
        canvas, column, y = self.canvas, self.layout.column(number), self.layout.chart.bottom
        played, chosen, mark = self.game.rounds[number - 1], number == self.step, ""
        if chosen:
            canvas.fill(column, art.SHADE)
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
        art.draw_round(canvas, x, y + 1, seen_round(played, self.game.rules), self.game.rules.ties)
        canvas.write(x + 2, y + 2 + self.reviewed.seat, mark, art.GOLD, bold=True)

    def _summary(self) -> None:
        canvas, inside, gap = self.canvas, self.inside, self.layout.gap
        headline = fit(wording.describe_match_result(self.reviewed.match), inside.width)
        canvas.centre(inside, inside.y, headline, art.GOLD, bold=True)
        if not self.review:
            for y, line in enumerate(
                textwrap.wrap(coaching.explain_no_values(self.game.rules), 70), inside.y + 2
            ):
                canvas.centre(inside, y, line, art.CREAM)
            return
        summary, side = summarise(self.reviewed), coaching.describe_side(self.reviewed)
        opening = [(f"{side} {summary.cause}".strip(), art.CREAM)]
        lines = _wrapped([*opening, (f"Try next: {summary.advice}", art.GOLD)], inside.width)
        for y, (line, ink) in enumerate(lines, inside.y + 1 + gap):
            canvas.centre(inside, y, line, ink)
        worst = coaching.describe_worst(self.reviewed)
        y = inside.y + 1 + len(lines) + 2 * gap
        y += 1 if y + len(worst) + 4 <= inside.bottom else 0
        self._parts(inside, y, coaching.describe_parts(self.review.rounds, self.reviewed))
        canvas.centre(inside, y + 2, coaching.LUCK, art.FADED)
        x = inside.x + max(0, inside.width - max(map(len, worst))) // 2
        for row, line in zip(range(y + 3 + gap, inside.bottom), worst, strict=False):
            canvas.write(x, row, fit(line, inside.width), art.CREAM)

    def _round(self) -> None:
        canvas, inside, gap = self.canvas, self.inside, self.layout.gap
        beside = inside.shrink((0, 0, 0, self._cards() + 1 + 2 * gap))
        played = self.game.rounds[self.step - 1]
        score = wording.score_line(self.game.positions()[self.step].scores)
        outcome = "A tie"
        if played.winner is not None:
            outcome = wording.describe_taking(played, self.reviewed.names)
        if not self.review:
            canvas.centre(
                inside, inside.bottom - 2, fit(outcome, inside.width), art.CREAM, bold=True
            )
            canvas.centre(inside, inside.bottom - 1, f"Score {score}", art.SOFT)
            return
        entry = self.review.rounds[self.step - 1]
        canvas.write(
            beside.x, beside.y, coaching.describe_standing(entry, self.reviewed), art.CREAM
        )
        self._position(entry, beside.x, beside.y + 1 + gap)
        y = inside.y + self.layout.card.height
        canvas.write(beside.x, y - 1, fit(f"{outcome} · score {score}", beside.width), art.CREAM)
        ink = art.GOLD if entry in self.review.worst or entry.reason else art.CREAM
        verdict = _wrapped([(coaching.describe_bid(entry, self.reviewed), ink)], inside.width)
        paragraphs = [(entry.reason, art.CREAM)] if entry.reason else []
        paragraphs.append((self._describe_chance(entry), art.SOFT))
        if coaching.had_a_choice(entry):
            paragraphs.append((f"Best play: {coaching.describe_mix(entry.mix)}", art.SOFT))
        lines = [*verdict, *_wrapped(paragraphs, inside.width)]
        for row, line in zip(range(y + gap, inside.bottom), lines, strict=False):
            canvas.write(inside.x, row, *line, bold=line in verdict)

    def _describe_chance(self, entry: RoundReview) -> str:
        assert self.review
        start = self.review.rounds[self.step - 2].chance if self.step > 1 else 0.5
        chances = f"{coaching.percent(start)} → {coaching.percent(entry.chance)}"
        moves = coaching.describe_parts([entry], self.reviewed)
        parts = ", ".join(f"{name} {move}" for name, move in moves.items() if move != "0")
        kind = "exact" if entry.exact else "estimated"
        return f"Chance {chances} ({kind}): {parts or 'nothing moved it'}"

    def _position(self, entry: RoundReview, x: int, y: int) -> None:
        """Both hands and the later prizes, each card in its own column, with the bids lit."""
        seat, bids = self.reviewed.seat, self.game.rounds[self.step - 1].bids
        rows = (
            (coaching.hand_label(self.reviewed), entry.hand, bids[seat], art.SEAT_COLOURS[seat]),
            ("Their hand", entry.their_hand, bids[1 - seat], art.SEAT_COLOURS[1 - seat]),
            ("To come", entry.later, 0, art.GOLD),
        )
        for row, (label, cards, bid, ink) in enumerate(rows, y):
            self.canvas.write(x, row, label, art.SOFT)
            for card in range(1, self.game.rules.cards + 1):
                text, column = symbol(card) if card in cards else "·", x + 8 + 3 * card
                look = (ink if card in cards else art.FADED, None, False)
                self.canvas.write(column, row, f"{text:>2}", *(art.WON if card == bid else look))

    def _cards(self) -> int:
        """The prize, between two bids or before more. Returns the width that they take."""
        played, size = self.game.rounds[self.step - 1], self.layout.card
        cards = [
            (bid, SEAT_SUITS[seat], played.winner == seat) for seat, bid in enumerate(played.bids)
        ]
        cards.insert(1 if len(cards) == 2 else 0, (played.prize, PRIZE_SUIT, False))
        width = len(cards) * (size.width + 1)
        left = self.inside.x + (0 if self.review else (self.inside.width - width + 1) // 2)
        cancelled = wording.cancelled(seen_round(played, self.game.rules), self.game.rules.ties)
        for place, (card, suit, won) in enumerate(cards):
            region = Region(left + place * (size.width + 1), self.inside.y, *size)
            art.draw_face(self.canvas, region, symbol(card), suit, marked=won)
            if suit == PRIZE_SUIT and played.stake > card:
                art.draw_tag(self.canvas, region, f"+{played.stake - card}", art.GOLD)
            elif suit in (SEAT_SUITS[seat] for seat in cancelled):
                art.draw_tag(self.canvas, region, art.CANCEL_TAG, art.SOFT)
        return width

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
        if reading := coaching.describe_reading(self.reviewed):
            lines.append((reading, art.CREAM))
        lines.append((coaching.introduce_habits(self.reviewed), art.SOFT))
        for habit in self.reviewed.habits:
            lines += [("", art.SOFT), (habit.description, art.CREAM)]
            lines += [(coaching.describe_evidence(habit), art.SOFT), (habit.counter, art.SOFT)]
        inside, window = self.inside, self.layout.window
        lines = _wrapped(lines, inside.width)
        text = Region(inside.x, (window.height - len(lines)) // 2, inside.width, len(lines))
        margin = inside.x - self.layout.panel.x
        art.draw_pad(
            self.canvas,
            text.grow((1 + self.layout.gap, margin, 1 + self.layout.gap, margin)),
            art.SHADE,
        )
        for y, (line, ink) in enumerate(lines, text.y):
            self.canvas.write(text.x, y, line, ink, bold=ink != art.SOFT)


def _wrapped(paragraphs: Iterable[_Line], width: int) -> list[_Line]:
    return [(line, ink) for text, ink in paragraphs for line in textwrap.wrap(text, width) or [""]]
