"""What every built-in bot must do, under every rule option."""

import copy
import pickle
from dataclasses import replace

import pytest

import gops
from gops.bots import builtin_bots
from gops.bots.tables import solves_hidden
from gops.envs import BatchEnv
from sample_games import FAMILY, name_of, random_game, with_other_future

every_bot = pytest.mark.parametrize("name", builtin_bots())

# Without a table, `perfect` plays only what it can solve on the spot.
SMALL_DECK = 5


def largest_deck(name):
    return SMALL_DECK if name == "perfect" else 13


def visit(bot, rules, seeds):
    """Every bid that the bot makes against random cards, in a game for each seed."""
    bids = []
    for seed in seeds:
        game, rng, seat = gops.Game(rules, seed=seed), gops.Rng(seed), seed % rules.players
        while not game.over:
            view, hands = game.view(seat), [game.view(s).hand for s in range(rules.players)]
            cards = [rng.choice(hand) for hand in hands]
            cards[seat] = bot.bid(view, rng)
            assert type(cards[seat]) is int
            game.play(*cards)
            bids.append(cards[seat])
        if hasattr(bot, "finish"):
            bot.finish(game.view(seat))
    return bids


def can_play(name, rules):
    return name != "perfect" or (rules.players == 2 and (rules.open_bids or solves_hidden(rules)))


def playable_rules(names, variants=FAMILY):
    """Each bot with each variant that it plays, on the largest deck that it plays."""
    pairs = [
        (name, replace(rules, cards=largest_deck(name))) for name in names for rules in variants
    ]
    return pytest.mark.parametrize(
        ("name", "playable"),
        [
            pytest.param(name, rules, id=f"{name}-{name_of(rules)}")
            for name, rules in pairs
            if can_play(name, rules)
        ],
    )


def test_perfect_refuses_three_players():
    with pytest.raises(gops.GopsError, match="two"):
        visit(gops.create_bot("perfect"), gops.Rules(cards=SMALL_DECK, players=3), [0])


@playable_rules(builtin_bots())
class TestUnderEveryRule:
    def test_bids_are_legal_at_any_deck_size_in_one_visit(self, name, playable):
        bot = gops.create_bot(name)
        for cards in (1, 2, 3, 4, playable.cards):
            rules = replace(playable, cards=cards, open_discards=cards % 2 == 0)
            assert visit(bot, rules, [cards])

    def test_a_seed_fixes_the_bids_and_a_copy_remembers(self, name, playable):
        bot, again = gops.create_bot(name), gops.create_bot(name)
        assert visit(bot, playable, [1]) == visit(again, playable, [1])
        twins = [copy.copy(bot), copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))]
        expected = visit(bot, playable, [2])
        for twin in twins:
            assert type(twin) is type(bot)
            assert visit(twin, playable, [2]) == expected


@playable_rules(builtin_bots(), [rules for rules in FAMILY if rules.prize_order == "shuffled"])
def test_the_order_of_later_prizes_changes_no_bid(name, playable):
    for rounds in range(0, playable.cards, 4):
        game = random_game(playable, rounds, rounds)
        if not game.over:
            first, second = (
                gops.create_bot(name).bid(each.view(1), gops.Rng(rounds))
                for each in (game, with_other_future(game))
            )
            assert first == second


@playable_rules(name for name in builtin_bots() if name != "hard")
def test_a_policy_is_a_mix_over_the_hand_that_holds_the_bid(name, playable):
    bot = gops.create_bot(name)
    for rounds in range(playable.cards):
        view = random_game(playable, rounds, rounds).view(rounds % playable.players)
        if not view.over:
            mix = bot.policy(view)
            assert set(mix) <= set(view.hand)
            assert min(mix.values()) >= 0
            assert sum(mix.values()) == pytest.approx(1, abs=1e-5)
            assert mix[bot.bid(view, gops.Rng(rounds))] > 0


@every_bot
def test_a_finished_game_has_no_bid(name):
    view = random_game(gops.Rules(cards=3), 1).view(0)
    with pytest.raises(gops.IllegalBidError, match="over"):
        gops.create_bot(name).bid(view, gops.Rng(1))


@every_bot
def test_a_python_subclass_is_honoured_in_a_native_loop(name):
    class Lowest(type(gops.create_bot(name))):
        def bid(self, view, rng):
            return view.hand[0]

    env = BatchEnv(50, gops.Rules(cards=SMALL_DECK), opponent=Lowest, seed=1)
    env.reset()
    their_hands = env.step([1] * 50).observations[:, SMALL_DECK : 2 * SMALL_DECK]
    assert their_hands.tolist() == [[0, 1, 1, 1, 1]] * 50
