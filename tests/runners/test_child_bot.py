import pickle

import psutil
import pytest

import gops
from gops.runners import ChildBot
from sample_bots import source
from sample_program import command


def play(bot, rules):
    game, rng = gops.Game(rules, seed=1), gops.Rng(1)
    while not game.over:
        others = [max(game.view(seat).hand) for seat in range(1, rules.players)]
        game.play(bot.bid(game.view(0), rng), *others)
    bot.finish(game.view(0))
    return [played.bids[0] for played in game.rounds]


def test_it_follows_the_rules_of_each_game_and_remembers_its_visit(write):
    bid = "view.hand[(GAMES[0] + view.rules.players) % len(view.hand)]"
    bot = ChildBot(write("bot.py", source(bid, "GAMES = [0]", "def finish(s, v): GAMES[0] += 1")))
    assert play(bot, gops.Rules(cards=4)) == [3, 4, 1, 2]
    assert play(bot, gops.Rules(cards=5, players=3))[0] == 5
    assert play(pickle.loads(pickle.dumps(bot)), gops.Rules(cards=4)) == [3, 4, 1, 2]


@pytest.mark.parametrize("name", ["mirror", command()], ids=["built in", "program"])
def test_any_bot_can_have_a_process(name):
    assert sorted(play(ChildBot(name), gops.Rules(cards=3))) == [1, 2, 3]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("raise", "ZeroDivisionError"), ("die", "exit code 7"), ("hang", "no answer within 0.5 s")],
)
def test_a_fault_is_one_line_and_the_next_call_starts_afresh(spec, fault, cause):
    bot = ChildBot(
        spec(f"Faulty:fault={fault},game=2"), move_timeout=0.5 if fault == "hang" else 60
    )
    assert play(bot, gops.Rules(cards=3)) == [3, 2, 1]
    with pytest.raises(gops.BotError, match=cause):
        play(bot, gops.Rules(cards=3))
    assert play(bot, gops.Rules(cards=3)) == [3, 2, 1]


def test_closing_it_ends_its_process(write, tmp_path):
    bot = ChildBot(
        write("bot.py", source(above="print(os.getpid(), file=open(__file__ + 'id', 'w'))"))
    )
    process = psutil.Process(int((tmp_path / "bot.pyid").read_text()))
    bot.close()
    assert not process.is_running()
    with pytest.raises(gops.BotError, match="closed"):
        bot.bid(gops.Game().view(0), gops.Rng())


def test_a_bot_that_cannot_load_is_refused_at_once(write):
    with pytest.raises(gops.UnknownBotError, match="SyntaxError"):
        ChildBot(write("bot.py", "class Bot(:"))
