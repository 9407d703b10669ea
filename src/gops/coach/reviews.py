"""Where a match was won and lost: the bids apart from the luck."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean
from typing import Final, Literal

from gops._core import Game, View
from gops.coach.hints import as_chance, played_mix
from gops.coach.reading import reading
from gops.coach.reasons import reason_against
from gops.coach.replay import views_of
from gops.coach.tendencies import Habit
from gops.engine.notebook import html_table
from gops.solver import Analysis, analyse, analyse_view
from gops.solver._matrix import solve_game
from gops.solver.table import Table, TableLike, as_table

Verdict = Literal["sound", "doubtful", "mistake"]

_EVEN: Final = 0.5  # Before the first prize, the two seats are alike.
_WORST_BIDS: Final = 3
_LEAST_MISTAKE: Final = 0.01
_LEAST_DOUBT: Final = 0.03
_ESTIMATE_ERROR: Final = 0.01  # In a payoff: about twice the evaluator's usual error.


@dataclass(frozen=True, repr=False)
class RoundReview:
    """One round. From the last round's chance, `deal - cost + gift + guess + toss` leads to this.

    Attributes:
        number: From 1.
        deal: The luck of this prize coming up now.
        faced: The chance of winning with the prize turned up, before the bids.
        cost: What the bid gave away against the opponent's best mix. Never negative.
        gift: What the opponent's bid gave away, likewise.
        guess: The luck of these two cards meeting.
        toss: The luck of laying first, if that settled a tie.
        chance: Of winning after this round. A draw counts half.
        verdict: A costly bid is a `mistake` if the figures are exact, and otherwise `doubtful`.
        mix: The best way to bid here, as in a hint.
        exact: False if the figures are estimates.
        hand: With `their_hand`, the `later` prizes and the `lead`, the position before the bids.
        reason: Why the bid was costly, in plain words. Empty for a sound one.
        read: Whether the bid showed the review's `habit_read`. Its `guess` was then not all luck.
    """

    number: int
    deal: float
    faced: float
    cost: float
    gift: float
    guess: float
    toss: float
    chance: float
    verdict: Verdict
    mix: dict[int, float]
    exact: bool
    hand: tuple[int, ...] = ()
    their_hand: tuple[int, ...] = ()
    later: tuple[int, ...] = ()
    lead: int = 0
    reason: str = ""
    read: bool = False

    def __repr__(self) -> str:
        return (
            f"<RoundReview {self.number}: {self.verdict}, cost {self.cost:.1%}, "
            f"then {self.chance:.1%} to win>"
        )


@dataclass(frozen=True, repr=False)
class Review:
    """A match, from an even chance to its result: the last round's chance is 1, 0.5 or 0.

    Attributes:
        habit_read: A habit that the opponent read and punished, if `earlier` games prove one.
    """

    rounds: tuple[RoundReview, ...]
    habit_read: Habit | None = None

    @property
    def worst(self) -> tuple[RoundReview, ...]:
        """Up to three bids that were not sound, the costliest first."""
        unsound = (entry for entry in self.rounds if entry.verdict != "sound")
        return tuple(sorted(unsound, key=lambda entry: -entry.cost)[:_WORST_BIDS])

    def __repr__(self) -> str:
        cost, worst = sum(entry.cost for entry in self.rounds), [e.number for e in self.worst]
        return f"<Review of {len(self.rounds)} rounds: the bids cost {cost:.1%}, worst {worst}>"

    def _repr_html_(self) -> str:
        parts = ("deal", "cost", "gift", "guess", "toss", "chance")
        rows = (
            (e.number, *(f"{getattr(e, part):.1%}" for part in parts), e.verdict, e.reason)
            for e in self.rounds
        )
        return html_table("Review", ("round", *parts, "verdict", "reason"), rows)


def review(
    game: Game,
    seat: int = 0,
    *,
    earlier: Iterable[Game] | None = None,
    table: TableLike | None = None,
) -> Review:
    """Review a finished game for one seat. Raises RulesError with three players.

    Args:
        earlier: This seat's earlier games against the same opponent, oldest first. Give them, even
            if there are none, for an opponent who can learn, to find out whether a habit was read.
        table: A table solved to win under the game's rules, which makes every round exact.
    """
    views, table = views_of(game, seat), None if table is None else as_table(table)
    analysed = {view: analyse_view(view, table=table) for view in views[:-1]}
    rounds: list[RoundReview] = []
    for before, after in pairwise(views):
        last_chance = rounds[-1].chance if rounds else _EVEN
        rounds.append(_review_round(before, after, analysed[before], last_chance, table))
    read = None if earlier is None else reading(earlier, game, seat, analysed)
    if read is None:
        return Review(tuple(rounds))
    return Review(tuple(replace(e, read=e.number in read.rounds) for e in rounds), read.habit)


def _review_round(
    before: View, after: View, found: Analysis, last_chance: float, table: Table | None
) -> RoundReview:
    played = after.rounds[-1]
    mine, theirs = played.bids[before.seat], played.bids[1 - before.seat]
    faced = as_chance(found.value)

    # Every card of every optimal mix earns the full value against any optimal mix of the other
    # side. So a cost convicts a card, where its absence from the one mix found would not.
    cost = max(0.0, faced - as_chance(found.worth[mine]))
    against_mix = sum(share * found.payoffs[card][theirs] for card, share in found.strategy.items())
    gift = max(0.0, as_chance(against_mix) - faced)

    tossed = mine == theirs and played.winner is not None
    revealed = as_chance(found.payoffs[mine][theirs])
    chance = _chance_before_deal(after, table) if tossed or after.over else revealed
    if not tossed:
        revealed = chance
    verdict = _verdict(found, mine, cost)
    return RoundReview(
        number=len(after.rounds),
        deal=faced - last_chance,
        faced=faced,
        cost=cost,
        gift=gift,
        guess=revealed - (faced - cost + gift),
        toss=chance - revealed,
        chance=chance,
        verdict=verdict,
        mix=played_mix(found.strategy),
        exact=found.exact,
        hand=before.hand,
        their_hand=before.hands[1 - before.seat],
        later=before.later,
        lead=before.lead,
        reason="" if verdict == "sound" else reason_against(mine, before, found),
    )


def _verdict(found: Analysis, card: int, cost: float) -> Verdict:
    if found.exact:
        return "mistake" if cost >= _LEAST_MISTAKE else "sound"
    doubtful = cost >= _LEAST_DOUBT and _error_to_excuse(found, card) > _ESTIMATE_ERROR
    return "doubtful" if doubtful else "sound"


def _error_to_excuse(found: Analysis, card: int) -> float:
    """How wrong the payoffs must be for this card to be optimal after all.

    A small error can swing the opponent's mix, and a cost with it. So let them choose the mix that
    comes nearest to holding every other card down to the value and this one up to it.
    """
    excesses = [
        [(payoff - found.value) * (-1 if mine == card else 1) for payoff in row.values()]
        for mine, row in found.payoffs.items()
    ]
    return solve_game(excesses)[0]


def _chance_before_deal(view: View, table: Table | None) -> float:
    """The mean over the prizes that could have come next. There is no pot after a toss."""
    lead = view.lead
    if view.over:
        return as_chance((lead > 0) - (lead < 0))
    hands, prizes = (view.hand, view.hands[1 - view.seat]), {view.prize, *view.later}
    deals = (
        analyse(*hands, p, prizes - {p}, lead=lead, rules=view.rules, table=table) for p in prizes
    )
    return as_chance(fmean(found.value for found in deals))
