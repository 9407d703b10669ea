"""The estimator, checked by adding up every way that a small game can go."""

import math
import zlib
from itertools import permutations, product

import pytest

import gops
from gops.arena.luck.evidence import Evidence, contradicts
from gops.arena.luck.games import TRUSTS, luck_in
from gops.arena.luck.values import Values, by_rank, mean, worths
from gops.solver import analyse_view

EASY, NORMAL = gops.create_bot("easy"), gops.create_bot("normal")
SMALL_GAMES = [
    gops.Rules(cards=3),
    gops.Rules(cards=3, ties="discard"),
    gops.Rules(cards=3, ties="first"),
    gops.Rules.preset("h2g2", cards=3),
]


def spiteful(view):
    """Depends on the history, and not on the position alone."""
    hand = view.hand[-2:] if view.rounds and view.rounds[0].bids[0] % 2 else view.hand
    return {card: card / sum(hand) for card in hand}


def every_game(rules, policies, rounds=13):
    """Each (chance, game, mixes) after at most this many rounds."""
    orders = [(0, 1), (1, 0)] if rules.ties == "first" else [None]

    def grow(chance, prizes, history, mixes):
        game = gops.Game(rules, seed=0, prizes=prizes)
        for bids, order in history:
            game.play(*bids, order=order)
        if game.over or len(history) == rounds:
            yield chance, game, mixes
            return
        now = [policy(game.view(seat)) for seat, policy in enumerate(policies)]
        if len(history) < rules.cards - 1:
            mixes = [known | {len(history): mix} for known, mix in zip(mixes, now, strict=True)]
        for first, second, order in product(*now, orders):
            share = now[0][first] * now[1][second] / len(orders)
            yield from grow(chance * share, prizes, [*history, ((first, second), order)], mixes)

    for prizes in permutations(range(1, rules.cards + 1)):
        yield from grow(1 / math.factorial(rules.cards), prizes, [], [{}, {}])


class Nonsense(Values):
    """Values with no bearing on the game."""

    def __init__(self):
        super().__init__("win")

    def matrix(self, position, seat=0):
        rng = gops.Rng(zlib.crc32(repr(position).encode()))
        return [[rng.random() for _ in position.hands[1]] for _ in position.hands[0]]


def moments(weighted):
    chances, values = map(list, zip(*weighted, strict=True))
    expected = mean(chances, values)
    return expected, mean(chances, [(value - expected) ** 2 for value in values])


@pytest.mark.parametrize("rules", SMALL_GAMES, ids=str)
@pytest.mark.parametrize("values", [Values("win"), Values("points"), Nonsense()])
@pytest.mark.parametrize("rounds", [1, 3], ids=["cut short", "whole"])
def test_luck_has_a_mean_of_zero(rules, values, rounds):
    games = every_game(rules, (EASY.policy, spiteful), rounds)
    found = [(chance, luck_in(game, mixes, values).luck) for chance, game, mixes in games]
    for trust in TRUSTS:
        expected, variance = moments((chance, luck[trust]) for chance, luck in found)
        assert expected == pytest.approx(0, abs=1e-12)
        assert variance > 1e-4 or not any(trust)


@pytest.mark.parametrize("liar", [0, 1])
def test_a_false_mix_biases_only_the_luck_that_trusts_it(liar):
    found = []
    for chance, game, mixes in every_game(SMALL_GAMES[0], (NORMAL.policy, NORMAL.policy)):
        told = {number: dict.fromkeys(mix, 1 / len(mix)) for number, mix in mixes[liar].items()}
        stated = [told if seat == liar else mixes[seat] for seat in range(2)]
        found.append((chance, luck_in(game, stated, Values("win")).luck))
    for trust in TRUSTS:
        bias, _ = moments((chance, luck[trust]) for chance, luck in found)
        assert abs(bias) > 0.01 if trust[liar] else bias == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("rules", SMALL_GAMES, ids=str)
def test_between_perfect_players_every_result_is_all_luck(rules):
    def optimal(view):
        return {card: share for card, share in analyse_view(view).strategy.items() if share}

    results = set()
    for _, game, mixes in every_game(rules, (optimal, optimal)):
        result = {0: 1, 1: -1, None: 0}[game.winner]
        assert luck_in(game, mixes, Values("win")).luck[True, True] == pytest.approx(
            result, abs=1e-5
        )
        results.add(result)
    assert results >= {1, -1} or results == {0}


@pytest.mark.parametrize("bet", [-3, -0.5, 0.1, 1, 3])
@pytest.mark.parametrize(
    "chances", [[0.25] * 4, [0.97, 0.01, 0.01, 0.01], [0.5, 0, 1e-9, 0.5 - 1e-9]]
)
def test_no_bet_against_an_honest_mix_expects_to_gain(bet, chances):
    """What the bound on false alarms rests on."""
    position, wealth = gops.Game(gops.Rules(cards=4), seed=1).view(0).position(), []
    for bid in range(1, 5):
        evidence = Evidence()
        evidence.add(position, 0, bid, chances, [0.3, -1.0, 1.0, 0.0])
        wealth.append(
            [math.exp(bet * drift - bet**2 * spread / 2) for drift, spread in evidence.sums]
        )
    assert max(mean(chances, list(trait)) for trait in zip(*wealth, strict=True)) <= 1 + 1e-12


def evidence_against(bid, stated, bids=1500):
    evidence, values, rng = Evidence(), Values("win"), gops.Rng(1)
    for seed in range(bids):
        view = gops.Game(gops.Rules(cards=4), seed=seed).view(0)
        worth = worths(values.matrix(view.position()), [0.25] * 4)
        chances = by_rank(stated(view), view.hand)
        evidence.add(view.position(), 0, bid(view, rng), chances, worth)
    return evidence.sums


BIASES = {
    "high": lambda view, rng: view.hand[-1],
    "middling": lambda view, rng: rng.choice(view.hand[1:3]),
    "to the prize": lambda view, rng: view.prize,
    "against the prize": lambda view, rng: 5 - view.prize,
}


@pytest.mark.parametrize("bias", BIASES)
def test_a_bias_in_one_bid_of_five_is_noticed(bias):
    def bid(view, rng):
        return BIASES[bias](view, rng) if rng.random() < 0.2 else EASY.bid(view, rng)

    assert contradicts(evidence_against(bid, EASY.policy))


def test_honest_bids_are_no_evidence():
    assert not contradicts(evidence_against(EASY.bid, EASY.policy))
    assert not contradicts(Evidence().sums)
