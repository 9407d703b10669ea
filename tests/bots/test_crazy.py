import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product

import pytest

import gops
from gops.bots import Crazy
from gops.solver import analyse_view, solve
from minimax import guarantee
from sampling import sample_views


def play(bot, opponent, rules, seed, watch=None):
    """One match with `bot` in seat 0, which then learns from it."""
    game, rng = gops.Game(rules, seed=seed), gops.Rng(seed)
    while not game.over:
        if watch:
            watch(game.view(0))
        others = (opponent.bid(game.view(seat), rng) for seat in range(1, rules.players))
        game.play(bot.bid(game.view(0), rng), *others)
    bot.finish(game.view(0))
    return game


def taught(rules, matches=4):
    bot = Crazy()
    return bot, [play(bot, gops.create_bot("mirror"), rules, seed) for seed in range(matches)]


@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_the_last_four_bids_are_optimal_whatever_it_has_learned(ties):
    rules = gops.Rules(cards=8, ties=ties)
    bot, _ = taught(rules)
    for view in sample_views(rules, [1, 2, 3, 4, 4, 4], 120, seed=1):
        exact = analyse_view(view)
        assert guarantee(bot.policy(view), exact.payoffs) >= exact.value - 1e-6


def test_a_forced_win_is_never_risked():
    rules = gops.Rules(cards=9)
    bot, forced = Crazy(exploit=10), 0
    for seed in range(4):
        play(bot, gops.create_bot("mirror"), rules, seed)
    for view in sample_views(rules, [5, 6], 150, seed=2):
        exact = analyse_view(view)
        if exact.value == 1 and guarantee(dict.fromkeys(view.hand, 1), exact.payoffs) < len(
            view.hand
        ):
            forced += 1
            assert all(min(exact.payoffs[card].values()) == 1 for card in bot.policy(view))
    assert forced >= 5


def test_it_remembers_a_habit_across_matches():
    bot, _ = taught(gops.Rules())
    view = gops.Game(prizes=[7, *range(1, 7), *range(8, 14)]).view(0)
    assert bot.policy(view)[8] > 0.9
    assert Crazy().policy(view).get(8, 0) < 0.5


def test_exploit_0_learns_nothing():
    bot, view = gops.create_bot("crazy:exploit=0"), gops.Game(seed=5).view(0)
    before = bot.policy(view)
    play(bot, gops.create_bot("mirror"), gops.Rules(), 1)
    assert bot.policy(view) == before
    assert bot.positional
    assert not Crazy().positional


def test_no_opponent_takes_more_than_the_bank():
    """Six cards are all exact, so a punisher's gains can be added up without noise."""
    rules = gops.Rules(cards=6)
    bot, _ = taught(rules, matches=10)
    losses = []

    class Punisher:
        def watch(self, view):
            exact, mix = analyse_view(view), bot.policy(view)
            gets = {b: sum(p * exact.payoffs[a][b] for a, p in mix.items()) for b in view.hands[1]}
            self.reply = min(gets, key=gets.get)
            losses.append(exact.value - gets[self.reply])

        def bid(self, view, rng):
            return self.reply

    punisher = Punisher()
    for seed in range(20):
        play(bot, punisher, rules, seed, punisher.watch)
    assert 0.01 < sum(losses) <= 0.4 + 1e-4


@pytest.mark.parametrize("players", [2, 3])
def test_replaying_finished_matches_rebuilds_the_same_bot(players):
    rules = gops.Rules(cards=9, players=players)
    bot, games = taught(rules)
    rebuilt = Crazy()
    for game in games:
        rebuilt.finish(game.view(0))
    copies = [rebuilt, copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))]

    def compare(view):
        # The copies meet each position cold, while the bot has followed the match.
        assert all(copy.copy(other).policy(view) == bot.policy(view) for other in copies)

    play(bot, gops.create_bot("easy"), rules, 99, compare)


def test_threads_can_share_one_bot():
    bot, views = Crazy(), list(sample_views(gops.Rules(cards=7), range(1, 8), 56, seed=4))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(bot.policy, views)) == [Crazy().policy(view) for view in views]


def wins_by_force(game, bid):
    """Whether seat 0 wins after this bid, however the others bid and the two last prizes fall."""
    view = game.view(0)
    played = [r.prize for r in game.rounds] + [view.prize]
    for later, *theirs in product(permutations(view.later), *view.hands[1:]):
        future = gops.Game(game.rules, prizes=[*played, *later])
        for bids in [*(r.bids for r in game.rounds), (bid, *theirs)]:
            future.play(*bids)
        if future.over:
            won = future.winner == 0
        else:
            won = any(wins_by_force(future, card) for card in future.view(0).hand)
        if not won:
            return False
    return True


def test_with_three_players_it_keeps_a_forced_win():
    rules, chosen = gops.Rules(cards=6, players=3), 0
    for seed in range(60):
        game, rng = gops.Game(rules, seed=seed), gops.Rng(seed)
        for _ in range(3):
            game.play(*(rng.choice(game.view(seat).hand) for seat in range(3)))
        winning = {card for card in game.view(0).hand if wins_by_force(game, card)}
        if 0 < len(winning) < 3:
            chosen += 1
            assert set(Crazy().policy(game.view(0))) == winning
    assert chosen >= 3


@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_the_evaluator_gives_little_away(ties):
    rules = gops.Rules(cards=9, ties=ties)
    table, bot, losses = solve(rules, keep=True).table, Crazy(exploit=0), []
    for view in sample_views(rules, [7, 8, 9], 90, seed=6):
        exact = analyse_view(view, table=table)
        losses.append(exact.value - guarantee(bot.policy(view), exact.payoffs))
    assert sum(losses) / len(losses) < 0.01


@pytest.mark.parametrize("exploit", [-1, 11, float("nan"), "a lot", None])
def test_a_bad_budget_is_refused(exploit):
    with pytest.raises(gops.ArgumentError, match="exploit must be"):
        Crazy(exploit=exploit)


def test_finish_needs_a_finished_game():
    with pytest.raises(gops.ArgumentError, match="finished game"):
        Crazy().finish(gops.Game().view(0))


@pytest.mark.parametrize("byte", [b"\0", b"\x7f", b"\xff"])
def test_a_pickle_with_impossible_habits_is_refused(byte):
    state = gops.create_bot("crazy").__getstate__()
    with pytest.raises(gops.ArgumentError, match="damaged"):
        gops.create_bot("crazy").__setstate__(state | {"three": byte * len(state["three"])})
