"""The vector rules of kernel/rollouts.h, held to the scalar ones."""

from bisect import bisect
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import accumulate, permutations

import pytest
from scipy.stats import chisquare

import gops
from gops.engine._rollouts import SIMPLE_BOTS, habit_card, sample_futures
from gops.kernel._kernel import kernels, use_kernel
from oracle import Oracle
from sample_games import FAMILY, random_game, whole_family

ANY_CARD = 24
HABITS = ANY_CARD + 1


@pytest.fixture(autouse=True)
def default_kernel_afterwards():
    yield
    use_kernel()


def on_every_kernel(work):
    """What `work` returns, which must not depend on the kernel."""
    results = []
    for name in kernels():
        use_kernel(name)
        results.append(work())
    assert all(result == results[0] for result in results)
    return results[0]


def unfinished_games(rules):
    """Their bids are open, as a rollout needs every hand."""
    rules = replace(rules, open_bids=True)
    for seed, (cards, rounds) in enumerate([(13, 0), (13, 5), (13, 9), (8, 3), (4, 1), (1, 0)]):
        if not (game := random_game(replace(rules, cards=cards), seed, rounds)).over:
            yield game


def first_futures(view, **settings):
    return sample_futures(view, gops.Rng(1), **settings)


def replay(past, future, check_bids=lambda game, bids: None):
    """Play a future by the oracle, and by a game, which refuses any illegal prize or bid."""
    prizes, bids, lots, leads = future
    game = gops.Game(past.rules, prizes=[*past.prizes[: len(past.rounds)], *prizes])
    oracle = Oracle(past.rules, game.prizes)
    for played in past.rounds:
        game.play(*played.bids, order=played.order)
        oracle.play(played.bids, played.order)
    assert game.view(0).prize == past.view(0).prize
    seats = range(past.rules.players)
    for laid, drawn in zip(bids, lots, strict=True):
        if not game.over:
            check_bids(game, laid)
            order = sorted(seats, key=drawn.__getitem__, reverse=True)
            game.play(*laid, order=order)
            oracle.play(laid, order)
    scores = oracle.scores
    assert oracle.over
    assert leads == [scores[seat] - max(scores[:seat] + scores[seat + 1 :]) for seat in seats]


@whole_family
def test_random_games_follow_the_rules(rules):
    for past in unfinished_games(rules):
        for future in on_every_kernel(partial(first_futures, past.view(0)))[::3]:
            replay(past, future)


@whole_family
def test_the_simple_bots_follow_the_rules_and_mirror_bids_as_itself(rules):
    mirror, number = gops.create_bot("mirror"), FAMILY.index(rules)
    bots = [SIMPLE_BOTS[(number + seat) % len(SIMPLE_BOTS)] for seat in range(rules.players)]

    def check_bids(game, bids):
        for seat, bot in enumerate(bots):
            assert bot != "mirror" or mirror.policy(game.view(seat)) == {bids[seat]: 1}

    for past in unfinished_games(rules):
        for future in on_every_kernel(partial(first_futures, past.view(0), bots=bots))[::7]:
            replay(past, future, check_bids)


@pytest.mark.parametrize("name", ["easy", "normal"])
@pytest.mark.parametrize(
    ("hand", "prize", "later", "pot"),
    [
        ([1, 3, 5, 6, 7, 8, 10, 13], 7, [1, 2, 4, 6, 8, 9, 13], 0),
        ([1, 4, 5, 9, 13], 8, [2, 3, 10, 11], 0),
        ([2, 3, 7, 12], 3, [1, 6, 13], 4),
        ([1, 2, 3], 12, [5, 6], 9),  # The stake is beyond the deck, and far from any card.
        ([11, 12, 13], 1, [5, 6], 0),
    ],
)
def test_a_simple_bot_bids_by_its_own_mix(name, hand, prize, later, pot):
    spent = [card for card in range(1, 14) if card not in hand]
    gone = [card for card in range(1, 14) if card not in (prize, pot, *later)]
    game = gops.Game(prizes=[*gone, *filter(None, [pot]), prize, *later])
    for index, card in enumerate(spent):  # Only the last round may be a tie, which leaves the pot.
        untied = len(spent) - bool(pot)
        game.play(card, spent[(index + 1) % untied] if index < untied else card)
    view, rng = game.view(0), gops.Rng(6)
    assert (view.hand, view.stake) == (tuple(hand), prize + pot)
    futures = [future for _ in range(100) for future in sample_futures(view, rng, [name, "mirror"])]
    counts, mix = Counter(bids[0][0] for _, bids, *_ in futures), gops.create_bot(name).policy(view)
    expected = [len(futures) * share for share in mix.values()]
    assert chisquare([counts[card] for card in mix], expected).pvalue > 0.001


def test_normals_quick_draw_is_the_one_from_its_mix():
    normal = gops.create_bot("normal")
    for seed in range(60):
        view = random_game(gops.Rules(), seed, seed % 13).view(1)
        mix, quick, plain = normal.policy(view), gops.Rng(seed), gops.Rng(seed)
        ends = list(accumulate(mix.values()))
        for _ in range(300):
            assert normal.bid(view, quick) == view.hand[bisect(ends, plain.random())]


def always(habit_for):
    """The chance of each habit, now and later, for small, big and deciding stakes."""
    return [
        [[float(habit == habit_for(index, kind)) for habit in range(HABITS)] for kind in range(3)]
        for index in range(2)
    ]


def check_habits(past, me, first_habit):
    def habit_for(index, kind):
        return (first_habit + 5 * min(index, 1) + 7 * kind) % HABITS

    def check_bids(game, bids):
        view, index = game.view(me), len(game.rounds) - len(past.rounds)
        second, best = sorted(view.scores)[-2:]
        deciding = best - second + view.stake > sum(view.later)
        habit = habit_for(index, 2 if deciding else 2 * view.stake > view.rules.cards + 1)
        if habit == ANY_CARD:
            return
        theirs = {s: habit_card(game.view(s), habit) for s in range(len(bids)) if s != me}
        topping = [card for card in view.hand if card > max(theirs.values())]
        mine = [*topping, view.hand[-1 if deciding else 0]][0] if index else view.hand[0]
        assert dict(enumerate(bids)) == theirs | {me: mine}

    futures = on_every_kernel(partial(first_futures, past.view(me), habits=always(habit_for)))
    for future in futures[first_habit::HABITS]:
        replay(past, future, check_bids)


@whole_family
def test_games_against_habits_follow_the_rules_and_the_habits(rules):
    games = list(unfinished_games(rules))
    for habit in range(HABITS):
        past = games[(habit + FAMILY.index(rules)) % len(games)]
        check_habits(past, habit % rules.players, habit)


def test_every_order_of_prizes_bids_and_lots_is_as_likely():
    rules, rng = gops.Rules(cards=4, players=3, ties="first"), gops.Rng(3)
    view = gops.Game(rules, prizes=[4, 1, 2, 3]).view(0)
    futures = [future for _ in range(100) for future in sample_futures(view, rng)]
    any_card = always(lambda index, kind: ANY_CARD)
    guessed = [future for _ in range(100) for future in sample_futures(view, rng, habits=any_card)]
    for cards, orders in [
        ((1, 2, 3), (prizes[1:] for prizes, *_ in futures)),
        ((0, 1, 2), (lots[2] for _, _, lots, _ in futures)),
        (view.hand, ([laid[2] for laid in bids] for _, bids, *_ in futures)),
        (view.hand, ([laid[1] for laid in bids] for _, bids, *_ in guessed)),
    ]:
        counts = Counter(map(tuple, orders))
        assert chisquare([counts[order] for order in permutations(cards)]).pvalue > 0.001


def test_each_of_six_seats_is_as_likely_to_be_the_first_to_lay():
    view, rng = gops.Game(gops.Rules(cards=1, players=6, ties="first")).view(0), gops.Rng(3)
    found = view.position().rollouts(60_000, rng)
    assert found.draws == 0
    assert chisquare(found.wins).pvalue > 0.001


def test_habits_are_drawn_by_their_odds():
    view, rng = gops.Game(prizes=[7, *range(1, 7), *range(8, 14)]).view(0), gops.Rng(5)
    draws = [3, 0, 10, 20, 1, 30, 7, 40, 16]  # Of 127, for the habits that go by rank.
    chances = [[draws + [0] * (HABITS - len(draws))] * 3] * 2
    bids = Counter(
        bids[0][1] for _ in range(200) for _, bids, *_ in sample_futures(view, rng, habits=chances)
    )
    expected = {habit_card(view, habit): count for habit, count in enumerate(draws) if count}
    assert bids.keys() == expected.keys()
    assert (
        chisquare(
            [*map(bids.get, expected)], [200 * 64 * n / 127 for n in expected.values()]
        ).pvalue
        > 0.001
    )


@whole_family
def test_hard_bids_alike_on_every_kernel(rules):
    hard, views = gops.bots.Hard(), [game.view(1) for game in unfinished_games(rules)]
    on_every_kernel(lambda: [hard.bid(view, gops.Rng(seed)) for view in views for seed in range(5)])
