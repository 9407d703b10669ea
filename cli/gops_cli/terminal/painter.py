"""Draws a scene."""

import math
from collections.abc import Callable
from functools import partial

from textual.geometry import Region, Size

from gops.cards import symbol
from gops_cli.terminal import art, lettering
from gops_cli.terminal.canvas import Canvas, fit
from gops_cli.terminal.captions import draw_captions
from gops_cli.terminal.layout import ROUND_WIDTH, between
from gops_cli.terminal.scene import Phase, Scene
from gops_cli.text import coaching, wording


def paint(scene: Scene, size: Size) -> Canvas:
    return _ScenePainter(scene, size).paint()


class _ScenePainter:
    def __init__(self, scene: Scene, size: Size) -> None:
        self.scene, self.seen, self.rules = scene, scene.seen, scene.rules
        self.canvas, self.layout = Canvas(size, art.FELT), scene.layout(size)
        self.piles, self.pot = self.seen["piles"], self.seen["carried"]
        self.goal = wording.goal(self.rules)

    def paint(self) -> Canvas:
        """From the back to the front."""
        seats = range(self.rules.players)
        for seat in seats:
            self._panel(seat)
            self._empty_slot(seat)
            if seat != self.scene.seat:
                self._fan(seat)
            if self.rules.open_discards:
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
        inside = panel.shrink((1, 2, 1, 2))
        score, played = self.seen["scores"][seat], self.scene.played
        if played and played.winner == seat and self.scene.phase == Phase.AWARD:
            score += round(played.stake * self.scene.progress)
        name, goal = f"{art.SEAT_SUITS[seat]} {self.seen['names'][seat]}", f"/{self.goal}"
        canvas.write(inside.x, inside.y, fit(name, inside.width - len(goal) - 4), colour, bold=True)
        canvas.write(inside.right - len(goal), inside.y, goal, art.SOFT)
        canvas.write(inside.right - len(goal) - 3, inside.y, f"{score:>2} ", art.CREAM, bold=True)
        if self.layout.large_scores:
            for y, row in enumerate(lettering.large(str(score)), inside.y + 1):
                canvas.centre(inside, y, row, colour)
        bar_y = self.layout.bar_y(seat)
        halves = min(2 * inside.width, math.ceil(2 * inside.width * score / self.goal))
        canvas.write(inside.x, bar_y, "┄" * inside.width, art.FADED)
        canvas.write(inside.x, bar_y, "━" * (halves // 2) + "╸" * (halves % 2), colour)
        pile = self.piles[seat]
        for card, region in zip(pile, self.layout.pile(seat, len(pile)), strict=True):
            self._small_prize(card, region)
        if not pile:
            canvas.centre(inside, (bar_y + inside.bottom) // 2, "no prizes yet", art.FADED)

    def _small_prize(self, card: int, region: Region) -> None:
        if card:  # One that lies face down is 0.
            art.draw_face(self.canvas, region, symbol(card), art.PRIZE_SUIT)
        else:
            art.draw_back(self.canvas, region, art.PRIZE_SUIT)

    def _fan(self, seat: int) -> None:
        scene, arrange = self.scene, partial(self.layout.fan, seat)
        gone = self._fan_place(seat) if seat in scene.laid else None
        if scene.shared and gone is not None:  # A friend would read a card into the gap.
            places, gone = arrange(len(scene.hand) - 1), None
        else:
            places = self._spread(arrange, gone)
        for place, region in enumerate(places):
            if place != gone:
                art.draw_back(self.canvas, region, art.SEAT_SUITS[seat])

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
        held, side = (self.seen["hands"] or [])[seat], self.layout.side(seat)
        suit = range(1, self.rules.cards + 1)
        if side.width >= 4 * len(suit):
            markers = [f"{' ' if card in held else '×'}{symbol(card)} " for card in suit]
        else:
            markers = [f"{symbol(card) if card in held else '·'} " for card in suit]
        x, y = side.x + (side.width - len("".join(markers))) // 2, self.layout.markers_y(seat)
        for card, marker in zip(suit, markers, strict=True):
            ink = art.SEAT_COLOURS[seat] if card in held else art.FADED
            self.canvas.write(x, y, marker, ink, bold=card in held)
            x += len(marker)

    def _rounds(self) -> None:
        canvas, rounds = self.canvas, self.seen["rounds"]
        if not (area := self.layout.rounds(len(rounds))):
            return
        canvas.fill(area, art.SHADE)
        canvas.write(area.x + 1, area.y, art.PRIZE_SUIT, art.GOLD)
        for y, seat in enumerate(range(self.rules.players), area.y + 1):
            canvas.write(area.x + 1, y, art.SEAT_SUITS[seat], art.SEAT_COLOURS[seat])
        for number, played in enumerate(rounds, 1):
            x = area.x + ROUND_WIDTH * number
            art.draw_round(canvas, x, area.y, played["prize"], played["bids"], played["winner"])

    def _later(self) -> None:
        canvas, layout, later = self.canvas, self.layout, self.seen["later"] or []
        if self.seen["over"]:
            return
        if self.scene.phase == Phase.DEAL and self.scene.progress < 0.5:
            later = sorted([*later, self.seen["prize"]])
        if not later:
            canvas.centre(layout.prize, layout.later_y, "the last prize", art.SOFT)
            return
        label, cards = "to come ", wording.card_list(later)
        x = layout.prize.x + (layout.prize.width - len(label + cards) + 1) // 2
        canvas.write(x, layout.later_y, label, art.SOFT)
        canvas.write(x + len(label), layout.later_y, cards, art.GOLD, bold=True)

    def _prize(self) -> None:
        canvas, region, prize = self.canvas, self.layout.prize, self.seen["prize"]
        for card, peek in zip(self.pot, self.layout.peek(len(self.pot)), strict=True):
            self._small_prize(card, peek)
        turned = self.scene.progress if self.scene.phase == Phase.DEAL else 1
        art.draw_turning(canvas, region, symbol(prize), art.PRIZE_SUIT, turned)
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
        elif self.rules.ties == "carry" and len(self.scene.hand) > 1:
            ends = layout.peek(len(cards))
        else:
            x, y = layout.prize.center
            ends = [Region(int(x), int(y), 0, 0)] * len(cards)
        for card, start, end in zip(cards, starts, ends, strict=True):
            region = between(start, end, self.scene.progress)
            art.draw_face(self.canvas, region, symbol(card), art.PRIZE_SUIT)

    def _empty_slot(self, seat: int) -> None:
        scene, slot = self.scene, self.layout.slot(seat)
        if self.seen["over"]:
            return
        y, suit = slot.y + slot.height // 2, art.SEAT_SUITS[seat]
        choosing = scene.phase == Phase.BID
        if seat == scene.seat and choosing and (scene.lifted or scene.concealed):
            card = symbol(scene.raised) if scene.raised else "?"
            art.draw_pad(self.canvas, slot, art.GOLD)
            self.canvas.centre(slot, y - 1, "BID", art.BLACK, bold=True)
            self.canvas.centre(slot, y + 1, card + suit, art.ink_of(suit), bold=True)
            return
        self.canvas.box(slot, art.DASHED_FRAME, art.FADED, None)
        if choosing and (seconds := self.seen["countdowns"][seat]):
            self.canvas.centre(slot, y, f"{seconds:.1f}s", art.GOLD, bold=True)
        else:
            self.canvas.centre(slot, y, "BID" if seat == scene.seat else suit, art.FADED)

    def _bid(self, seat: int) -> None:
        canvas, scene, slot = self.canvas, self.scene, self.layout.slot(seat)
        suit = art.SEAT_SUITS[seat]
        if scene.played and scene.phase == Phase.TURN:
            art.draw_turning(canvas, slot, symbol(scene.played.bids[seat]), suit, scene.progress)
        elif scene.played and scene.phase > Phase.TURN:
            bids = scene.played.bids
            wins = scene.played.winner == seat
            art.draw_face(canvas, slot, symbol(bids[seat]), suit, marked=wins)
            if wins or bids[seat] == max(bids):
                word, colour = ("WINS", art.GOLD) if wins else ("TIE", art.SOFT)
                art.draw_tag(canvas, slot, word, colour)
        elif seat in scene.laid:
            art.draw_back(canvas, between(self._origin(seat), slot, scene.laid[seat]), suit)
            if self.seen["race"] is not None and scene.laid[seat] == 1:
                place = ("1st", "2nd", "3rd")[list(scene.laid).index(seat)]
                art.draw_tag(canvas, slot, place, art.SOFT)
        elif scene.previous and not (scene.lifted or scene.concealed or scene.racing):
            art.draw_face(canvas, slot, symbol(scene.previous.bids[seat]), suit)
            art.draw_tag(canvas, slot, "LAST", art.SOFT)

    def _origin(self, seat: int) -> Region:
        """Where the card that a seat lays sets out from."""
        scene, count = self.scene, len(self.scene.hand)
        if seat != scene.seat:
            return self.layout.fan(seat, count)[self._fan_place(seat)]
        if scene.drag:
            return Region(*scene.drag.corner, *self.layout.card)
        place = scene.hand.index(scene.raised) if scene.raised else count // 2
        return self.layout.hand(count)[place]

    def _hand(self) -> None:
        scene, suit, raised = self.scene, art.SEAT_SUITS[self.scene.seat], self.scene.raised
        gone = scene.hand.index(raised) if raised else None
        for card, region in zip(scene.hand, self._spread(self.layout.hand, gone), strict=True):
            if card != raised:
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
