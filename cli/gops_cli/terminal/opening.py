"""The opening screen: the opponents, the rules, and a way in."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size
from textual.widgets import Button, Static

import gops
from gops.bots import LEVELS, builtin_bots
from gops.engine.rules import MAX_CARDS, MAX_PLAYERS, PRESETS
from gops.play import Match, Person, Seat
from gops_cli.choices import Choices, people
from gops_cli.terminal import art, lettering
from gops_cli.terminal.canvas import Canvas, Picture, fit
from gops_cli.terminal.pages import Page
from gops_cli.terminal.widgets import OpponentPicker, Option, Picker
from gops_cli.text import wording

_FRIEND = "friend"
_CUSTOM = "custom"
_SAME, _AS_GIVEN = object(), object()  # Unlike text, these cannot be a bot's name.
_DESCRIPTIONS = wording.DIFFICULTIES | {_FRIEND: "Another person, at this keyboard."}
_UNNAMED = tuple(map(Person, ("North", "South", "West", "East", "Player 5", "Player 6")))
_TIES = {
    "carry": "carry over",
    "discard": "score nothing",
    "cancel": "cancel out",
    "lots": "first laid, by lot",
    "first": "first laid, a race",
}
_PRESETS = {"standard": "standard", "h2g2": "h2g2, a race", "hidden": "hidden bids"}
_KEYS = "Arrows choose · Tab moves on · Enter plays · New to the game? Try LEARN"
_WIDTH = 76
_TALLEST_CARD = 8


class Opening(Page[None]):
    """Whatever is chosen here counts from the next deal.

    Args:
        bots: The names of the outside ones.
        prefer_saved: Whether Enter continues the first saved match.
        remember: Called at once when Crazy's memory is switched, to keep that setting.
    """

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "app.press('play')")]

    def __init__(
        self,
        choices: Choices,
        saved: Sequence[Match],
        bots: Collection[str],
        prefer_saved: bool,
        remember: Callable[[bool], None],
    ) -> None:
        super().__init__()
        self._bots, self._remember = bots, remember
        self.saved, self._more_saved = next(iter(saved), None), len(saved[1:])
        self._prefer_saved, self._given = prefer_saved, choices
        sitting, rules = people(choices.seats), choices.rules
        self._friends = sitting if len(sitting) > 1 else []
        others = list(choices.seats)
        others.remove(sitting[0])
        opponent, *rest = map(_kind, others)
        descriptions = builtin_bots() | _DESCRIPTIONS | dict.fromkeys(bots, wording.OWN_BOT)
        opponents = {kind: descriptions[kind] for kind in (*LEVELS, *bots, opponent, _FRIEND)}
        self._opponent = OpponentPicker(opponents, opponent, "levels")
        counts = {count: f"{count} at the table" for count in range(2, MAX_PLAYERS + 1)}
        self._players = Option(counts, rules.players, "players")
        self._others = _others_option(opponent, rest, bots)
        self._given_seating, self._rest = self._seating, rest

        sizes = {cards: f"{cards} in a suit" for cards in range(1, MAX_CARDS + 1)}
        self._cards = Option(sizes, rules.cards, "cards")
        memories = {False: "forgets at exit", True: "always remembers"}
        self._memory = Option(memories, choices.remember, "crazy")
        self._preset = Option(_PRESETS, "standard", "game")
        self._ties = Option(_TIES, "carry", "ties")
        self._ending = Option({False: "play every card", True: ""}, False, "ending")
        orders = {"shuffled": "shuffled"} | wording.PRIZE_ORDERS
        self._prizes = Option(orders, "shuffled", "prizes")
        self._bids = Option({True: "shown", False: "hidden"}, True, "bids")
        self._discards = Option({True: "face up", False: "face down"}, rules.open_discards, "spent")
        self._set_rules(rules)
        self._follow_choices()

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
            prize_order=self._prizes.value,
            open_bids=self._bids.value,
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
                yield Vertical(
                    self._players, self._others, self._cards, self._discards, self._memory
                )
                yield Vertical(self._preset, self._ties, self._ending, self._prizes, self._bids)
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
        for option in self.query(Option):
            option.chosen = self._chosen
        self.query_one("#continue" if self.saved and self._prefer_saved else "#levels").focus()

    @property
    def _seating(self) -> tuple[str, int, object]:
        return self._opponent.value, self._players.value, self._others.value

    def _seats(self) -> tuple[Seat, ...]:
        """Those that were given keep their order, as long as the same kinds are chosen."""
        opponent, players, others = self._seating
        rest = {_SAME: [opponent], _AS_GIVEN: self._rest}.get(others, [str(others)])
        wanted = [_FRIEND, opponent, *islice(cycle(rest), players - 2)]
        if self._seating == self._given_seating:
            wanted = list(map(_kind, self._given.seats))
        if wanted.count(_FRIEND) > 1:
            names = iter(dict.fromkeys((*self._friends, *_UNNAMED)))
        else:
            names = iter([Person()] if self._friends else people(self._given.seats))
        return tuple(next(names) if kind == _FRIEND else kind for kind in wanted)

    def _set_rules(self, rules: gops.Rules) -> None:
        """Those that a preset decides."""
        self._ties.value = "lots" if rules.ties == "first" and self._given.lots else rules.ties
        self._ending.value, self._bids.value = rules.first_to_target, rules.open_bids
        self._prizes.value = rules.prize_order

    def _follow_choices(self) -> None:
        """Some options depend on the others."""
        rules = self.choices.rules
        self._ending.labels[True] = f"first to {rules.target}"
        self._others.labels[_SAME] = "nobody" if rules.players == 2 else "the same"
        plain = replace(rules, cards=MAX_CARDS, players=2, open_discards=True)
        self._preset.value = next((name for name in PRESETS if PRESETS[name] == plain), _CUSTOM)
        custom = {_CUSTOM: "your own"} if self._preset.value == _CUSTOM else {}
        self._preset.labels = _PRESETS | custom

    def _chosen(self, option: Picker[Any]) -> None:
        if option is self._preset and option.value in PRESETS:
            self._set_rules(PRESETS[option.value])
        elif option is self._players and option.value == 2:
            self._others.value = _SAME
        elif option is self._others:
            self._players.value = max(self._players.value, 3)
        elif option is self._memory:
            self._remember(option.value)
        self._follow_choices()
        self.query(Option).refresh()


def _kind(sitter: Seat) -> str:
    return sitter if isinstance(sitter, str) else _FRIEND


def _others_option(opponent: str, rest: Sequence[str], bots: Collection[str]) -> Option[object]:
    """Who takes the seats after the opponent's. `rest` are those who had them."""
    labels: dict[object, str] = {_SAME: ""}
    labels |= {level: level.title() for level in LEVELS} | {bot: bot for bot in bots}
    labels[_FRIEND] = "friends"
    if set(rest) <= {opponent}:
        return Option(labels, _SAME, "others")
    if len(set(rest)) == 1 and rest[0] in labels:
        return Option(labels, rest[0], "others")
    return Option(labels | {_AS_GIVEN: "as before"}, _AS_GIVEN, "others")


def _paint_title(size: Size) -> Canvas:
    canvas, card = Canvas(size, art.FELT), Size(11, min(_TALLEST_CARD, size.height))
    words = ("Game", "Of", "Pure", "Strategy")
    pitch = card.width + 2
    left, top = (size.width - 4 * pitch + 2) // 2, (size.height - card.height + 1) // 2
    for place, (word, suit) in enumerate(zip(words, "♥♠♦♣", strict=True)):
        stagger = place % 2 if size.height > card.height + 2 else 0
        region = Region(left + place * pitch, top + stagger, *card)
        if card.height == _TALLEST_CARD:
            art.draw_face(canvas, region, word[0], suit)
        else:  # There is no room for a frame.
            canvas.fill(region, art.CREAM)
            canvas.write(region.x + 1, region.y, suit, art.ink_of(suit))
            for y, row in enumerate(lettering.large(word[0]), region.y):
                canvas.centre(region, y, row, art.ink_of(suit))
        canvas.centre(region, region.bottom - 1, word, art.BLACK, art.CREAM, bold=True)
    return canvas
