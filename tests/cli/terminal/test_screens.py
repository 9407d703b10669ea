import threading

import pytest

import gops
from gops_cli.database import StorageError
from gops_cli.saves import Saves
from gops_cli.terminal import match
from gops_cli.terminal.dialogs import Menu, Question
from gops_cli.terminal.opening import Opening
from gops_cli.terminal.scene import Phase
from gops_cli.terminal.sound import Speaker
from gops_cli.visit import Visit


class Fixed:
    """Bids its favourite card if it can, once it is allowed to."""

    def __init__(self, card):
        self.card, self.allowed = card, threading.Event()
        self.allowed.set()

    def bid(self, view, rng):
        self.allowed.wait(60)
        return self.card if self.card in view.hand else view.hand[0]


@pytest.fixture
def bot(monkeypatch):
    fixed = Fixed(3)
    monkeypatch.setattr(gops, "create_bot", lambda name: fixed)
    return fixed


async def test_the_opening_screen_sets_the_difficulty_and_every_rule(sit):
    async with sit(None) as seat:
        assert "CONTINUE" not in seat.text
        await seat.press("question_mark")
        await seat.sees("How to play", "91")
        await seat.press("escape")
        await seat.is_at(Opening)
        await seat.press("up", "right", "left", "down", "right", "down", "left")
        await seat.pilot.click("#ending", offset=(20, 0))
        await seat.pilot.click("#spent", offset=(20, 0))
        await seat.sees("first to 27")
        await seat.press("enter")
        await seat.sees("Easy 1", "Easy 2")
    assert Saves().unfinished().game.rules == gops.Rules(12, 3, "first", True, False)


async def test_a_saved_match_is_abandoned_only_when_you_agree(sit):
    line_mode = Visit(Saves())
    line_mode.start("normal", gops.Rules())
    line_mode.bid(8)
    async with sit(None) as seat:
        await seat.pilot.click("#play")
        await seat.is_at(Question)
        await seat.press("enter")
        await seat.is_at(Opening)
        await seat.pilot.click("#continue")
        await seat.waits_for_round(2)
        assert "×8" in seat.text
        await seat.pilot.click(offset=(3, 0))
        await seat.is_at(Menu)
        await seat.pilot.click("#new")
        await seat.is_at(Opening)
        await seat.pilot.click("#levels", offset=(6, 1))
        await seat.pilot.click("#play")
        await seat.is_at(Question)
        await seat.pilot.click("#abandon")
        await seat.sees("match 1 was abandoned")
    history = [(entry.difficulty, entry.status) for entry in Saves().history()]
    assert history == [("normal", "abandoned"), ("easy", "unfinished")]


async def test_new_abandons_without_asking_once_the_next_match_is_dealt(sit):
    Visit(Saves()).start("normal", gops.Rules())
    async with sit(None, resume=False) as seat:
        assert "CONTINUE" not in seat.text
        assert Saves().unfinished().id == 1
        await seat.pilot.click("#play")
        await seat.sees("match 1 was abandoned")
        await seat.press("escape")
        await seat.is_at(Menu)
        await seat.pilot.click("#new")
        await seat.is_at(Opening)
        await seat.pilot.click("#play")
        await seat.is_at(Question)
    assert Saves().unfinished().id == 2


async def test_the_results_count_the_match_and_offer_another(sit, bot):
    async with sit(cards=3) as seat:
        for number, key in enumerate("a23", 1):
            await seat.waits_for_round(number)
            await seat.press(key, key)
        await seat.sees("PLAY AGAIN")
        finished = Saves().match(1).game
        for words in ("{}-{}".format(*finished.scores), "0 ties", "prizes", "best streak"):
            assert words in seat.text
        await seat.pilot.click("#again")
        await seat.waits_for_round(1)
    assert Saves().unfinished().id == 2


@pytest.mark.parametrize("ties", ["carry", "first"])
async def test_the_screen_before_the_reveal_is_the_same_whatever_the_bot_chose(
    sit, bot, monkeypatch, ties
):
    monkeypatch.setattr(match, "RACE_SECONDS", (0.01, 0.02))
    pictures = []
    for bot.card in (1, 13):
        async with sit(resume=False, ties=ties) as seat:
            assert Saves().unfinished().bot_bids == (bot.card,)
            await seat.sees("1st" if ties == "first" else "BID")
            seat.scene.message = ""
            await seat.press("5")
            await seat.sees("5♥")
            before = seat.app.export_screenshot()
            bot.allowed.clear()
            await seat.press("5")
            await seat.until(lambda: seat.scene.laid == {0: 1, 1: 1})
            pictures.append((before, seat.app.export_screenshot()))
            bot.allowed.set()
    assert pictures[0] == pictures[1]


async def test_a_thinking_bot_does_not_stall_the_screen(sit, bot):
    async with sit() as seat:
        bot.allowed.clear()
        await seat.press("5", "5", "escape")
        await seat.is_at(Menu)
        assert seat.bids == []
        bot.allowed.set()
        await seat.press("enter")
        await seat.waits_for_round(2)


async def test_the_first_card_laid_wins_the_race_and_a_pause_stops_the_clock(sit, bot, monkeypatch):
    monkeypatch.setattr(match, "RACE_SECONDS", (1000, 2000))
    async with sit(ties="first") as seat:
        await seat.press("3", "3")
        await seat.waits_for_round(2)
        await seat.press("escape")
        await seat.is_at(Menu)
        seat.scene.countdowns[1] = 0.001
        await seat.pilot.pause(0.05)
        assert (seat.scene.countdowns, seat.scene.laid) == ({1: 0.001}, {})
        await seat.press("escape")
        await seat.sees("1st")
        await seat.press("a", "a")
        await seat.waits_for_round(3)
    rounds = [(played.bids, played.winner) for played in Saves().unfinished().game.rounds]
    assert rounds == [((3, 3), 0), ((1, 1), 1)]


async def test_leaving_and_continuing_does_not_rerun_the_race(sit, bot, monkeypatch):
    monkeypatch.setattr(match, "RACE_SECONDS", (1000, 2000))
    async with sit(ties="first", players=3) as seat:
        first_bot = min(seat.scene.countdowns, key=seat.scene.countdowns.get)
    async with sit(resume=True) as seat:
        await seat.sees("laid last", "1st", "2nd")
        await seat.press("3", "3")
        await seat.waits_for_round(2)
        await seat.press("a", "a")
        await seat.waits_for_round(3)
    assert [played.winner for played in Saves().unfinished().game.rounds] == [first_bot, 0]


async def test_face_down_discards_show_bids_at_the_reveal_and_never_again(sit, bot):
    async with sit(open_discards=False) as seat:
        match.SECONDS.update({Phase.TURN: 1000, Phase.SHOW: 1000})
        prize = seat.scene.view.prize
        await seat.press("5", "5", "x")
        await seat.sees("5♥", "3♠")
        await seat.press("x")
        await seat.waits_for_round(2)
        for spoiler in ("×", "to come", "You bid", "3♠", f"│{prize}♦"):
            assert spoiler not in seat.text


async def test_sounds_follow_the_play_and_settings_are_remembered(sit, bot, monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "play", lambda self, sound: heard.append(sound))
    async with sit() as seat:
        for number, key in enumerate("3ka", 2):
            await seat.press(key, key)
            await seat.waits_for_round(number)
        assert heard[::3] == ["deal"] * 4
        assert heard[1::3] == ["reveal"] * 3
        assert heard[2::3] == ["tie", "win", "loss"]
        await seat.press("escape")
        await seat.is_at(Menu)
        await seat.press("down", "down", "enter", "down", "enter")
        await seat.sees("Sound: off", "Animation: off")
    heard.clear()
    match.SECONDS.update(dict.fromkeys(match.SECONDS, 1000))
    async with sit(resume=True) as seat:
        await seat.press("5", "5")
        await seat.waits_for_round(5)
        assert "LAST" in seat.text
    assert heard == []


async def test_a_small_window_says_so_and_takes_no_bids(sit):
    async with sit() as seat:
        await seat.pilot.resize_terminal(60, 20)
        await seat.sees("too small: 60×20")
        await seat.press("5", "5")
        await seat.pilot.resize_terminal(120, 40)
        await seat.sees("Enter bids", "K♥")
        await seat.pilot.click(offset=seat.place(13).offset, times=2)
        await seat.waits_for_round(2)
        assert seat.bids == [13]


async def test_a_bid_that_cannot_be_saved_is_not_revealed(sit, monkeypatch):
    def full(*_):
        raise StorageError("cannot save to [/b]: the disk is full")

    async with sit() as seat:
        with monkeypatch.context() as patch:
            patch.setattr(Saves, "advance", full)
            await seat.press("5", "5")
            await seat.is_at(Question)
        assert "[/b]: the disk is full" in seat.text
        await seat.press("enter")
        await seat.waits_for_round(1)
        assert "You bid" not in seat.text
        await seat.press("5", "5")
        await seat.waits_for_round(2)


async def test_the_table_catches_up_with_another_window(sit):
    async with sit() as seat:
        rival = Visit(Saves())
        rival.resume(rival.saves.unfinished())
        rival.bid(9)
        await seat.press("5", "5")
        await seat.is_at(Question)
        assert "Another gops play" in seat.text
        await seat.press("enter")
        await seat.waits_for_round(2)
        rival.start("easy", gops.Rules(), abandon=rival.saves.unfinished())
        await seat.press("5", "5")
        await seat.is_at(Question)
        assert "Another gops play" in seat.text
        await seat.press("enter")
        await seat.sees("Saved: match 2")
