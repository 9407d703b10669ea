"""Native objects that are made or restored in the wrong way raise a named error, or work."""

import ast
import copy
import pickle
import random
import sys
from array import array
from pathlib import Path

import pytest

import gops
from gops.bots import builtin_bots
from junk import junk_for
from sample_games import FAMILY, random_game

SMALL_DECK = gops.Rules(cards=5)
BOT_CLASSES = {name: type(gops.create_bot(name)) for name in builtin_bots()}
# What Python itself raises for a state of the wrong shape, and gops for wrong values in it.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError, gops.GopsError)
every_bot = pytest.mark.parametrize("name", BOT_CLASSES)


def exercise(bot):
    """It bids a card that it holds, states a mix of such cards, learns, and can be copied."""
    for rules in (SMALL_DECK, gops.Rules(cards=6, players=3)):
        if rules.players == 3 and isinstance(bot, gops.bots.Perfect):
            continue
        for rounds in (0, 3):
            view = random_game(rules, 1, rounds).view(1)
            assert bot.bid(view, gops.Rng(1)) in view.hand
            if hasattr(bot, "policy"):
                assert bot.policy(view).keys() <= set(view.hand)
        if hasattr(bot, "finish"):
            bot.finish(random_game(rules, 1).view(0))
    assert type(copy.deepcopy(bot)) is type(bot)


def test_a_game_made_with_new_alone_is_over_and_has_no_views():
    game = gops.Game.__new__(gops.Game)
    assert (game.over, game.scores, game.rounds, game.prizes) == (True, (), (), ())
    for use in (game.play, lambda: game.view(0)):
        with pytest.raises(gops.GopsError):
            use()


@pytest.mark.parametrize("rules", FAMILY[::5])
def test_a_game_initialised_again_starts_afresh_or_stays_as_it_was(rules):
    game = random_game(gops.Rules(players=3), 1, 12)
    before = game.record()
    with pytest.raises(gops.ArgumentError):
        game.__init__(SMALL_DECK, prizes=[1])
    assert game.record() == before
    game.__init__(rules, seed=2)
    assert game.record() == gops.Game(rules, seed=2).record()


def test_a_generator_made_with_new_alone_works():
    assert 0 <= gops.Rng.__new__(gops.Rng).randrange(5) < 5


@every_bot
def test_a_bot_made_with_new_alone_or_initialised_twice(name):
    bot = BOT_CLASSES[name].__new__(BOT_CLASSES[name])
    for _ in range(3):
        exercise(bot)
        bot.__init__()


@pytest.mark.parametrize("base", gops.bots.Easy.__mro__[1:-1])
def test_a_base_class_of_the_bots_cannot_bid(base):
    with pytest.raises(NotImplementedError):
        base().bid(gops.Game().view(0), gops.Rng(1))


def constructor_parameters(kind):
    """A compiled class has its signature only in the stub, which stubtest keeps true."""
    module = Path(sys.modules[kind.__module__].__file__)
    stub = ast.parse(module.with_name(module.name.split(".")[0] + ".pyi").read_text())
    (body,) = (node.body for node in stub.body if getattr(node, "name", "") == kind.__name__)
    makers = [node.args for node in body if getattr(node, "name", "") in ("__init__", "__new__")]
    return [each.arg for args in makers for each in args.args[1:] + args.kwonlyargs]


@every_bot
def test_wrong_parameters_for_a_bot(name):
    for parameter in constructor_parameters(BOT_CLASSES[name]):
        for value in junk_for(parameter):
            try:
                bot = BOT_CLASSES[name](**{parameter: value})
            except gops.GopsError as error:
                assert parameter in str(error)
            else:
                exercise(bot)


def damaged(state, rng):
    """Versions of a pickled state with one part replaced, cut short or scrambled."""
    yield from junk_for("rollouts")
    if isinstance(state, array):
        size = len(state.tobytes())
        yield from (state[:-1], state * 2, array("q", bytes(8 * len(state))))
        yield from (array(state.typecode, byte * size) for byte in (b"\0", b"\x7f", b"\xff"))
        yield from (array(state.typecode, rng.randbytes(size)) for _ in range(5))
    elif isinstance(state, dict):
        for key, part in state.items():
            yield from (state | {key: each} for each in damaged(part, rng))
    elif isinstance(state, list | tuple) and state:
        index = rng.randrange(len(state))
        yield from (state[:-1], state * 2)
        for each in damaged(state[index], rng):
            yield type(state)([*state[:index], each, *state[index + 1 :]])


@every_bot
def test_a_bot_restored_from_a_damaged_state(name):
    bot = gops.create_bot(name)
    exercise(bot)
    fresh = gops.create_bot(name).__getstate__()
    for state in damaged(bot.__getstate__(), random.Random(1)):
        restored = gops.create_bot(name)
        try:
            restored.__setstate__(state)
        except MALFORMED:
            assert restored.__getstate__() == fresh
        exercise(restored)


@pytest.mark.parametrize("part", [lambda game: game, lambda game: game.view(1)])
def test_a_damaged_pickle_of_a_game_or_view_is_refused_or_is_a_real_one(part):
    restore, arguments = part(random_game(SMALL_DECK, 1, 3)).__reduce__()
    refused = 0
    for seed in range(12):
        for changed in damaged(arguments, random.Random(seed)):
            try:
                restored = restore(*changed)
            except MALFORMED:
                refused += 1
            else:
                assert pickle.loads(pickle.dumps(restored)).rounds == restored.rounds
    assert refused > 0
