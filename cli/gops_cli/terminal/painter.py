"""Draws a scene."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region, Size

from gops.cards import symbol
from gops_cli.terminal import art, lettering
from gops_cli.terminal.canvas import Canvas
from gops_cli.terminal.layout import Layout, between
from gops_cli.terminal.scene import Phase, Scene
from gops_cli.text import coaching, wording
from gops_cli.visit import YOU


def paint(scene: Scene, size: Size) -> Canvas:
    return _Painter(scene, size).paint()


class _Painter:
    def __init__(self, scene: Scene, size: Size) -> None:
        self.scene, self.view, self.rules = scene, scene.view, scene.view.rules
        self.canvas = Canvas(size, art.FELT)
        self.layout = Layout(size, self.rules.players)
        self.names = wording.seat_names(scene.difficulty, self.rules.players)
        self.piles, self.pot = wording.prize_piles(self.view)
        # Among three, a third of the points wins only if the game stops there. Half always does.
        self.goal = self.rules.target if self.rules.first_to_target else self.rules.total // 2 + 1

    def paint(self) -> Canvas:
        """From the back to the front."""
        seats = range(self.rules.players)
        for seat in seats:
            self._panel(seat)
            self._empty_slot(seat)
            if seat != YOU:
                self._fan(seat)
            if self.rules.open_discards:
                self._markers(seat)
        if self.rules.open_discards and not self.view.over:
            self._later()
        self._captions()
        for seat in seats:
            self._bid(seat)
        if self.scene.phase == Phase.AWARD:
            self._award()
        elif not self.view.over:
            self._prize()
        self._hand()
        self._bar()
        return self.canvas

    def _bar(self) -> None:
        canvas, layout = self.canvas, self.layout
        canvas.write(0, 0, " " * layout.window.width, art.SOFT, art.RAIL)
        canvas.centre(layout.menu, 0, "≡ Menu", art.GOLD, bold=True)
        canvas.centre(layout.help, 0, "? Help", art.SOFT)
        if layout.hint:
            canvas.centre(layout.hint, 0, "H Hint", art.GOLD if self.scene.hint else art.SOFT)
        left, right = layout.menu.right - 1, (layout.hint or layout.help).x - 2
        number = len(self.view.rounds) + (not self.view.over)
        title = f"Round {number} of {self.rules.cards}"
        for rule in wording.rule_phrases(self.rules):
            if len(f"{title} · {rule}") <= right - left:
                title += f" · {rule}"
        x = min((layout.window.width - len(title)) // 2, right - len(title))
        canvas.write(x, 0, title, art.SOFT)

    def _captions(self) -> None:
        canvas, layout = self.canvas, self.layout
        message, ink = self.scene.message, art.CREAM
        if self.scene.hint:
            message, ink = coaching.describe_hint(self.scene.hint), art.GOLD
        canvas.centre(layout.window, layout.message_y, message, ink, bold=True)
        if self.scene.phase == Phase.OVER:
            return
        y = layout.window.height - 1
        left, right = "←→ pick  <> move", "Enter bids"
        if self.scene.phase != Phase.BID:
            left, right = "", "any key skips"
        canvas.write(1, y, left, art.FADED)
        canvas.write(layout.window.width - len(right) - 1, y, right, art.FADED)

    def _panel(self, seat: int) -> None:
        canvas, panel, colour = self.canvas, self.layout.panel(seat), art.SEAT_COLOURS[seat]
        art.draw_pad(canvas, panel, art.SHADE)
        inside = panel.shrink((1, 2, 1, 2))
        score, played = self.view.scores[seat], self.scene.played
        if played and played.winner == seat and self.scene.phase == Phase.AWARD:
            score += round(played.stake * self.scene.progress)
        name, goal = f"{art.SEAT_SUITS[seat]} {self.names[seat]}", f"/{self.goal}"
        canvas.write(inside.x, inside.y, name, colour, bold=True)
        canvas.write(inside.right - len(goal), inside.y, goal, art.SOFT)
        canvas.write(inside.right - len(goal) - 3, inside.y, f"{score:>2} ", art.CREAM, bold=True)
        if self.layout.large_scores:
            for y, row in enumerate(lettering.large(str(score)), inside.y + 1):
                canvas.centre(inside, y, row, colour)
        bar_y = self.layout.bar_y(seat)
        halves = min(2 * inside.width, -(-2 * inside.width * score // self.goal))
        canvas.write(inside.x, bar_y, "┄" * inside.width, art.FADED)
        canvas.write(inside.x, bar_y, "━" * (halves // 2) + "╸" * (halves % 2), colour)
        pile = self.piles[seat]
        for card, region in zip(pile, self.layout.pile(seat, len(pile)), strict=True):
            self._small_prize(card, region, face_up=self.rules.open_discards or self.view.over)
        if not pile:
            canvas.centre(inside, (bar_y + inside.bottom) // 2, "no prizes yet", art.FADED)

    def _small_prize(self, card: int, region: Region, face_up: bool = True) -> None:
        if face_up:
            art.draw_face(self.canvas, region, symbol(card), art.PRIZE_SUIT)
        else:
            art.draw_back(self.canvas, region, art.PRIZE_SUIT)

    def _fan(self, seat: int) -> None:
        gone = self.scene.fan_places[seat] if seat in self.scene.laid else None
        for place, region in enumerate(self._spread(partial(self.layout.fan, seat), gone)):
            if place != gone:
                art.draw_back(self.canvas, region, art.SEAT_SUITS[seat])

    def _spread(self, arrange: Callable[[int], list[Region]], gone: int | None) -> list[Region]:
        """A hand's places. It opens out at the first deal, and closes the gap left by a bid."""
        scene, places = self.scene, arrange(len(self.scene.hand))
        if scene.phase == Phase.DEAL and not self.view.rounds:
            return [between(arrange(1)[0], place, scene.progress) for place in places]
        if scene.phase == Phase.AWARD and gone is not None:
            closed = arrange(len(places) - 1)
            closed.insert(gone, places[gone])
            return [between(*ends, scene.progress) for ends in zip(places, closed, strict=True)]
        return places

    def _markers(self, seat: int) -> None:
        """The whole suit in order, with each spent card faded and crossed."""
        held, side = self.view.hands[seat], self.layout.side(seat)
        suit = range(1, self.rules.cards + 1)
        gap = " " if side.width > 3 * len(suit) + 4 else ""
        markers = [f"{' ' if card in held else '×'}{symbol(card)}{gap}" for card in suit]
        x, y = side.x + (side.width - len("".join(markers))) // 2, self.layout.markers_y(seat)
        for card, marker in zip(suit, markers, strict=True):
            ink = art.SEAT_COLOURS[seat] if card in held else art.FADED
            self.canvas.write(x, y, marker, ink, bold=card in held)
            x += len(marker)

    def _later(self) -> None:
        canvas, layout, later = self.canvas, self.layout, self.view.later
        if self.scene.phase == Phase.DEAL and self.scene.progress < 0.5:
            later = tuple(sorted((*later, self.view.prize)))
        if not later:
            canvas.centre(layout.prize, layout.later_y, "the last prize", art.SOFT)
            return
        label, cards = "to come ", wording.card_list(later)
        x = layout.prize.x + (layout.prize.width - len(label + cards) + 1) // 2
        canvas.write(x, layout.later_y, label, art.SOFT)
        canvas.write(x + len(label), layout.later_y, cards, art.GOLD, bold=True)

    def _prize(self) -> None:
        canvas, region, view = self.canvas, self.layout.prize, self.view
        for card, peek in zip(self.pot, self.layout.peek(len(self.pot)), strict=True):
            self._small_prize(card, peek)
        turned = self.scene.progress if self.scene.phase == Phase.DEAL else 1
        art.draw_turning(canvas, region, symbol(view.prize), art.PRIZE_SUIT, turned)
        if turned < 1:
            return
        y = region.bottom - 1
        if view.pot:
            canvas.centre(region, y, f" STAKE {view.stake} ", art.BLACK, art.GOLD, bold=True)
        else:
            canvas.centre(region, y, f" {wording.plural(view.stake, 'point')} ", art.BLACK)

    def _award(self) -> None:
        """The stake flies to its winner's pile, joins the pot, or shrinks away."""
        layout, played = self.layout, self.scene.played
        assert played
        cards = [*self.pot, played.prize]
        starts = [*layout.peek(len(self.pot)), layout.prize]
        if played.winner is not None:
            ends = layout.pile(played.winner, len(self.piles[played.winner] + cards))[-len(cards) :]
        elif self.rules.ties == "carry" and self.view.later:
            ends = layout.peek(len(cards))
        else:
            x, y = layout.prize.center
            ends = [Region(int(x), int(y), 0, 0)] * len(cards)
        for card, start, end in zip(cards, starts, ends, strict=True):
            region = between(start, end, self.scene.progress)
            art.draw_face(self.canvas, region, symbol(card), art.PRIZE_SUIT)

    def _empty_slot(self, seat: int) -> None:
        scene, slot = self.scene, self.layout.slot(seat)
        if self.view.over:
            return
        y = slot.y + slot.height // 2
        if seat == YOU and scene.phase == Phase.BID and scene.lifted:
            art.draw_pad(self.canvas, slot, art.GOLD)
            self.canvas.centre(slot, y - 1, "BID", art.BLACK, bold=True)
            self.canvas.centre(slot, y + 1, f"{symbol(scene.lifted)}♥", art.RED, bold=True)
            return
        self.canvas.box(slot, art.DASHED_FRAME, art.FADED, None)
        if scene.phase == Phase.BID and seat in scene.countdowns:
            self.canvas.centre(slot, y, f"{scene.countdowns[seat]:.1f}s", art.GOLD, bold=True)
        else:
            self.canvas.centre(slot, y, "BID" if seat == YOU else art.SEAT_SUITS[seat], art.FADED)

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
                self._tag(slot, "WINS" if wins else "TIE", art.GOLD if wins else art.SOFT)
        elif seat in scene.laid:
            art.draw_back(canvas, between(self._origin(seat), slot, scene.laid[seat]), suit)
            if self.rules.ties == "first" and scene.laid[seat] == 1:
                self._tag(slot, ("1st", "2nd", "3rd")[list(scene.laid).index(seat)], art.SOFT)
        elif scene.previous and not scene.lifted and not scene.countdowns:
            art.draw_face(canvas, slot, symbol(scene.previous.bids[seat]), suit)
            self._tag(slot, "LAST", art.SOFT)

    def _tag(self, slot: Region, text: str, colour: str) -> None:
        self.canvas.centre(slot, slot.bottom - 1, text.center(slot.width), art.BLACK, colour, True)

    def _origin(self, seat: int) -> Region:
        """Where the card that a seat lays sets out from."""
        scene, count = self.scene, len(self.scene.hand)
        if seat != YOU:
            return self.layout.fan(seat, count)[scene.fan_places[seat]]
        if scene.drag:
            return Region(*scene.drag.corner, *self.layout.card)
        assert scene.lifted
        return self.layout.hand(count)[scene.hand.index(scene.lifted)]

    def _hand(self) -> None:
        scene, suit = self.scene, art.SEAT_SUITS[YOU]
        gone = scene.hand.index(scene.lifted) if scene.lifted else None
        for card, region in zip(scene.hand, self._spread(self.layout.hand, gone), strict=True):
            if card != scene.lifted:
                art.draw_face(self.canvas, region, symbol(card), suit)
                self._share(card, region)
        if scene.lifted and YOU not in scene.laid:
            region = self._origin(YOU).translate((0, 0 if scene.drag else -self.layout.lift))
            art.draw_face(self.canvas, region, symbol(scene.lifted), suit, marked=True)
            if scene.drag and scene.drag.would_bid:
                self._tag(region, "BID", art.GOLD)
            else:
                self._share(scene.lifted, region)

    def _share(self, card: int, region: Region) -> None:
        """How often the hint would bid this card."""
        if self.scene.hint and (share := self.scene.hint.mix.get(card)):
            inset = int(region.width > 5)  # Wide cards may touch, and their tags must not.
            self._tag(region.shrink((0, inset, 0, inset)), coaching.percent(share), art.GOLD)
