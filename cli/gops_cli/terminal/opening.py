"""The opening screen: the opponent, the rules, and a way in."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size
from textual.widgets import Button, Static

import gops
from gops.bots import LEVELS
from gops.rules import MAX_CARDS
from gops_cli.saves import Match
from gops_cli.terminal import art
from gops_cli.terminal.canvas import Canvas, Picture
from gops_cli.terminal.widgets import Levels, Option, Page, Picker
from gops_cli.text import wording

_TIES = {"carry": "carry over", "discard": "score nothing", "first": "first laid wins"}


class Opening(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "app.press('play')")]

    def __init__(self, difficulty: str, rules: gops.Rules, saved: Match | None) -> None:
        super().__init__()
        levels = dict.fromkeys((*LEVELS, difficulty))
        self._saved = saved
        self._levels = Levels({level: level.title() for level in levels}, difficulty, "levels")
        sizes = {cards: f"{cards} in a suit" for cards in range(1, MAX_CARDS + 1)}
        self._cards = Option(sizes, rules.cards, "cards")
        self._players = Option(
            {2: "you and a bot", 3: "you and two bots"}, rules.players, "players"
        )
        self._ties = Option(_TIES, str(rules.ties), "ties")
        self._ending = Option({False: "play every card", True: ""}, rules.first_to_target, "ending")
        self._discards = Option({True: "face up", False: "face down"}, rules.open_discards, "spent")
        self._name_target()

    @property
    def difficulty(self) -> str:
        return self._levels.value

    @property
    def rules(self) -> gops.Rules:
        return gops.Rules.preset(
            "standard",
            cards=self._cards.value,
            players=self._players.value,
            ties=self._ties.value,
            first_to_target=self._ending.value,
            open_discards=self._discards.value,
        )

    def contents(self) -> ComposeResult:
        with Vertical(id="lobby"):
            yield Picture(_paint_title)
            self._levels.border_title = "Opponent"
            yield self._levels
            with Horizontal(id="rules") as rules:
                rules.border_title = "Rules"
                yield Vertical(self._cards, self._players, self._ties)
                yield Vertical(self._ending, self._discards)
            with Horizontal(classes="buttons"):
                yield Button("PLAY", id="play")
                if self._saved:
                    yield Button("CONTINUE", id="continue")
                yield Button("HOW TO PLAY", id="help")
                yield Button("QUIT", id="quit")
            note = "Arrows choose · Tab moves on · Enter plays"
            if self._saved:
                note = f"Saved: {wording.describe_saved(self._saved)}"
            yield Static(note, classes="note", markup=False)

    def on_mount(self) -> None:
        self.query_one("#continue" if self._saved else "#levels").focus()

    @on(Picker.Changed)
    def _name_target(self) -> None:
        self._ending.labels[True] = f"first to {self.rules.target}"
        self._ending.refresh()


def _paint_title(size: Size) -> Canvas:
    canvas, card = Canvas(size, art.FELT), Size(11, 8)
    words = ("Game", "Of", "Pure", "Strategy")
    pitch = card.width + 2
    left, top = (size.width - 4 * pitch + 2) // 2, (size.height - card.height + 1) // 2
    for place, (word, suit) in enumerate(zip(words, "♥♠♦♣", strict=True)):
        stagger = place % 2 if size.height > card.height + 2 else 0
        region = Region(left + place * pitch, top + stagger, *card)
        art.draw_face(canvas, region, word[0], suit)
        canvas.centre(region, region.bottom - 1, word, art.BLACK, bold=True)
    return canvas
