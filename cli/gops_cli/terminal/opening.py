"""The opening screen: the opponents, the rules, and a way in."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size
from textual.widgets import Button, Static

import gops
from gops.bots import LEVELS, builtin_bots
from gops.engine.rules import MAX_CARDS
from gops.play import Match, Person, Seat
from gops_cli.choices import Choices, people
from gops_cli.terminal import art
from gops_cli.terminal.canvas import Canvas, Picture, fit
from gops_cli.terminal.pages import Page
from gops_cli.terminal.widgets import OpponentPicker, Option, Picker
from gops_cli.text import wording

_FRIEND, _NOBODY = "friend", "nobody"
_DESCRIPTIONS = wording.DIFFICULTIES | {_FRIEND: "Another person, at this keyboard."}
_STAND_INS = (Person("North"), Person("South"), Person("West"))
_TIES = {
    "carry": "carry over",
    "discard": "score nothing",
    "lots": "first laid, by lot",
    "first": "first laid, a race",
}
_KEYS = "Arrows choose · Tab moves on · Enter plays · New to the game? Try LEARN"
_WIDTH = 76


class Opening(Page[None]):
    """With `prefer_saved`, Enter continues the first saved match. `bots` names the outside ones."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "app.press('play')")]

    def __init__(
        self, choices: Choices, saved: Sequence[Match], bots: Collection[str], prefer_saved: bool
    ) -> None:
        super().__init__()
        self._bots = bots
        self.saved, self._more_saved = next(iter(saved), None), len(saved[1:])
        self._prefer_saved, self._given = prefer_saved, choices
        sitting, rules = people(choices.seats), choices.rules
        self._friends = sitting if len(sitting) > 1 else []
        others = list(choices.seats)
        others.remove(sitting[0])
        kinds = [sitter if isinstance(sitter, str) else _FRIEND for sitter in others]
        self._given_kinds = opponent, third = (*kinds, _NOBODY)[:2]

        descriptions = builtin_bots() | _DESCRIPTIONS | dict.fromkeys(bots, wording.OWN_BOT)
        opponents = {kind: descriptions[kind] for kind in (*LEVELS, *bots, opponent, _FRIEND)}
        thirds = {
            kind: kind if kind in bots else kind.title()
            for kind in (_NOBODY, *LEVELS, *bots, third, _FRIEND)
        }
        self._opponent = OpponentPicker(opponents, opponent, "levels")
        self._third = Option(thirds | {_NOBODY: "nobody", _FRIEND: "a friend"}, third, "third")
        sizes = {cards: f"{cards} in a suit" for cards in range(1, MAX_CARDS + 1)}
        self._cards = Option(sizes, rules.cards, "cards")
        ties = "lots" if rules.ties == "first" and choices.lots else rules.ties
        self._ties = Option(_TIES, str(ties), "ties")
        self._ending = Option({False: "play every card", True: ""}, rules.first_to_target, "ending")
        self._discards = Option({True: "face up", False: "face down"}, rules.open_discards, "spent")
        memories = {False: "forgets at exit", True: "always remembers"}
        self._memory = Option(memories, choices.remember, "crazy")
        self._name_target()

    @property
    def choices(self) -> Choices:
        seats, ties = self._seats(), self._ties.value
        rules = gops.Rules.preset(
            "standard",
            cards=self._cards.value,
            players=len(seats),
            ties="first" if ties == "lots" else ties,
            first_to_target=self._ending.value,
            open_discards=self._discards.value,
        )
        lots = ties == "lots" if rules.ties == "first" else self._given.lots
        return replace(
            self._given, seats=seats, rules=rules, lots=lots, remember=self._memory.value
        )

    def ask_names(self, then: Callable[[], None]) -> None:
        """Of the people, if there are several."""
        if len(sitting := people(self._seats())) == 1:
            then()
            return
        from gops_cli.terminal.names import Names

        def answered(answer: str | None) -> None:
            if answer == "deal":
                self._friends = list(names.named)
                then()

        names = Names(sitting, self._bots)
        self.app.push_screen(names, answered)

    def contents(self) -> ComposeResult:
        with Vertical(id="lobby"):
            yield Picture(_paint_title)
            self._opponent.border_title = "Opponent"
            if len(self._opponent.labels) > OpponentPicker.MOST_ROWS:
                self._opponent.border_subtitle = "↑↓ for more"
            yield self._opponent
            with Horizontal(id="rules") as rules:
                rules.border_title = "Rules"
                yield Vertical(self._cards, self._third, self._ties)
                yield Vertical(self._ending, self._discards, self._memory)
            with Horizontal(classes="buttons"):
                yield Button("PLAY", id="play")
                if self.saved:
                    yield Button("CONTINUE", id="continue")
                pages = ("learn", "puzzle", "stats", "history")
                yield from (Button(name.upper(), id=name) for name in pages)
                yield Button("HOW TO PLAY", id="help")
                yield Button("QUIT", id="quit")
            note = f"Saved: {wording.describe_saved(self.saved)}" if self.saved else _KEYS
            more = f" · {self._more_saved} more in HISTORY" if self._more_saved else ""
            yield Static(fit(note, _WIDTH - len(more)) + more, classes="note", markup=False)

    def on_mount(self) -> None:
        self.query_one("#continue" if self.saved and self._prefer_saved else "#levels").focus()

    def _seats(self) -> tuple[Seat, ...]:
        """Those that were given keep their order, as long as the same kinds are chosen."""
        kinds = (self._opponent.value, self._third.value)
        given = [kind if isinstance(kind, str) else _FRIEND for kind in self._given.seats]
        wanted = given if kinds == self._given_kinds else [_FRIEND, *kinds]
        if wanted.count(_FRIEND) > 1:
            names = iter(dict.fromkeys((*self._friends, *_STAND_INS)))
        else:
            names = iter([Person()] if self._friends else people(self._given.seats))
        return tuple(next(names) if kind == _FRIEND else kind for kind in wanted if kind != _NOBODY)

    @on(Picker.Changed)
    def _name_target(self) -> None:
        self._ending.labels[True] = f"first to {self.choices.rules.target}"
        self._ending.refresh()


def _paint_title(size: Size) -> Canvas:
    canvas, card = Canvas(size, art.FELT), Size(11, min(8, size.height))
    words = ("Game", "Of", "Pure", "Strategy")
    pitch = card.width + 2
    left, top = (size.width - 4 * pitch + 2) // 2, (size.height - card.height + 1) // 2
    for place, (word, suit) in enumerate(zip(words, "♥♠♦♣", strict=True)):
        stagger = place % 2 if size.height > card.height + 2 else 0
        region = Region(left + place * pitch, top + stagger, *card)
        if card.height < 8:  # Too low for a large letter, and only a rank has pips.
            art.draw_back(canvas, region, suit)
        else:
            art.draw_face(canvas, region, word[0], suit)
        canvas.centre(region, region.bottom - 1, word, art.BLACK, art.CREAM, bold=True)
    return canvas
