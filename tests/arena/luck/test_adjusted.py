"""Adjusted matches and tournaments. benchmarks/test_adjusted.py has the long simulations."""

import json
import math
from dataclasses import asdict, replace
from functools import partial
from statistics import fmean, stdev
from xml.etree import ElementTree

import pytest

import gops
from gops.arena import Interrupted, match, tournament
from sample_bots import AnyCard, Faulty, Fibber, Highest, Moody

SMALL = {"rules": gops.Rules(cards=4), "jobs": 1, "isolate": False}


class Silent(Fibber):
    policy = None


def adjusted(bot, opponent="easy", **settings):
    settings = SMALL | {"games": 100, "seed": 1} | settings
    return match(bot, opponent, adjust=True, **settings).adjusted


def width(interval):
    return interval[1] - interval[0]


@pytest.mark.parametrize("bots", [("hard", "crazy"), (AnyCard, Moody)])
def test_the_games_are_those_of_a_plain_match(bots):
    plain = match(*bots, games=30, seed=1, **SMALL)
    assert plain.adjusted is None
    assert replace(match(*bots, games=30, seed=1, adjust=True, **SMALL), adjusted=None) == plain


@pytest.mark.parametrize("bot", ["random", Moody])
def test_it_has_the_mean_of_the_score_and_less_spread(bot):
    truth = match(bot, "easy", games=20_000, seed=99, **SMALL)
    found = [
        match(bot, "easy", games=40, visit=4, seed=seed, adjust=True, **SMALL) for seed in range(40)
    ]
    scores = [result.adjusted.score for result in found]
    error = math.hypot(stdev(scores) / math.sqrt(len(scores)), width(truth.interval) / 4)
    assert abs(fmean(scores) - truth.score) < 3 * error
    assert stdev(scores) < 0.9 * stdev(result.score for result in found)
    intervals = [result.adjusted.interval for result in found]
    assert sum(low <= truth.score <= high for low, high in intervals) >= 35


def test_perfect_players_score_exactly_a_half():
    found = adjusted("perfect", "perfect", games=200)
    assert found.score == pytest.approx(0.5, abs=1e-5)
    assert found.gain > 10
    assert 0 < width(found.interval) < 0.03


def test_the_gain_is_the_saving_in_games():
    result = match("random", "easy", games=600, seed=1, adjust=True, **SMALL)
    narrowing = (width(result.interval) / width(result.adjusted.interval)) ** 2
    assert result.adjusted.gain == pytest.approx(narrowing, rel=0.05)
    assert narrowing > 2


@pytest.mark.parametrize(
    ("bot", "opponent", "mixes"),
    [("hard", AnyCard, (True, True)), (Moody, "easy", (False, True)), (Moody, Moody, (False,) * 2)],
)
def test_whose_draws_are_taken_out(bot, opponent, mixes):
    found = adjusted(bot, opponent, games=20)
    assert (found.mixes, found.contradictions) == (mixes, (None, None))


def test_a_false_policy_gets_what_no_policy_would():
    caught, silent = adjusted(Fibber), adjusted(Silent)
    assert "strayed from its policy" in caught.contradictions[0]
    assert replace(caught, contradictions=(None, None)) == silent
    assert adjusted("easy", Fibber).mixes == (True, False)


def test_an_outside_policy_helps_but_less_than_a_built_in_one():
    bots = partial(Silent, share=0), AnyCard, "random"
    gains = [adjusted(bot, games=400, visit=1).gain for bot in bots]
    assert gains == sorted(set(gains))


def test_a_false_policy_that_is_not_caught_moves_the_score_little(monkeypatch):
    monkeypatch.setattr("gops.arena.luck.adjusted.contradicts", lambda sums: False)
    missed, silent = (adjusted(bot, games=400) for bot in (Fibber, Silent))
    assert missed.mixes == (True, True)
    assert abs(missed.score - silent.score) < width(silent.interval) / 4
    assert width(missed.interval) > 0.9 * width(silent.interval)


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        (lambda view: {view.hand[0]: 1}, "no chance to its bid of 4 in round 1"),
        (lambda view: {view.hand[-1]: 0.5}, "{4: 0.5}, which is no mix"),
        (lambda view: {view.hand[-1]: math.nan}, "no mix"),
        (lambda view: [1], "no mix"),
    ],
)
def test_one_impossible_bid_is_enough(policy, cause):
    found = adjusted(type("Bot", (Highest,), {"policy": staticmethod(policy)}), games=1)
    assert cause in found.contradictions[0]
    assert found.mixes == (False, True)


def test_an_inherited_policy_is_not_held_against_a_bot():
    class Lowest(type(gops.create_bot("easy"))):
        def bid(self, view, rng):
            return view.hand[0]

    found = adjusted(Lowest)
    assert (found.mixes, found.contradictions) == ((False, True), (None, None))


@pytest.mark.parametrize("games", [1, 2, 11])
@pytest.mark.parametrize(
    "rules", [gops.Rules(cards=1), gops.Rules(cards=2), gops.Rules.preset("h2g2")], ids=str
)
def test_few_games_claim_little(games, rules):
    found = adjusted(AnyCard, "normal", games=games, rules=rules)
    low, high = found.interval
    assert 0 <= low <= found.score <= high <= 1
    assert high - low > 0.2
    json.dumps(asdict(found), allow_nan=False)


def test_a_forfeit_counts_as_a_loss():
    always = adjusted(partial(Faulty, "raise", 1), "mirror", forfeit=True)
    assert always.score == pytest.approx(0, abs=0.01)
    assert adjusted("mirror", partial(Faulty, "raise", 1), forfeit=True).score > 0.99


def test_processes_and_cores_change_nothing(spec):
    bots = spec("Fibber:share=0.05"), "hard"
    assert adjusted(*bots, jobs=2, isolate=True) == adjusted(*bots)


def test_the_sequential_test_ends_sooner():
    play = partial(match, "perfect", "perfect", sprt=(0, 10), **SMALL)
    plain, sooner = ([play(seed=s, adjust=adjust) for s in range(3)] for adjust in (False, True))
    assert [result.sprt.verdict for result in sooner] == ["H0"] * 3
    assert 3 * sum(result.games for result in sooner) < sum(result.games for result in plain)


def test_a_tournament_is_rated_without_the_luck():
    bots = {"a": "perfect", "b": "perfect", "c": "perfect"}
    plain, result = (
        tournament(bots, games=100, seed=1, adjust=adjust, **SMALL) for adjust in (False, True)
    )
    assert max(abs(standing.elo) for standing in plain.standings) > 5
    for standing in result.standings:
        assert (standing.elo, standing.score) == pytest.approx((0, 0.5), abs=0.01)
        assert width(standing.elo_interval) < width(plain.standings[0].elo_interval) / 2
    assert result.cross_table()[0][1:] == pytest.approx([0.5, 0.5], abs=1e-5)
    assert [replace(pairing, adjusted=None) for pairing in result.pairings] == [*plain.pairings]


def test_a_bot_caught_in_one_pairing_is_believed_in_none():
    class Fickle(AnyCard):
        """Honest, unless the other side has always bid the prize."""

        def policy(self, view):
            copied = [played.bids[1 - view.seat] == played.prize for played in view.rounds]
            return {} if len(copied) == 5 and all(copied) else super().policy(view)

    settings = SMALL | {"rules": gops.Rules(cards=7), "games": 4, "seed": 1, "adjust": True}
    assert match(Fickle, "random", **settings).adjusted.mixes == (True, True)
    result = tournament([Fickle, "random", "mirror"], **settings)
    for pairing in result.pairings:
        believed = pairing.bot != "Fickle", pairing.opponent != "Fickle"
        assert pairing.adjusted.mixes == believed
    scores = {(p.bot, p.opponent): p.adjusted.score for p in result.pairings}
    assert all(score + scores[b, a] == pytest.approx(1) for (a, b), score in scores.items())


def test_three_players_are_refused():
    with pytest.raises(gops.RulesError, match="two players"):
        tournament(["easy", "normal", "random"], rules=gops.Rules(players=3), adjust=True)


def test_a_resumed_run_equals_an_unbroken_one(tmp_path):
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    play = partial(match, Fibber, "easy", games=95, seed=1, adjust=True, **SMALL)
    with pytest.raises(Interrupted) as stopped:
        play(checkpoint=tmp_path / "run", progress=stop)
    so_far = stopped.value.result
    assert so_far.adjusted == play(games=so_far.games).adjusted
    assert play(checkpoint=tmp_path / "run") == play()


@pytest.mark.parametrize("first", [False, True])
def test_a_checkpoint_is_adjusted_throughout_or_not_at_all(first, tmp_path):
    play = partial(match, "easy", "random", games=10, checkpoint=tmp_path / "run", **SMALL)
    play(adjust=first)
    with pytest.raises(gops.CheckpointError, match="adjust"):
        play(adjust=not first)


def test_in_a_notebook():
    found = adjusted(type("Bot", (Highest,), {"policy": lambda self, view: "<b>"}))
    assert f"{found.score:.1%}" in repr(found)
    assert len(repr(found)) < 80
    shown = "".join(ElementTree.fromstring(found._repr_html_()).itertext())
    assert f"{found.score:.1%}" in shown
    assert "'<b>', which is no mix" in shown
