"""Puzzles: endgames in which exactly one bid wins by force, and the best defence against a bid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Final

from gops._core import Game, View
from gops.coach._forced import Search
from gops.engine._rng import Rng
from gops.engine.checks import MAX_SEED, whole_number
from gops.engine.rules import MAX_CARDS
from gops.solver import analyse_view

PUZZLE_LEVELS: Final = range(1, 6)
MAX_PUZZLES: Final = 10_000

_LEVELS_FROM_MONDAY: Final = (1, 2, 2, 3, 3, 4, 5)
_CARDS_IN_HAND: Final = {1: 3, 2: 4, 3: 5, 4: 5, 5: 6}
_FIRST_DECEPTIVE_LEVEL: Final = 4  # From here, the card of the stake's rank is never the answer.
# Left to itself the answer would nearly always be the highest card or the lowest. So in each run of
# four puzzles at a level, one may have the lowest, one the highest, and two have neither.
_BETWEEN: Final = slice(1, -1)
_PLACES: Final = (slice(None, -1), _BETWEEN, _BETWEEN, slice(1, None))
_ROLE_PLAY, _ROLE_PLACES = 1100, 1110  # Plus the level, they name random streams.
_SPREAD: Final = 4  # A plausible bid is fewer than this many ranks from the stake's.


@dataclass(frozen=True)
class Puzzle:
    """A position under the standard rules, in which only one card wins by force.

    Attributes:
        view: That of seat 0, with the rounds that led there.
        answer: The card that wins whatever the opponent lays and however the prizes fall.
        level: From 1 to 5.
    """

    view: View
    answer: int
    level: int


def puzzles(count: int, *, seed: int, level: int | None = None) -> list[Puzzle]:
    """The same on every machine, and a longer list begins with the shorter one.

    With no level, they take the levels from 1 to 5 in turn.
    """
    count = whole_number("count", count, 0, MAX_PUZZLES)
    seed = whole_number("seed", seed, 0, MAX_SEED)
    levels: Sequence[int] = PUZZLE_LEVELS
    if level is not None:
        levels = [whole_number("level", level, PUZZLE_LEVELS[0], PUZZLE_LEVELS[-1])]
    turns = (divmod(index, len(levels)) for index in range(count))
    return [numbered_puzzle(seed, levels[turn], number) for number, turn in turns]


def seed_and_level_of(day: date) -> tuple[int, int]:
    """The first puzzle that these give is the puzzle of that day."""
    return int(f"{day:%Y%m%d}"), _LEVELS_FROM_MONDAY[day.weekday()]


def numbered_puzzle(seed: int, level: int, number: int) -> Puzzle:
    """One of a seed's puzzles at a level, counted from 0."""
    run, turn = divmod(number, len(_PLACES))
    places, wins = list(_PLACES), Search().wins_by_force
    Rng(seed, game=run, role=_ROLE_PLACES + level).shuffle(places)
    for view in _endgames(Rng(seed, game=number, role=_ROLE_PLAY + level), _CARDS_IN_HAND[level]):
        obvious = view.hand[_rank_of_stake(view)] if level >= _FIRST_DECEPTIVE_LEVEL else None
        allowed = [card for card in view.hand[places[turn]] if card != obvious]
        answer = next((card for card in allowed if wins(view, card)), None)
        if answer and not any(wins(view, card) for card in view.hand if card != answer):
            return Puzzle(view, answer, level)
    raise AssertionError("there is no end to the endgames")


def winning_cards(view: View) -> list[int]:
    wins = Search().wins_by_force
    return [card for card in view.hand if wins(view, card)]


def defend(view: View, card: int) -> View:
    """The position after the reply and the next prize that are worst for seat 0's card."""

    def comfort(after: View) -> tuple[int, float, int]:
        cards = winning_cards(after)
        return len(cards), 1 if cards else round(analyse_view(after).value, 4), after.lead

    return min(_outcomes(view, card), key=comfort)


def _endgames(rng: Rng, cards: int) -> Iterator[View]:
    """From games in which both bid near the stake's rank. Each is seen by whoever is not behind.

    No bot plays them, so that the puzzles stay the same when a bot is improved.
    """
    while True:
        prizes = list(range(1, MAX_CARDS + 1))
        rng.shuffle(prizes)
        game = Game(prizes=prizes, seed=0)
        for _ in range(MAX_CARDS - cards):
            view = game.view(0)
            game.play(*(_near(_rank_of_stake(view), hand, rng) for hand in view.hands))
        bids = [played.bids for played in game.rounds]
        if game.view(0).lead < 0:
            bids = [pair[::-1] for pair in bids]
        known, unknown = prizes[:-cards], prizes[-cards:]
        for prize in unknown:
            yield _view_after([*known, prize], bids)


def _rank_of_stake(view: View) -> int:
    return sum(prize < view.stake for prize in view.later)


def _near(rank: int, hand: Sequence[int], rng: Rng) -> int:
    rank += rng.randrange(_SPREAD) - rng.randrange(_SPREAD)
    return hand[min(max(rank, 0), len(hand) - 1)]


def _view_after(prizes: Sequence[int], bids: Sequence[tuple[int, ...]]) -> View:
    others = (prize for prize in range(1, MAX_CARDS + 1) if prize not in prizes)
    game = Game(prizes=[*prizes, *others], seed=0)
    for pair in bids:
        game.play(*pair)
    return game.view(0)


def _outcomes(view: View, card: int) -> Iterator[View]:
    prizes = [*(played.prize for played in view.rounds), view.prize]
    bids = [played.bids for played in view.rounds]
    for reply in view.hands[1]:
        for prize in view.later:
            yield _view_after([*prizes, prize], [*bids, (card, reply)])
