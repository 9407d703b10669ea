from dataclasses import replace
from statistics import fmean

import pytest
from scipy.optimize import linprog

import gops
from gops import coach, solver
from gops.engine.rules import TIE_RULES
from gops.solver.analysis import Analyst
from sample_games import random_game

RULE_SETS = [
    *(gops.Rules(cards, ties=ties) for cards in (1, 2, 5, 13) for ties in TIE_RULES),
    gops.Rules.preset("h2g2"),
    gops.Rules(6, first_to_target=True),
]


def game_of(prizes, bids, order=None, **rules):
    game = gops.Game(gops.Rules(len(prizes), **rules), prizes=prizes)
    for pair in bids:
        game.play(*pair, order=order)
    return game


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_parts_add_up_to_the_result_and_mirror_between_the_seats(rules):
    for seed in range(1 if rules.cards == 13 else 10):
        game = random_game(rules, seed)
        mine, theirs = (coach.review(game, seat).rounds for seat in (0, 1))
        chance = 0.5
        for entry, other in zip(mine, theirs, strict=True):
            chance += entry.deal - entry.cost + entry.gift + entry.guess + entry.toss
            assert entry.chance == pytest.approx(chance)
            assert entry.cost >= 0 <= entry.gift
            assert entry.chance == pytest.approx(1 - other.chance, abs=1e-4)
        assert mine[-1].chance == {0: 1, 1: 0, None: 0.5}[game.winner]


def test_the_deal_averages_zero_over_the_prizes_that_could_come():
    """After a toss too, which would otherwise be booked as luck of the deal."""
    for ties in TIE_RULES:
        deals = []
        for later in ([1, 2, 4, 5], [2, 1, 4, 5], [4, 1, 2, 5], [5, 1, 2, 4]):
            bids = [(3, 3), (1, 5), (2, 1), (4, 2), (5, 4)]
            deals.append(coach.review(game_of([3, *later], bids, (0, 1), ties=ties)).rounds[1].deal)
        assert fmean(deals) == pytest.approx(0, abs=1e-5)
        assert ties != "first" or max(deals) > 1e-3


def test_a_cost_ignores_their_card_and_the_guess_averages_zero_over_their_best_mix():
    rules, prizes = gops.Rules(5), [2, 5, 1, 4, 3]
    mix = coach.hint(gops.Game(rules, prizes=prizes).view(1)).mix
    firsts = {}
    for card in range(1, 6):
        rest = [other for other in range(1, 6) if other != card]
        game = game_of(prizes, [(5, card), *zip(range(1, 5), rest, strict=True)])
        firsts[card] = coach.review(game).rounds[0]
    assert len({entry.cost for entry in firsts.values()}) == 1
    assert firsts[1].verdict == "mistake"
    assert firsts[5].gift == pytest.approx(firsts[5].cost, abs=1e-5)
    assert len({firsts[card].guess for card in mix}) > 1
    assert abs(sum(share * firsts[card].guess for card, share in mix.items())) < 1e-5


@pytest.mark.parametrize(("order", "toss"), [((0, 1), 0.5), ((1, 0), -0.5)])
def test_a_match_settled_by_laying_first_is_all_toss(order, toss):
    (entry,) = coach.review(game_of([1], [(1, 1)], order, ties="first")).rounds
    assert (entry.deal, entry.cost, entry.gift, entry.guess, entry.toss) == (0, 0, 0, 0, toss)


def most_in_any_optimal_mix(found, card):
    rows = [list(row.values()) for row in found.payoffs.values()]
    best = linprog(
        [-(mine == card) for mine in found.payoffs],
        A_ub=[[-payoff for payoff in column] for column in zip(*rows, strict=True)],
        b_ub=[1e-9 - found.value] * len(rows),
        A_eq=[[1] * len(rows)],
        b_eq=[1],
    )
    return -best.fun


def test_no_card_of_any_optimal_mix_is_a_mistake():
    mistakes = spared = 0
    for seed in range(240):
        game = random_game(gops.Rules(3 + seed % 4, ties=TIE_RULES[seed % 3]), seed)
        for position, entry in zip(game.positions(), coach.review(game).rounds, strict=False):
            card = game.rounds[entry.number - 1].bids[0]
            if card not in entry.mix:
                optimal = most_in_any_optimal_mix(solver.analyse_position(position), card) > 1e-4
                assert not (optimal and entry.verdict != "sound")
                spared += optimal
                mistakes += entry.verdict == "mistake"
            else:
                assert entry.verdict == "sound"
    assert spared
    assert mistakes


def test_an_estimate_is_never_more_than_doubtful_and_the_worst_come_first():
    prizes = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    game = game_of(prizes, zip(prizes[::-1], prizes, strict=True), ties="discard")
    review = coach.review(game)
    assert (review.rounds[0].exact, review.rounds[0].verdict) == (False, "doubtful")
    assert review.worst[0] == review.rounds[0]

    entries = [replace(review.rounds[0], number=n, cost=n % 4 / 10) for n in range(1, 6)]
    assert [entry.number for entry in coach.Review(tuple(entries)).worst] == [3, 2, 1]


@pytest.mark.parametrize(("edge", "verdict"), [(0.004, "sound"), (0.1, "doubtful")])
def test_a_cost_that_hangs_on_a_tiny_error_is_excused(monkeypatch, edge, verdict):
    """Their first card is best by `edge`. Were it their second, my 2 would be the best bid."""
    payoffs = {1: {1: 0.0, 2: edge}, 2: {1: -0.5, 2: 0.0}}
    found = solver.Analysis(0, {1: 1, 2: 0}, {1: 1, 2: 0}, {1: 0, 2: -0.5}, payoffs, exact=False)
    real = Analyst.analyse
    monkeypatch.setattr(
        Analyst,
        "analyse",
        lambda self, position, *more: found if position.later else real(self, position, *more),
    )
    first = coach.review(game_of([1, 2], [(2, 1), (1, 2)])).rounds[0]
    assert (first.cost, first.verdict) == (0.25, verdict)


def test_a_hint_is_the_solved_mix_and_knows_nothing_of_the_deal():
    games = [game_of(prizes, [(2, 1)]) for prizes in ([3, 5, 1, 2, 4], [3, 5, 4, 2, 1])]
    hint, found = coach.hint(games[0].view(0)), solver.analyse_view(games[0].view(0))
    assert hint == coach.hint(games[1].view(0))
    assert hint.exact
    assert hint.chance == pytest.approx((1 + found.value) / 2, abs=1e-5)
    assert hint.mix == {card: share for card, share in found.strategy.items() if share > 1e-6}
    assert list(hint.mix.values()) == sorted(hint.mix.values(), reverse=True)


def test_what_cannot_be_coached_is_refused():
    three = gops.Rules(3, players=3)
    with pytest.raises(gops.RulesError, match="3 players"):
        coach.review(random_game(three, 1), seat=2)
    with pytest.raises(gops.RulesError, match="3 players"):
        coach.hint(gops.Game(three).view(0))
    with pytest.raises(gops.PositionError, match="not finished"):
        coach.review(gops.Game())
