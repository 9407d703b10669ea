"""From the sums of luck to a score without it, its interval, and whose mixes can be believed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

from gops.arena.luck.evidence import STRAYED, contradicts
from gops.arena.luck.games import TRUSTS, Trust
from gops.arena.luck.sums import FIRST_LUCK, ONE, RESULT, LuckSums, Products
from gops.arena.statistics import scores
from gops.arena.statistics.scores import Interval
from gops.arena.statistics.tally import FIRST_PAIR, GAMES, UNITS, Tally, add_counts
from gops.engine.notebook import html_table

# No test can catch a policy that is false by too little, so this share of the variance that an
# outside bot's policy takes out is put back in the interval.
ALWAYS_DOUBTED: Final = 0.25


@dataclass(frozen=True, repr=False)
class Adjusted:
    """A score with its luck taken out. It has the same mean as the score, and less spread.

    Attributes:
        interval: At 95%. `elo` and `elo_interval` are the same figures on the Elo scale.
        gain: How many times more games the plain score would need, to be as precise.
        mixes: For each bot, whether the luck of its own draws was taken out, besides the deal's.
        contradictions: For each bot, how its bids went against its policy, or None.
    """

    score: float
    interval: Interval
    elo: float
    elo_interval: Interval
    gain: float
    mixes: tuple[bool, ...]
    contradictions: tuple[str | None, ...]

    def __repr__(self) -> str:
        low, high = self.interval
        caught = ", a policy was false" if any(self.contradictions) else ""
        return (
            f"<Adjusted {self.score:.1%} ({low:.1%} to {high:.1%}), gain {self.gain:.1f}{caught}>"
        )

    def _repr_html_(self) -> str:
        (low, high), (least, most) = self.interval, self.elo_interval
        rows = [
            ("Score", f"{self.score:.1%}", f"{low:.1%} to {high:.1%}"),
            ("Elo", f"{self.elo:+z.0f}", f"{least:+z.0f} to {most:+z.0f}"),
            *(("False policy", how, "") for how in self.contradictions if how),
        ]
        caption = f"Without the luck: as precise as {self.gain:.1f} times as many plain games"
        return html_table(caption, ("", "Estimate", "95% interval"), rows)


def from_other_side(adjusted: Adjusted) -> Adjusted:
    (low, high), (least, most) = adjusted.interval, adjusted.elo_interval
    return Adjusted(
        score=1 - adjusted.score,
        interval=(1 - high, 1 - low),
        elo=-adjusted.elo,
        elo_interval=(-most, -least),
        gain=adjusted.gain,
        mixes=adjusted.mixes[::-1],
        contradictions=adjusted.contradictions[::-1],
    )


@dataclass(frozen=True)
class AdjustedTally(Tally):
    """A pair's half points less their luck, in the form that ratings are made from.

    Attributes:
        allowance: What is added to the variance of their mean, for what the games may not show.
        gain, mixes, caught: Those of `Adjusted`, where the last is `contradictions`.
    """

    allowance: float = 0.0
    gain: float = 1.0
    mixes: tuple[bool, ...] = ()
    caught: tuple[str | None, ...] = ()

    @property
    def trials(self) -> float:
        """As many as a plain run of this precision would have, but no more than there are games."""
        return min(self.units * max(self.gain, 1), self.games)

    def covariance(self, term: int, other: int) -> float:
        allowance = self.allowance if term == other == FIRST_PAIR else 0
        return super().covariance(term, other) + allowance

    def summary(self) -> Adjusted:
        low, high = self._interval()
        return Adjusted(
            score=scores.score_of(self),
            interval=(low, high),
            elo=scores.elo_estimate(self),
            elo_interval=(scores.elo_of(low), scores.elo_of(high)),
            gain=self.gain,
            mixes=self.mixes,
            contradictions=self.caught,
        )

    def _interval(self) -> Interval:
        score = scores.score_of(self)
        ends = list(scores.allow_for_unseen(score, 0, 1, self.trials))
        if self.units > 1:
            variance = self.covariance(FIRST_PAIR, FIRST_PAIR) / 4
            # Unlike a plain score, this can lie nearer to 0 or 1 than its spread would allow.
            tosses = max(score * (1 - score) / variance, self.units)
            quantile = scores.t_quantile(self.units - 1)
            reach = quantile * math.sqrt(variance)
            ends += [*scores.wilson(score, quantile**2 / tosses), score - reach, score + reach]
        return max(min(ends), 0.0), min(max(ends), 1.0)


def adjusted_tallies(
    builtin: Sequence[bool], played: Sequence[tuple[Sequence[int], Tally]]
) -> list[AdjustedTally]:
    """A tally for each pair of bots. A bot that is caught in any pairing is believed in none."""
    caught = {
        bot: _contradiction([(tally, pair.index(bot)) for pair, tally in played if bot in pair])
        for bot, known in enumerate(builtin)
        if not known
    }
    return [
        _adjusted(LuckSums(*tally.luck), (builtin[a], builtin[b]), (caught.get(a), caught.get(b)))
        for (a, b), tally in played
    ]


def _contradiction(places: list[tuple[Tally, int]]) -> str | None:
    totals: list[list[int]] = []
    for tally, player in places:
        if tally.contradictions[player]:
            return tally.contradictions[player]
        totals = add_counts(totals, LuckSums(*tally.luck).evidence[player])
    if contradicts((drift / ONE, spread / ONE) for drift, spread in totals):
        return STRAYED
    return None


def _adjusted(sums: LuckSums, builtin: Trust, caught: tuple[str | None, ...]) -> AdjustedTally:
    first, second = (bool(sums.mixes[player]) and not caught[player] for player in range(2))
    luck = FIRST_LUCK + TRUSTS.index((first, second))
    # Each half's weight is fitted to the other half, and so is independent of the luck it weighs.
    weights = [_weight(half, luck) for half in reversed(sums.by_game)]
    plain = _combined(sums, [{RESULT: 1.0}] * 2)
    recipes = [{RESULT: 1.0, luck: -weight} for weight in weights]
    # Adjusted results are skewed by rare blunders, so allow for one more game at an extreme.
    allowance = rare = (2 / plain.games) ** 2

    for sure, trust in zip(builtin, ((False, second), (first, False)), strict=True):
        if not sure and (without := FIRST_LUCK + TRUSTS.index(trust)) != luck:
            own_draws = _combined(sums, [{luck: weight, without: -weight} for weight in weights])
            doubt = _doubt(own_draws)
            for recipe, weight in zip(recipes, weights, strict=True):
                recipe[luck] += doubt * weight
                recipe[without] = -doubt * weight
            allowance += ALWAYS_DOUBTED * _variance(own_draws)

    adjusted = _combined(sums, recipes)
    gain = (_variance(plain) + rare) / (_variance(adjusted) + allowance) if plain.units > 1 else 1.0
    totals = adjusted.products[UNITS]
    totals[FIRST_PAIR] = max(0, min(totals[FIRST_PAIR], 2 * plain.games))
    return AdjustedTally(
        adjusted.products,
        allowance=allowance,
        gain=gain,
        mixes=(first, second),
        caught=caught,
    )


def _weight(by_game: Products, luck: int) -> float:
    """How much of the luck shows in the results. Weak bots squander some, so it may be under 1."""
    games = Tally(by_game)
    variance = games.covariance(luck, luck)
    return max(0.0, min(games.covariance(RESULT, luck) / variance, 1.0)) if variance else 1.0


def _doubt(own_draws: Tally) -> float:
    """The share of this luck to leave in, as it may be the bias of a policy that is a little false.

    It nears 1 as the luck outgrows its standard error, so any bias that is left is a small one.
    """
    square = own_draws.mean(FIRST_PAIR) ** 2
    return square / (square + _variance(own_draws)) if square else 0.0


def _combined(sums: LuckSums, recipes: Sequence[dict[int, float]]) -> Tally:
    """A tally whose half points are, in each half of the units, a weighted sum of the terms."""
    total = Tally()
    for products, recipe in zip(sums.by_unit, recipes, strict=True):
        half_points = {term: 2 * weight / ONE for term, weight in recipe.items()}
        terms: list[dict[int, Any]] = [{UNITS: 1}, {GAMES: 1}, {}, half_points]  # No margin.
        total += Tally([[_product(products, row, column) for column in terms] for row in terms])
    return total


def _product(products: Products, first: dict[int, Any], second: dict[int, Any]) -> Any:
    return sum(
        weight * other_weight * products[term][other]
        for term, weight in first.items()
        for other, other_weight in second.items()
    )


def _variance(tally: Tally) -> float:
    return max(tally.covariance(FIRST_PAIR, FIRST_PAIR), 0.0)
