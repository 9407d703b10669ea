"""Draws a scene."""

import math
import textwrap
from collections.abc import Callable
from functools import partial

from textual.geometry import Region, Size

import gops
from gops.cards import PRIZE_SUIT, SEAT_SUITS, symbol
from gops.play.seen import FACE_DOWN, seen_round
from gops_cli.terminal import art, lettering
from gops_cli.terminal.canvas import Canvas, fit
from gops_cli.terminal.captions import draw_captions
from gops_cli.terminal.layout import PANEL_MARGIN, ROUND_WIDTH, between
from gops_cli.terminal.scene import Phase, Scene
from gops_cli.text import coaching, wording

_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


def paint(scene: Scene, size: Size) -> Canvas:
    return _ScenePainter(scene, size).paint()


class _ScenePainter:
    def __init__(self, scene: Scene, size: Size) -> None:
        self.scene, self.seen, self.rules = scene, scene.shown, scene.rules
        self.canvas, self.layout = Canvas(size, art.FELT), scene.layout(size)
        self.piles, self.pot = self.seen["piles"], self.seen["carried"]
        self.goal = wording.goal(self.rules)

    def paint(self) -> Canvas:
        """From the back to the front."""
        seats = range(self.rules.players)
        for seat in seats:
            self._panel(seat)
            self._empty_slot(seat)
            if seat != self.scene.seat and self.layout.has_fans:
                self._fan(seat)
            self._markers(seat)
        if self.rules.open_discards:
            self._rounds()
            self._later()
        draw_captions(self.canvas, self.scene, self.layout)
        for seat in seats:
            self._bid(seat)
        if self.scene.phase == Phase.AWARD:
            self._award()
        elif not self.seen["over"]:
            self._prize()
        self._hand()
        return self.canvas

    def _panel(self, seat: int) -> None:
        canvas, panel, colour = self.canvas, self.layout.panel(seat), art.SEAT_COLOURS[seat]
        art.draw_pad(canvas, panel, art.SHADE)
        inside = panel.shrink(PANEL_MARGIN)
        score, played = self.seen["scores"][seat], self.scene.played
        if played and played.winner == seat and self.scene.phase == Phase.AWARD:
            score += round(played.stake * self.scene.progress)
        goal = f" /{self.goal}" if self.goal else ""
        name, score_x = (
            f"{SEAT_SUITS[seat]} {self.seen['names'][seat]}",
            inside.right - len(goal) - 2,
        )
        canvas.write(inside.x, inside.y, fit(name, score_x - inside.x - 1), colour, bold=True)
        canvas.write(score_x, inside.y, f"{score:>2}", art.CREAM, bold=True)
        canvas.write(score_x + 2, inside.y, goal, art.SOFT)
        if self.layout.large_scores:
            for y, row in enumerate(lettering.large(str(score)), inside.y + 1):
                canvas.centre(inside, y, row, colour)
        if bar := self.layout.progress(seat):
            whole = self.goal or max(self.rules.target, *self.seen["scores"])
            halves = min(2 * bar.width, math.ceil(2 * bar.width * score / whole))
            canvas.write(bar.x, bar.y, "┄" * bar.width, art.FADED)
            canvas.write(bar.x, bar.y, "━" * (halves // 2) + "╸" * (halves % 2), colour)
        if area := self.layout.pile_area(seat):
            pile = self.piles[seat]
            for card, region in zip(pile, self.layout.pile(seat, len(pile)), strict=True):
                self._small_prize(card, region)
            if not pile:
                canvas.centre(area, area.y + (area.height - 1) // 2, "no prizes yet", art.FADED)

    def _small_prize(self, card: int, region: Region) -> None:
        if region.height == 1:
            rank = PRIZE_SUIT if card == FACE_DOWN else symbol(card)
            self.canvas.write(region.x, region.y, f"{rank:>2}", art.RED, art.CREAM, bold=True)
        elif card == FACE_DOWN:
            art.draw_back(self.canvas, region, PRIZE_SUIT)
        else:
            art.draw_face(self.canvas, region, symbol(card), PRIZE_SUIT)

    def _fan(self, seat: int) -> None:
        scene, arrange = self.scene, partial(self.layout.fan, seat)
        gone = self._fan_place(seat) if seat in scene.laid else None
        if scene.shared and gone is not None:  # A friend would read a card into the gap.
            places, gone = arrange(len(scene.hand) - 1), None
        else:
            places = self._spread(arrange, gone)
        for place, region in enumerate(places):
            if place != gone:
                art.draw_back(self.canvas, region, SEAT_SUITS[seat])

    def _fan_place(self, seat: int) -> int:
        """Where in its fan a seat draws from. It varies, but never with the card."""
        return (5 * self.seen["round"] + 3 * seat) % len(self.scene.hand)

    def _spread(self, arrange: Callable[[int], list[Region]], gone: int | None) -> list[Region]:
        """A hand's places. It opens out at the first deal, and closes the gap left by a bid."""
        scene, places = self.scene, arrange(len(self.scene.hand))
        if scene.phase == Phase.DEAL and self.seen["round"] == 1 and places:
            return [between(places[len(places) // 2], place, scene.progress) for place in places]
        if scene.phase == Phase.AWARD and gone is not None:
            closed = arrange(len(places) - 1)
            closed.insert(gone, places[gone])
            return [between(*ends, scene.progress) for ends in zip(places, closed, strict=True)]
        return places

    def _markers(self, seat: int) -> None:
        """The whole suit in order. A spent card is crossed, or only a dot where room is short."""
        area, hands = self.layout.markers(seat), self.seen["hands"]
        if not (area and hands and (hands[seat] or self.seen["over"])):
            return
        held, suit = hands[seat], range(1, self.rules.cards + 1)
        per_row = math.ceil(len(suit) / area.height)
        if area.width >= 4 * len(suit):
            markers = [f"{' ' if card in held else '×'}{symbol(card)}" for card in suit]
        else:
            width = 2 if area.height > 1 else 1  # Several rows must line up.
            markers = [f"{symbol(card) if card in held else '·':>{width}}" for card in suit]
        left = area.x + (area.width - len(" ".join(markers[:per_row]))) // 2
        for y, start in enumerate(range(0, len(suit), per_row), area.y):
            x = left
            for card in suit[start : start + per_row]:
                ink = art.SEAT_COLOURS[seat] if card in held else art.FADED
                self.canvas.write(x, y, markers[card - 1], ink, bold=card in held)
                x += len(markers[card - 1]) + 1

    def _rounds(self) -> None:
        canvas, rounds = self.canvas, self.seen["rounds"]
        if not (area := self.layout.rounds(len(rounds))):
            return
        canvas.fill(area, art.SHADE)
        canvas.write(area.x + 1, area.y, PRIZE_SUIT, art.GOLD)
        for y, seat in enumerate(range(self.rules.players), area.y + 1):
            canvas.write(area.x + 1, y, SEAT_SUITS[seat], art.SEAT_COLOURS[seat])
        for number, played in enumerate(rounds, 1):
            x = area.x + ROUND_WIDTH * number
            art.draw_round(canvas, x, area.y, played, self.rules.ties)

    def _later(self) -> None:
        canvas, area, later = self.canvas, self.layout.later, self.seen["later"] or []
        if self.seen["over"]:
            return
        if self.scene.phase == Phase.DEAL and self.scene.progress < 0.5:
            later = [*later, self.seen["prize"]]
        label = "to come" if later else "the last prize"
        cards = wording.list_prizes(later, self.rules.prize_order) if later else ""
        line = f"{label} {cards}".strip()
        lines = [line] if area.height == 1 else [label, *textwrap.wrap(cards, area.width)]
        for y, line in enumerate(lines, area.y):
            x = area.x + (area.width - len(line) + 1) // 2
            canvas.write(x, y, line, art.GOLD, bold=True)
            if y == area.y:
                canvas.write(x, y, label, art.SOFT)

    def _prize(self) -> None:
        canvas, region, prize = self.canvas, self.layout.prize, self.seen["prize"]
        for card, peek in zip(self.pot, self.layout.peek(len(self.pot)), strict=True):
            self._small_prize(card, peek)
        turned = self.scene.progress if self.scene.phase == Phase.DEAL else 1
        art.draw_turning(canvas, region, symbol(prize), PRIZE_SUIT, turned)
        if turned < 1:
            return
        y = region.bottom - 1
        if pot := self.seen["pot"]:
            canvas.centre(region, y, f" STAKE {prize + pot} ", art.BLACK, art.GOLD, bold=True)
        else:
            canvas.centre(region, y, f" {wording.plural(prize, 'point')} ", art.BLACK)

    def _award(self) -> None:
        """The stake flies to its winner's pile, joins the pot, or shrinks away."""
        layout, played = self.layout, self.scene.played
        assert played
        cards = [*self.pot, played.prize]
        starts = [*layout.peek(len(self.pot)), layout.prize]
        if played.winner is not None:
            ends = layout.pile(played.winner, len(self.piles[played.winner] + cards))[-len(cards) :]
        elif self.rules.carries and len(self.scene.hand) > 1:
            ends = layout.peek(len(cards))
        else:
            x, y = layout.prize.center
            ends = [Region(int(x), int(y), 0, 0)] * len(cards)
        for card, start, end in zip(cards, starts, ends, strict=True):
            region = between(start, end, self.scene.progress)
            art.draw_face(self.canvas, region, symbol(card), PRIZE_SUIT)

    def _empty_slot(self, seat: int) -> None:
        scene, slot = self.scene, self.layout.slot(seat)
        if self.seen["over"]:
            return
        y, suit = slot.y + slot.height // 2, SEAT_SUITS[seat]
        choosing = scene.phase == Phase.BID
        if seat == scene.seat and choosing and (scene.lifted or scene.concealed):
            card = symbol(scene.raised) if scene.raised else "?"
            art.draw_pad(self.canvas, slot, art.GOLD)
            self.canvas.centre(slot, y - 1, "BID", art.BLACK, bold=True)
            self.canvas.centre(
                slot, min(y + 1, slot.bottom - 2), card + suit, art.ink_of(suit), bold=True
            )
            return
        self.canvas.box(slot, art.DASHED_FRAME, art.FADED, None)
        if choosing and (seconds := self.seen["countdowns"][seat]):
            self.canvas.centre(slot, y, f"{seconds:.1f}s", art.GOLD, bold=True)
        else:
            self.canvas.centre(slot, y, "BID" if seat == scene.seat else suit, art.FADED)

    def _bid(self, seat: int) -> None:
        canvas, scene, slot = self.canvas, self.scene, self.layout.slot(seat)
        suit = SEAT_SUITS[seat]
        if scene.played and scene.phase >= Phase.TURN:
            self._reveal(seat, scene.played, scene.progress if scene.phase == Phase.TURN else 1)
        elif seat in scene.laid:
            art.draw_back(canvas, between(self._origin(seat), slot, scene.laid[seat]), suit)
            if self.seen["race"] is not None and scene.laid[seat] == 1:
                art.draw_tag(canvas, slot, _PLACES[list(scene.laid).index(seat)], art.SOFT)
        elif scene.previous and not (scene.lifted or scene.concealed or scene.racing):
            self._reveal(seat, scene.previous, turned=1)
            art.draw_tag(canvas, slot, "LAST", art.SOFT)

    def _reveal(self, seat: int, played: gops.Round, turned: float) -> None:
        canvas, slot, suit = self.canvas, self.layout.slot(seat), SEAT_SUITS[seat]
        bid, wins = played.bids[seat], played.winner == seat
        if bid == FACE_DOWN:
            art.draw_back(canvas, slot, suit)
        elif turned < 1:
            art.draw_turning(canvas, slot, symbol(bid), suit, turned)
        else:
            art.draw_face(canvas, slot, symbol(bid), suit, marked=wins)
        if turned == 1 and wins:
            art.draw_tag(canvas, slot, "WINS", art.GOLD)
        elif turned == 1 and seat in seen_round(played, self.rules)["tied"]:
            tag = art.CANCEL_TAG if self.rules.ties == "cancel" else "TIE"
            art.draw_tag(canvas, slot, tag, art.SOFT)

    def _origin(self, seat: int) -> Region:
        """Where the card that a seat lays sets out from."""
        scene, count = self.scene, len(self.scene.hand)
        if seat != scene.seat:
            if not self.layout.has_fans:
                return self.layout.slot(seat).at_offset(self.layout.panel(seat).offset)
            return self.layout.fan(seat, count)[self._fan_place(seat)]
        if scene.drag:
            return Region(*scene.drag.corner, *self.layout.card)
        place = scene.hand.index(scene.raised) if scene.raised else count // 2
        return self.layout.hand(count)[place]

    def _hand(self) -> None:
        scene, suit, raised = self.scene, SEAT_SUITS[self.scene.seat], self.scene.raised
        gone = scene.hand.index(raised) if raised else None
        for card, region in zip(scene.hand, self._spread(self.layout.hand, gone), strict=True):
            if self.seen["covered"]:
                art.draw_back(self.canvas, region, suit)
            elif card != raised:
                art.draw_face(self.canvas, region, symbol(card), suit)
                self._advice(card, region)
        if raised and scene.seat not in scene.laid:
            region = self._origin(scene.seat).translate((0, 0 if scene.drag else -self.layout.lift))
            art.draw_face(self.canvas, region, symbol(raised), suit, marked=True)
            if scene.drag and scene.drag.would_bid:
                art.draw_tag(self.canvas, region, "BID", art.GOLD)
            else:
                self._advice(raised, region)

    def _advice(self, card: int, region: Region) -> None:
        """How often the hint would bid this card, or that the guide suggests it."""
        scene = self.scene
        if region.width > 5:  # Wide cards may touch, and their tags must not.
            region = region.shrink((0, 1, 0, 1))
        if scene.hint and (share := scene.hint.mix.get(card)):
            art.draw_tag(self.canvas, region, coaching.percent(share), art.GOLD)
        elif not scene.hint and scene.guidance and scene.guidance.card == card:
            art.draw_tag(self.canvas, region, "TRY", art.GOLD)
