import pytest
from textual.geometry import Offset

from gops_cli.commands.options import open_saves
from gops_cli.terminal import match
from gops_cli.terminal.results import ResultsDialog
from gops_cli.terminal.scene import SECONDS, Phase

MIDDLE = Offset(2, 2)


async def test_a_click_lifts_and_a_second_click_or_the_button_bids(sit):
    async with sit() as seat:
        await seat.pilot.click(offset=seat.place(4).offset + MIDDLE)
        await seat.pilot.click(offset=(1, 3))
        assert seat.scene.lifted is None
        bottom_row = seat.place(5).offset + Offset(2, 4)
        await seat.pilot.click(offset=seat.place(4).offset + MIDDLE)
        await seat.pilot.click(offset=bottom_row)
        assert (seat.scene.lifted, seat.bids) == (5, [])
        await seat.pilot.click(offset=bottom_row)
        await seat.waits_for_round(2)
        await seat.pilot.click(offset=seat.place(9).offset + MIDDLE)
        await seat.pilot.click(offset=seat.app.screen.table_layout.slot(0).offset + MIDDLE)
        await seat.waits_for_round(3)
        assert seat.bids == [5, 9]


async def test_a_drag_up_bids_and_a_drag_sideways_reorders(sit):
    async with sit(cards=5) as seat:
        await seat.drag(seat.place(1).offset + MIDDLE, seat.place(4).offset + Offset(2, 1))
        assert (seat.scene.hand, seat.scene.lifted, seat.bids) == ([2, 3, 4, 1, 5], None, [])
        await seat.drag(seat.place(3).offset + MIDDLE, (40, 10))
        await seat.waits_for_round(2)
        assert seat.bids == [3]
    async with sit(resume=True) as seat:
        assert seat.scene.hand == [2, 4, 1, 5]


async def test_a_drag_that_comes_back_or_meets_the_menu_bids_nothing(sit):
    async with sit() as seat:
        start = seat.place(7).offset + MIDDLE
        await seat.pilot.mouse_down(offset=start)
        await seat.pilot.hover(offset=(40, 8))
        await seat.pilot.mouse_up(offset=start)
        await seat.pilot.mouse_down(offset=start)
        await seat.pilot.hover(offset=(40, 8))
        assert seat.scene.drag.would_bid
        await seat.press("escape")
        await seat.sees("Paused")
        await seat.press("escape")
        await seat.pilot.mouse_up(offset=(40, 8))
        assert (seat.scene.phase, seat.scene.drag, seat.bids) == (Phase.BID, None, [])


async def test_the_keyboard_alone_picks_reorders_and_bids(sit):
    async with sit() as seat:
        turns = [
            ("enter", "right", "right", "enter"),
            ("left", "left", "space"),
            ("K", "k"),
            ("1", "0", "enter"),
            ("5", "k", "enter", "7", "shift+right", "greater_than_sign", "less_than_sign", "7"),
        ]
        for number, keys in enumerate(turns, 2):
            await seat.press(*keys)
            await seat.waits_for_round(number)
        assert seat.bids == [2, 12, 13, 10, 7]
        await seat.press("a", "shift+left", "shift+right", "shift+right")
        await seat.until(lambda: open_saves().unfinished()[0].hand_orders[0][:3] == (3, 4, 1))
        await seat.press("s")
        assert seat.scene.hand == [1, 3, 4, 5, 6, 8, 9, 11]


async def test_impatience_during_an_animation_skips_it_and_never_bids(sit, monkeypatch):
    monkeypatch.setattr(match, "REPEATED_CLICK_SECONDS", 1000)
    async with sit() as seat:
        SECONDS[Phase.SHOW] = 1000
        card = seat.place(13).offset + Offset(-4, 2)
        inputs = (
            lambda: seat.press("enter", "enter", "enter"),
            lambda: seat.press("space", "x", "space"),
            lambda: seat.drag(card, (40, 8)),
            lambda: seat.pilot.click(offset=card, times=4),
        )
        for number, impatience in enumerate(inputs, 1):
            await seat.press(*str(number + 1) * 2)
            await seat.reaches(Phase.SHOW, number)
            await impatience()
            await seat.waits_for_round(number + 1)
        assert seat.bids == [2, 3, 4, 5]


@pytest.mark.parametrize(
    "cards", [{"1": 1, "\uff17": 7}, {"13": 13, "12": 12, "11": 11, "10": 10, "14": 4, "31": 1}]
)
async def test_a_number_is_read_as_in_line_mode(sit, cards):
    async with sit() as seat:
        for number, keys in enumerate(cards, 2):
            await seat.press(*keys, "enter")
            await seat.waits_for_round(number)
        assert seat.bids == list(cards.values())


@pytest.mark.parametrize(("cards", "keys", "bids"), [(12, "13 55", [5]), (5, "11", [1])])
async def test_a_number_beyond_a_short_deck_is_no_other_card(sit, cards, keys, bids):
    async with sit(cards=cards) as seat:
        await seat.press(*(key.replace(" ", "space") for key in keys))
        await seat.waits_for_round(2)
        assert seat.bids[:1] == bids


async def test_the_number_of_a_spent_card_bids_nothing(sit):
    async with sit() as seat:
        await seat.press("k", "k")
        await seat.waits_for_round(2)
        await seat.press("1", "3", "enter")
        assert (seat.scene.phase, seat.scene.lifted) == (Phase.BID, None)


@pytest.mark.parametrize("gap", [(), ("space",)])
async def test_keys_typed_during_a_reveal_all_count(sit, gap):
    async with sit() as seat:
        SECONDS.update(dict.fromkeys(SECONDS, 1000))
        await seat.press("q", "q", *gap, "j", "j", *gap, "t", "t", *gap, "9", "enter", "x")
        await seat.waits_for_round(5)
        assert seat.bids == [12, 11, 10, 9]


async def test_ten_twice_bids_it_and_typing_the_last_card_deals_no_rematch(sit):
    async with sit(cards=10) as seat:
        await seat.press(*"1010aa22334455667788")
        await seat.is_at(ResultsDialog)
        await seat.press("9", "enter")
        await seat.is_at(ResultsDialog)
    assert seat.bids == [10, *range(1, 10)]
