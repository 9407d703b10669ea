"""Several people at the table."""

import pytest
from textual.geometry import Size

from gops.play import Person
from gops_cli.commands.options import open_saves
from gops_cli.terminal.dialogs import Menu
from gops_cli.terminal.names import Names
from gops_cli.terminal.pages import Question
from gops_cli.terminal.painter import paint
from gops_cli.terminal.results import ResultsDialog
from gops_cli.terminal.scene import Phase


def bids():
    return [played.bids for played in open_saves().match(1).game.rounds]


async def test_friends_sit_down_from_the_opening_screen_and_keep_their_results(sit):
    async with sit(None) as seat:
        await seat.press("up", "up", "tab", "down", "down", "right", "right", "enter")
        await seat.is_at(Names)
        await seat.press(*"Hard", "enter", "enter")
        await seat.sees("not a bot's")
        seat.app.screen.query("Input").first().value = "[b]Ada"
        await seat.pilot.click("#deal")
        await seat.sees("[b]Ada, type your card")
        await seat.press("a", "a")
        await seat.sees("South, type your card")
        await seat.press("2", "enter")
        await seat.is_at(ResultsDialog)
        await seat.sees("[b]Ada against South", "♥ [b]Ada")
    assert bids() == [(1, 2), (2, 1)]
    async with sit(None) as seat:
        assert seat.app.screen.choices.seats == (Person("[b]Ada"), Person("South"))
        await seat.pilot.click("#stats")
        await seat.sees("[b]Ada v South", "South v [b]Ada")


@pytest.mark.parametrize("seats", ["North,South", "North,hard,South"])
async def test_no_picture_tells_which_card_was_typed(sit, monkeypatch, tmp_path, seats):
    films = []
    for keys in ("2", "k", "13", "10"):
        monkeypatch.setenv("GOPS_HOME", str(tmp_path / keys))
        async with sit(seats=seats) as seat:
            await seat.press(*keys)
            await seat.sees("?♥")
            film = [seat.app.export_screenshot()]
            await seat.press("enter")
            sliding = seat.scene
            await seat.sees("South, type")
            film.append(seat.app.export_screenshot())
            await seat.press("right")
            film.append(seat.scene.lifted)
        sliding.laid[0] = 0.5
        canvas = paint(sliding, Size(80, 24))
        films.append([*film, *map(canvas.strip, range(24))])
    assert films[1:] == films[:1] * 3


async def test_no_picture_tells_a_friends_hand_or_bids_when_they_are_hidden(
    sit, monkeypatch, tmp_path
):
    films = []
    for north, south in ("25", "34"):
        monkeypatch.setenv("GOPS_HOME", str(tmp_path / north))
        async with sit(seats="North,South", cards=5, open_bids=False) as seat:
            await seat.press(north, "enter")
            await seat.sees("South, type")
            revealing = seat.scene
            await seat.press(south, "enter")
            await seat.waits_for_round(2)
            await seat.press("right")
            films.append([seat.app.export_screenshot()])
            await seat.press("v")
            await seat.sees("Only North may look", f"×{north}")
            await seat.press("right", "enter")
            await seat.sees("South, type")
            films[-1].append(seat.app.export_screenshot())
        for revealing.phase in (Phase.LAY, Phase.TURN, Phase.SHOW, Phase.AWARD):
            revealing.progress = 0.7
            films[-1] += map(paint(revealing, Size(80, 24)).strip, range(24))
    assert films[0] == films[1]


async def test_an_arrow_does_not_start_from_a_card_typed_in_secret(sit):
    async with sit(seats="North,South") as seat:
        await seat.press("7", "right")
        assert seat.scene.raised == 1


async def test_a_spent_card_typed_in_secret_is_refused_only_at_enter(sit):
    async with sit(seats="North,South") as seat:
        await seat.press(*"7788")
        await seat.waits_for_round(2)
        await seat.press("7")
        await seat.sees("?♥")
        await seat.press("enter")
        await seat.sees("not one of your cards", "North, type")


async def test_friends_draw_lots_and_a_continued_round_keeps_the_laid_card(sit):
    async with sit(seats="North,South", ties="first") as seat:
        await seat.press("7", "7")
        await seat.sees("South, type", "ties by lot")
    async with sit(resume=True, seats="North,South") as seat:
        await seat.sees("South, type")
        await seat.press("9", "9")
        await seat.waits_for_round(2)
    assert bids() == [(7, 9)]


async def test_you_sit_at_the_foot_of_the_table_from_any_seat(sit):
    async with sit(seats="easy,hard,You") as seat:
        await seat.pilot.click(offset=seat.place(4).offset, times=2)
        await seat.waits_for_round(2)
        assert any(row.startswith("▐ ♣ You") for row in seat.text.splitlines())
    assert bids()[0][2] == 4


async def test_two_play_on_after_the_third_resigns(sit):
    async with sit(seats="North,South,West", cards=3) as seat:
        await seat.press(*"3322")
        await seat.sees("West, type")
        await seat.press("escape")
        await seat.is_at(Menu)
        await seat.pilot.click("#resign")
        await seat.is_at(Question)
        await seat.pilot.click("#resigned")
        await seat.waits_for_round(2)
        await seat.press(*"2233")
        await seat.is_at(ResultsDialog)
        await seat.sees("West resigned.", "3 cards, 3 players")
    assert [played[:2] for played in bids()] == [(3, 2), (2, 3), (1, 1)]
