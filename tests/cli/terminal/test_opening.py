"""The opening screen, and what it leads to."""

import sqlite3
import threading
from contextlib import closing

import gops
from gops.play import TIPS, Person, Saves, Visit
from gops_cli.commands.options import open_saves
from gops_cli.terminal.dialogs import HowToPlay, Menu
from gops_cli.terminal.history import HistoryScreen
from gops_cli.terminal.opening import Opening
from gops_cli.terminal.pages import Question
from gops_cli.terminal.results import ResultsDialog
from gops_cli.terminal.statistics import StatisticsScreen


def play(matches, rounds=4):
    visit = Visit([Person(), "easy"], gops.Rules(4), seed=1, saves=open_saves())
    for _ in range(matches):
        visit.deal()
        for card in range(1, rounds + 1):
            visit.bid(0, card)


async def test_new_game_lands_on_the_opponents(sit):
    async with sit() as seat:
        await seat.press("escape")
        await seat.is_at(Menu)
        await seat.press("down", "enter")
        await seat.is_at(Opening)
        assert "CONTINUE" in seat.text
        await seat.press("down", "down", "enter")
        await seat.is_at(Question)
        await seat.press("enter")
        await seat.sees("♠ Hard", "Enter bids")
    history = [(match.level, match.status) for match in open_saves().history()]
    assert history == [("easy", "unfinished"), ("hard", "unfinished")]


async def test_the_last_levels_and_rules_are_offered_again(sit):
    async with sit(None) as seat:
        await seat.press("down", "down", "tab", "right", "down", "right", "down", "left")
        await seat.pilot.click("#crazy", offset=(20, 0))
        await seat.press("enter")
        await seat.sees("♠ Crazy", "♣ Easy")
    async with sit(None) as seat:
        choices = seat.app.screen.choices
    assert choices.seats == (Person(), "crazy", "easy")
    assert (choices.rules, choices.remember) == (gops.Rules(12, 3), True)


async def test_the_guided_match_tags_a_card_and_is_not_saved(sit, gops_home):
    async with sit(None) as seat:
        await seat.pilot.click("#learn")
        for number, card in enumerate((4, 1, 2, 5, 3), 1):
            await seat.waits_for_round(number)
            rows, place = seat.text.splitlines(), seat.place(card)
            assert seat.scene.guidance.text in " ".join(" ".join(rows[1:4]).split())
            assert rows[place.bottom - 1][place.x : place.right] == " TRY "
            await seat.press(str(card), "enter")
        await seat.is_at(ResultsDialog)
        await seat.sees("You win, 10-5", "has a habit")
        await seat.press("enter")
        await seat.is_at(Opening)
        assert seat.app.focused.id == "levels"
        await seat.press("question_mark")
        await seat.is_at(HowToPlay)
        assert set(TIPS) <= {str(text.content) for text in seat.app.screen.query("Static")}
    assert not gops_home.exists()


async def test_the_history_reviews_continues_and_marks_damage(sit, gops_home):
    play(1, rounds=1)
    play(2)
    with closing(sqlite3.connect(gops_home / "gops.db")) as connection, connection:
        connection.execute("UPDATE matches SET checksum = 0 WHERE id = 2")
    async with sit(None) as seat:
        await seat.pilot.click("#history")
        await seat.is_at(HistoryScreen)
        await seat.press("enter")
        await seat.sees("Summary")
        await seat.press("escape")
        await seat.is_at(HistoryScreen)
        await seat.press("down", "enter")
        await seat.sees("This match is damaged")
        await seat.press("down", "enter")
        await seat.waits_for_round(2)


async def test_empty_statistics_and_history_say_so(sit):
    async with sit(None) as seat:
        for button, words in (("#stats", "You have none yet"), ("#history", "No matches yet")):
            await seat.pilot.click(button)
            await seat.sees(words)
            await seat.press("escape")
            await seat.is_at(Opening)


async def test_the_statistics_do_not_wait_for_the_reader(sit, monkeypatch):
    play(5)
    allowed = threading.Event()
    monkeypatch.setattr(Saves, "readability", lambda _: allowed.wait(60) and None)
    async with sit(None) as seat:
        await seat.pilot.click("#stats")
        await seat.is_at(StatisticsScreen)
        await seat.sees("easy", "4 cards, ties carry", "Going through")
        allowed.set()
        await seat.sees("too soon to tell")


async def test_the_opening_says_that_more_matches_wait(sit):
    for _ in range(2):
        Visit(saves=open_saves()).deal()
    async with sit(None) as seat:
        await seat.sees("Saved: match 2", "1 more in HISTORY")
