import math
from collections import Counter
from dataclasses import replace
from itertools import product
from statistics import fmean, stdev

import pytest

import gops
from sample_games import random_game, whole_family

COUNT = 40_000


def endings(game, bots):
    """The exact chance of each final score, from the bots' own mixes and whole games."""
    if game.over:
        return {game.scores: 1.0}
    chances, shown = Counter(), game.prizes[: len(game.rounds) + 1]
    later, seats = game.view(0).later, range(game.rules.players)
    deals = [(*shown, *later[turn:], *later[:turn]) for turn in range(len(later))]
    if not later or game.rules.fixed_prizes:
        deals = [game.prizes]
    mixes = [bot.policy(game.view(seat)) for seat, bot in enumerate(bots)]
    for bids in product(*mixes):
        # Each of the highest bids is as likely to be laid first.
        highest = [seat for seat in seats if bids[seat] == max(bids)]
        orders = [(first, *(seat for seat in seats if seat != first)) for first in highest]
        futures = list(product(deals, orders if game.rules.ties == "first" else [None]))
        chance = math.prod(mix[bid] for mix, bid in zip(mixes, bids, strict=True)) / len(futures)
        for deal, order in futures:
            child = gops.Game(game.rules, seed=0, prizes=deal)
            for played in game.rounds:
                child.play(*played.bids, order=played.order)
            child.play(*bids, order=order)
            for scores, share in endings(child, bots).items():
                chances[scores] += chance * share
    return chances


def assert_mean_fits(measured, chances, figure):
    mean = sum(chance * figure(scores) for scores, chance in chances.items())
    variance = sum(chance * (figure(scores) - mean) ** 2 for scores, chance in chances.items())
    assert measured == pytest.approx(mean, abs=4 * math.sqrt(variance / COUNT) + 1e-9)


@whole_family
@pytest.mark.parametrize(
    "names", [("random",) * 3, ("normal", "random", "easy"), ("easy", "mirror", "normal")]
)
def test_rollouts_end_as_the_bots_games_do(rules, names):
    cards, rounds = (5, 2) if rules.players <= 3 else (7, 5)  # Few enough endings to list.
    rules, names = replace(rules, cards=cards, open_bids=True), (names * 2)[: rules.players]
    games = (random_game(rules, seed, rounds) for seed in range(4, 1000))
    game = next(game for game in games if not game.over)
    chances = endings(game, list(map(gops.create_bot, names)))
    found = game.view(0).position().rollouts(COUNT, gops.Rng(1), bots=names)
    assert sum(found.wins) + found.draws == COUNT
    assert len(found.wins) == rules.players
    for seat, wins in enumerate(found.wins):
        assert_mean_fits(wins / COUNT, chances, lambda s, seat=seat: s[seat] > sorted(s)[-2])
    assert_mean_fits(found.margin, chances, lambda scores: scores[0] - max(scores[1:]))


@pytest.mark.parametrize("bots", ["random", "mirror", "easy", "normal"])
@pytest.mark.parametrize("count", [1, 63, 65, 70_000])
def test_a_settled_game_is_counted_exactly(bots, count):
    position = gops.Position([[1, 2], [3, 4]], 5, [6], pot=2, scores=[10, 0])
    end = position.after(1, 3).after(2, 4)
    for settled in (position, end):
        assert settled.rollouts(count, gops.Rng(1), bots=bots) == gops.Rollouts((0, count), 0, -3)


@pytest.mark.parametrize("bots", ["easy", "normal"])
def test_whole_games_end_alike_one_by_one_and_side_by_side(bots):
    """A few games are played by the bots' own code, and many in the vector kernel."""
    position, rng = gops.Game(seed=1).view(0).position(), gops.Rng(2)
    few = [position.rollouts(5, rng, bots=[bots, "mirror"]) for _ in range(COUNT // 5)]
    many = position.rollouts(20 * COUNT, rng, bots=[bots, "mirror"])
    margins = [found.margin for found in few]
    assert many.margin == pytest.approx(
        fmean(margins), abs=4 * stdev(margins) / math.sqrt(len(few))
    )
    wins = sum(found.wins[0] for found in few) / COUNT
    assert many.wins[0] / (20 * COUNT) == pytest.approx(wins, abs=2 / math.sqrt(COUNT))


def test_two_mirrors_tie_every_round():
    position = gops.Game(seed=1).view(0).position()
    assert position.rollouts(10, gops.Rng(1), bots="mirror") == gops.Rollouts((0, 0), 10, 0)


@pytest.mark.parametrize("bots", ["random", "easy"])
def test_a_seed_repeats_them_and_the_generator_moves_on(bots):
    position, rng = gops.Game(seed=1).view(0).position(), gops.Rng(1)
    first, second = (position.rollouts(1000, rng, bots=bots) for _ in range(2))
    assert second != first == position.rollouts(1000, gops.Rng(1), bots=bots)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"count": 0}, "count must be"),
        ({"count": 10**9 + 1}, "count must be"),
        ({"rng": None}, "must be a gops.Rng"),
        ({"bots": "hard"}, "by random, mirror, easy, normal, not 'hard'"),
        ({"bots": ["easy"]}, "one name or 2"),
    ],
)
def test_wrong_arguments_are_named(change, cause):
    with pytest.raises(gops.ArgumentError, match=cause):
        gops.Game().view(0).position().rollouts(**{"count": 1, "rng": gops.Rng(1)} | change)
