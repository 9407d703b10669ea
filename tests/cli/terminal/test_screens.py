import threading

import pytest

import gops
from gops.play import Person, StorageError, Visit, race
from gops.play.store import Store
from gops_cli.commands.options import open_saves
from gops_cli.terminal.dialogs import Menu
from gops_cli.terminal.opening import Opening
from gops_cli.terminal.pages import Dialog, Question
from gops_cli.terminal.results import ResultsDialog
from gops_cli.terminal.scene import SECONDS, Phase
from gops_cli.terminal.sound import Speaker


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
    monkeypatch.setattr(gops.runners, "create_bot", lambda name: fixed)
    return fixed


@pytest.fixture
def bots_lay_after(monkeypatch):
    def set_delay(seconds):
        monkeypatch.setattr(race, "SOONEST_SECONDS", seconds)
        monkeypatch.setattr(race, "LATEST_SECONDS", 2 * seconds)

    return set_delay


def another_window(level="normal"):
    visit = Visit([Person(), level], saves=open_saves())
    visit.deal()
    return visit


async def test_the_opening_screen_sets_the_difficulty_and_every_rule(sit):
    async with sit(None) as seat:
        assert "CONTINUE" not in seat.text
        await seat.press("question_mark")
        await seat.sees("How to play", "91")
        await seat.press("escape")
        await seat.is_at(Opening)
        await seat.press("up", "tab", "left")
        await seat.sees("6 at the table")
        await seat.press("down", "left", "left", "left", "left", "down", "left")
        await seat.pilot.click("#game", offset=(13, 0))
        await seat.sees("highest first", "score nothing")
        for option in ("#ending", "#spent", "#ties"):
            await seat.pilot.click(option, offset=(20, 0))
        await seat.sees("first to 14", "your own")
        await seat.press("enter")
        await seat.sees("♠ Easy", "♧ Normal 4")
    rules = gops.Rules(12, 6, "cancel", True, False, "descending", False)
    assert open_saves().unfinished()[0].game.rules == rules


async def test_a_saved_match_is_abandoned_only_when_you_agree(sit):
    another_window().bid(0, 8)
    async with sit(None) as seat:
        await seat.pilot.click("#play")
        await seat.is_at(Question)
        await seat.press("escape")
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
    history = [(entry.level, entry.status) for entry in open_saves().history()]
    assert history == [("normal", "abandoned"), ("easy", "unfinished")]


async def test_new_abandons_without_asking_once_the_next_match_is_dealt(sit):
    another_window()
    async with sit(None, resume=False) as seat:
        assert "CONTINUE" not in seat.text
        assert open_saves().unfinished()[0].id == 1
        await seat.pilot.click("#play")
        await seat.sees("match 1 was abandoned")
        await seat.press("escape")
        await seat.is_at(Menu)
        await seat.pilot.click("#new")
        await seat.is_at(Opening)
        await seat.pilot.click("#play")
        await seat.is_at(Question)
    assert open_saves().unfinished()[0].id == 2


async def test_the_results_count_the_match_and_offer_another(sit, bot):
    async with sit(cards=3) as seat:
        for number, key in enumerate("a2", 1):
            await seat.waits_for_round(number)
            await seat.press(key, key)
        await seat.sees("PLAY AGAIN")
        finished = open_saves().match(1).game
        for words in (
            "{}-{}".format(*sorted(finished.scores)[::-1]),
            "0 ties",
            "prizes",
            "best streak",
        ):
            assert words in seat.text
        await seat.pilot.click("#again")
        await seat.waits_for_round(1)
    assert open_saves().unfinished()[0].id == 2


@pytest.mark.parametrize("ties", ["carry", "first"])
async def test_the_screen_before_the_reveal_is_the_same_whatever_the_bot_chose(
    sit, bot, bots_lay_after, ties
):
    bots_lay_after(0.01)
    pictures = []
    for bot.card in (1, 13):
        async with sit(resume=False, ties=ties) as seat:
            assert open_saves().unfinished()[0].bids == (None, bot.card)
            await seat.sees("1st" if ties == "first" else "BID")
            seat.scene.message = ""
            await seat.press("5")
            await seat.sees("5♥")
            before = seat.app.export_screenshot()
            bot.allowed.clear()
            await seat.press("5")
            await seat.until(lambda: seat.scene.laid.get(0) == 1)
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


@pytest.mark.parametrize("pause", ["menu", "help", "hint", "small window"])
async def test_the_first_card_laid_wins_and_a_pause_gives_up_the_race(
    sit, bot, bots_lay_after, pause
):
    bots_lay_after(1000)
    async with sit(ties="first", cards=6) as seat:
        await seat.press("3", "3")
        await seat.waits_for_round(2)
        if pause == "hint":
            await seat.press("h")
        elif pause == "small window":
            await seat.pilot.resize_terminal(60, 20)
            await seat.until(lambda: "paused" in seat.scene.message)
            await seat.pilot.resize_terminal(80, 24)
        else:
            await seat.press("escape" if pause == "menu" else "question_mark")
            await seat.is_at(Dialog)
            await seat.press("escape")
        await seat.sees("1st", "to win" if pause == "hint" else "laid last")
        await seat.press("a", "a")
        await seat.waits_for_round(3)
        await seat.press("2", "2")
        await seat.waits_for_round(4)
    rounds = [(played.bids, played.winner) for played in open_saves().match(1).game.rounds]
    assert rounds == [((3, 3), 0), ((1, 1), 1), ((2, 2), 0)]


async def test_the_race_waits_while_the_new_prize_is_hidden(sit, bot, bots_lay_after):
    bots_lay_after(1000)
    async with sit(ties="first") as seat:
        SECONDS[Phase.SHOW] = 1000
        await seat.press("3", "3")
        await seat.reaches(Phase.SHOW)
        held = seat.app.stopwatch()
        await seat.press("escape")
        await seat.is_at(Menu)
        assert seat.app.stopwatch() == held
        await seat.press("escape")
        await seat.until(lambda: "Paused" not in seat.text)
        await seat.press("space")
        await seat.waits_for_round(2)
        assert seat.scene.seen["countdowns"][1]
        assert seat.app.stopwatch() > held


async def test_lots_can_be_chosen_in_place_of_the_race(sit):
    async with sit(None) as seat:
        await seat.press(*["tab"] * 7, "left", "left", "enter")
        await seat.sees("ties by lot", "Enter bids")
        assert seat.scene.seen["race"] is None


async def test_leaving_and_continuing_does_not_rerun_the_race(sit, bot, bots_lay_after):
    bots_lay_after(1000)
    async with sit(ties="first", players=3):
        pass
    async with sit(resume=True) as seat:
        await seat.sees("laid last", "1st", "2nd")
        await seat.press("3", "3")
        await seat.waits_for_round(2)
        await seat.press("a", "a")
        await seat.waits_for_round(3)
    assert [played.winner == 0 for played in open_saves().match(1).game.rounds] == [False, True]


async def test_face_down_discards_show_bids_at_the_reveal_and_never_again(sit, bot):
    async with sit(open_discards=False) as seat:
        SECONDS.update({Phase.TURN: 1000, Phase.SHOW: 1000})
        prize = seat.scene.seen["prize"]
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
    SECONDS.update(dict.fromkeys(SECONDS, 1000))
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
        raise StorageError("cannot save to [/b]\x1b]0;x\x07: the disk is full")

    async with sit() as seat:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "save", full)
            await seat.press("5", "5")
            await seat.is_at(Question)
        assert r"[/b]\x1b]0;x\x07: the disk is full" in seat.text
        await seat.press("enter")
        await seat.waits_for_round(1)
        assert "You bid" not in seat.text
        await seat.press("5", "5")
        await seat.waits_for_round(2)


async def test_a_failed_save_in_a_lost_race_does_not_say_that_you_left(
    sit, bots_lay_after, monkeypatch
):
    def full(*_):
        raise StorageError("the disk is full")

    bots_lay_after(0)
    async with sit(ties="first") as seat:
        await seat.sees("1st")
        monkeypatch.setattr(Store, "save", full)
        await seat.press("3", "3")
        await seat.is_at(Question)
        await seat.press("enter")
        await seat.waits_for_round(1)
        assert "You left" not in seat.text


async def test_the_table_catches_up_with_another_window(sit):
    async with sit() as seat:
        rival = Visit(saves=open_saves())
        rival.resume(1)
        rival.bid(0, 9)
        await seat.press("5", "5")
        await seat.is_at(Question)
        assert "Another gops has changed" in seat.text
        await seat.press("enter")
        await seat.waits_for_round(2)
        open_saves().abandon(1)
        rival.deal()
        await seat.press("5", "5")
        await seat.is_at(Question)
        assert "Another gops has changed" in seat.text
        await seat.press("enter")
        await seat.sees("This match was abandoned")
        await seat.press("escape")
        await seat.sees("Saved: match 2")


async def test_the_last_card_plays_itself(sit):
    async with sit(cards=2) as seat:
        await seat.press("2", "2")
        await seat.is_at(ResultsDialog)
        assert seat.bids == [2, 1]


async def test_the_results_give_the_winners_score_first(sit):
    async with sit(seats="You,mirror", cards=3) as seat:
        one_below = [(prize + 1) % 3 + 1 for prize in gops.Game(gops.Rules(3), seed=7).prizes]
        await seat.press(*(key for card in one_below[:2] for key in (str(card), "enter")))
        await seat.sees("Mirror wins, 5-1")


async def test_a_clinched_match_says_so_and_can_be_finished(sit):
    async with sit(seats="You,mirror", cards=7) as seat:
        for number in range(1, 7):
            await seat.waits_for_round(number)
            if "F Finish now" in seat.text:
                break
            await seat.press("f", str(seat.scene.seen["prize"] % 7 + 1), "enter")
        assert "You can no longer be caught." in seat.text
        assert len(seat.bids) == number - 1 > 1
        await seat.pilot.click(offset=seat.app.screen.table_layout.finish.offset)
        await seat.is_at(ResultsDialog)
    assert [(match.status, match.rounds) for match in open_saves().history()] == [("win", 7)]


async def test_resigning_asks_first_and_counts_as_a_loss(sit):
    async with sit(cards=5) as seat:
        await seat.press("5", "5")
        for answer in ("#back", "#resigned"):
            await seat.waits_for_round(2)
            await seat.press("escape")
            await seat.is_at(Menu)
            await seat.pilot.click("#resign")
            await seat.is_at(Question)
            await seat.pilot.click(answer)
        await seat.is_at(ResultsDialog)
        assert "You resigned. Easy wins" in seat.text
        await seat.pilot.click("#review")
        await seat.sees("Summary")
        await seat.press("right")
        await seat.sees("Your 5")
    assert [statistics.losses for statistics in open_saves().statistics()] == [1]
