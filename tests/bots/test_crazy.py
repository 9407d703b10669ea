import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product

import pytest

import gops
from gops.bots import Crazy
from gops.bots.crazy._many_players import WEIGHTS
from gops.bots.crazy._strengths import StrengthNetwork
from gops.solver import analyse_view, solve
from minimax import guarantee
from sample_games import random_game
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


@pytest.mark.parametrize("open_bids", [True, False])
@pytest.mark.parametrize("players", [2, 3])
def test_it_remembers_a_habit_across_matches(players, open_bids):
    rules = gops.Rules(players=players, open_bids=open_bids)
    bot, _ = taught(rules)
    view = gops.Game(rules, prizes=[7, *range(1, 7), *range(8, 14)]).view(0)
    assert bot.policy(view)[8] > (0.9 if players == 2 else 0.6)
    assert Crazy().policy(view).get(8, 0) < 0.5


@pytest.mark.parametrize("open_bids", [True, False])
@pytest.mark.parametrize("players", [2, 4])
def test_exploit_0_learns_nothing(players, open_bids):
    rules = gops.Rules(players=players, open_bids=open_bids)
    bot, view = gops.create_bot("crazy:exploit=0"), gops.Game(rules, seed=5).view(0)
    before = bot.policy(view)
    play(bot, gops.create_bot("mirror"), rules, 1)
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


@pytest.mark.parametrize("open_bids", [True, False])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_replaying_finished_matches_rebuilds_the_same_bot(players, open_bids):
    rules = gops.Rules(cards=9, players=players, open_bids=open_bids)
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


@pytest.mark.parametrize(("players", "games"), [(3, 60), (4, 600)])
def test_at_a_larger_table_it_keeps_a_forced_win(players, games):
    rules, chosen = gops.Rules(cards=6, players=players), 0
    for seed in range(games):
        game, rng = gops.Game(rules, seed=seed), gops.Rng(seed)
        for _ in range(3):
            game.play(*(rng.choice(game.view(seat).hand) for seat in range(players)))
        winning = {card for card in game.view(0).hand if wins_by_force(game, card)}
        if 0 < len(winning) < 3:
            chosen += 1
            assert set() < set(Crazy().policy(game.view(0))) <= winning
    assert chosen >= 3


@pytest.mark.parametrize("ties", ["carry", "first", "cancel"])
@pytest.mark.parametrize("players", [3, 6])
def test_at_a_larger_table_it_mixes_its_bids_and_spares_its_king(players, ties):
    rules = gops.Rules(players=players, ties=ties)
    mix = Crazy().policy(gops.Game(rules, prizes=[4, 1, 2, 3, *range(5, 14)]).view(0))
    assert max(mix.values()) < 0.6
    assert mix[13] < 0.01


@pytest.mark.parametrize("open_bids", [True, False])
def test_among_careless_opponents_it_bids_the_one_best_card(open_bids):
    rules, bot = gops.Rules(players=3, ties="cancel", open_bids=open_bids), Crazy()
    for seed in range(5):
        bot.finish(random_game(rules, seed).view(0))
    low, high = (gops.Game(rules, prizes=sorted(range(1, 14), reverse=r)) for r in (False, True))
    assert len(Crazy().policy(high.view(0))) > 1
    ((for_the_ace, chance),), (for_the_king,) = (
        bot.policy(low.view(0)).items(),
        bot.policy(high.view(0)),
    )
    assert chance == 1 and for_the_ace <= 2 and for_the_king >= 12


@pytest.mark.parametrize(("opponent", "style"), [("crazy", 0), ("random", 1), ("mirror", 2)])
def test_it_tells_the_sound_from_the_careless_and_the_habitual(opponent, style):
    bot = Crazy()
    for seed in range(5):
        play(bot, gops.create_bot(opponent), gops.Rules(players=4), seed)
    styles = bot.__getstate__()["memory"]["styles"]
    assert sum(styles[3 * seat + style] for seat in range(3)) > 2


def test_it_plays_a_small_hidden_game_as_perfect_does():
    game = gops.Game(gops.Rules.preset("hidden", cards=4))
    game.play(2, 3)
    assert Crazy().policy(game.view(1)) == gops.create_bot("perfect").policy(game.view(1))


def test_damaged_weights_are_refused():
    with pytest.raises(gops.GopsError, match="damaged"):
        StrengthNetwork(WEIGHTS.read_bytes()[:-4])


@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_the_evaluator_gives_little_away(ties):
    rules = gops.Rules(cards=9, ties=ties)
    table, bot, losses = solve(rules, keep=True).table, Crazy(exploit=0), []
    for view in sample_views(rules, [7, 8, 9], 90, seed=6):
        exact = analyse_view(view, table=table)
        losses.append(exact.value - guarantee(bot.policy(view), exact.payoffs))
    assert sum(losses) / len(losses) < 0.01


@pytest.mark.parametrize("exact", [7, 8])
def test_it_is_exact_from_the_cards_that_it_is_told(exact):
    views = list(sample_views(gops.Rules(), [exact], 12, seed=7))
    found = list(map(analyse_view, views))

    def worst_loss(bot):
        return max(
            each.value - guarantee(bot.policy(view), each.payoffs)
            for view, each in zip(views, found, strict=True)
        )

    assert worst_loss(gops.create_bot(f"crazy:exploit=0,exact={exact}")) < 1e-6
    assert worst_loss(Crazy(exploit=0, exact=exact - 1)) > 1e-4


def test_copies_keep_how_exact_it_is():
    bot = Crazy(exact=8)
    assert (Crazy().exact, copy.copy(bot).exact, pickle.loads(pickle.dumps(bot)).exact) == (6, 8, 8)


@pytest.mark.parametrize("exact", [5, 10, 7.5, "all", None, True])
def test_a_bad_number_of_exact_cards_is_refused(exact):
    with pytest.raises(gops.ArgumentError, match="exact must be"):
        Crazy(exact=exact)


def test_the_same_cards_under_other_rules_are_thought_out_again():
    bot, prizes = Crazy(), [6, 3, 5, 9, 2, 4, 1, 13, 7, 8, 12, 10, 11]
    rounds = [(8, 6), (5, 3), (7, 5), (10, 10), (12, 12), (13, 13), (11, 11), (9, 9), (6, 8)]
    for first_to_target in (False, True):
        game = gops.Game(gops.Rules(first_to_target=first_to_target), prizes=prizes)
        for bids in rounds:
            game.play(*bids)
        assert bot.policy(game.view(1)) == Crazy().policy(game.view(1))


def test_skimming_a_match_teaches_the_model_all_of_it():
    """Against a plain habit the bank is full either way, so nothing at all differs."""
    rules, learned, skimmed = gops.Rules(cards=8), Crazy(exact=8), Crazy(exact=8)
    for seed in range(3):
        skimmed._skim(play(learned, gops.create_bot("mirror"), rules, seed).view(0))
    assert skimmed.__getstate__() == learned.__getstate__()


def test_with_next_to_no_bank_it_still_picks_the_best_of_the_optimal_mixes():
    rules, bot = gops.Rules(cards=7), Crazy(exploit=1e-6)
    for seed in range(10):
        play(bot, gops.create_bot("mirror"), rules, seed)
    game = gops.Game(rules, prizes=[7, 6, 3, 4, 1, 5, 2])
    game.play(2, 7)  # Their two bids are sound, so they add nothing to the bank.
    game.play(6, 6)
    mix, found = bot.policy(game.view(0)), analyse_view(game.view(0))
    assert guarantee(mix, found.payoffs) == pytest.approx(found.value, abs=1e-6)
    assert mix.keys() == {4, 5}  # The ace and the 3 are as safe as the 4, but it tops their habit.


@pytest.mark.parametrize("exploit", [0, 1])
def test_lost_in_theory_it_leaves_room_for_a_mistake(exploit):
    tried = 0
    for view in sample_views(gops.Rules(), [3], 1500, seed=8):
        found = analyse_view(view)
        hopeful = {card for card, row in found.payoffs.items() if max(row.values()) == 1}
        hopeless = {card for card, row in found.payoffs.items() if max(row.values()) == -1}
        if found.value == -1 and hopeful and view.hand[0] in hopeless:
            tried += 1
            assert not Crazy(exploit).policy(view).keys() & hopeless
    assert tried >= 10


@pytest.mark.parametrize("exploit", [0, 1])
@pytest.mark.parametrize("seat", [0, 1], ids=["lost", "won"])
def test_once_the_match_is_settled_it_plays_for_the_margin(exploit, seat):
    game = gops.Game(prizes=[12, 11, 10, 9, 8, 7, 6, 5, 4, 13, 1, 2, 3])
    for bids in [(2, 3), (3, 4), (4, 5), (5, 6), (6, 7), (7, 8), (8, 9), (9, 10), (10, 2)]:
        game.play(*bids)
    assert game.view(seat).hand == (1, 11, 12, 13)
    assert Crazy(exploit).policy(game.view(seat)) == {13: 1}


@pytest.mark.parametrize("exploit", [-1, 11, float("nan"), "a lot", None])
def test_a_bad_budget_is_refused(exploit):
    with pytest.raises(gops.ArgumentError, match="exploit must be"):
        Crazy(exploit=exploit)


def test_finish_needs_a_finished_game():
    with pytest.raises(gops.ArgumentError, match="finished game"):
        Crazy().finish(gops.Game().view(0))


@pytest.mark.parametrize("part", ["habits", "styles"])
@pytest.mark.parametrize("count", [0, -1, 1e300, float("nan")])
def test_a_pickle_with_impossible_habits_is_refused(count, part):
    state = Crazy().__getstate__()
    state["memory"][part][7] = count
    with pytest.raises(gops.ArgumentError, match="damaged"):
        Crazy().__setstate__(state)


def test_a_pickle_from_a_newer_release_is_refused():
    with pytest.raises(gops.ArgumentError, match="newer version"):
        Crazy().__setstate__(Crazy().__getstate__() | {"version": 4})
