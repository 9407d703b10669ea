"""What follows a match: playing again, and the end of one against a bot that fails."""

import pytest

import gops
from gops.play import Person, Visit
from gops_cli.choices import Choices
from gops_cli.commands.options import open_saves
from gops_cli.terminal import results
from gops_cli.terminal.pages import Question
from gops_cli.terminal.results import ResultsDialog, RoundsDialog

BOT = "class Bot:\n    def bid(self, view, rng):\n        return view.hand[{}]\n"


@pytest.mark.parametrize("lots", [True, False])
async def test_playing_again_after_continuing_keeps_that_matchs_choices(sit, lots):
    rules = gops.Rules.preset("h2g2", cards=2)
    Visit([Person(), "mirror"], rules, saves=open_saves()).deal(lots=lots)
    Choices(lots=not lots).keep(open_saves())
    async with sit(resume=True, lots=not lots) as seat:
        await seat.press("a", "a")
        await seat.is_at(ResultsDialog)
        await seat.press("enter")
        await seat.until(lambda: seat.scene and seat.scene.seen["match"] == 2)
    again = open_saves().match(2)
    assert (again.seats, again.game.rules, again.lots) == ((Person(), "mirror"), rules, lots)


async def test_an_enter_meant_for_the_last_animation_does_not_skip_the_results(sit, monkeypatch):
    monkeypatch.setattr(results, "_SETTLING_SECONDS", 1000)
    async with sit(cards=2) as seat:
        await seat.press("a", "a")
        await seat.sees("PLAY AGAIN")
        await seat.press("enter")
        assert seat.app.focused is None
        assert isinstance(seat.app.screen, ResultsDialog)


async def test_every_named_bot_can_be_reached_on_the_opening_screen(sit):
    names = [f"[b]bot {number} has a long name" for number in range(4)]
    async with sit(None, bots=dict.fromkeys(names, "easy")) as seat:
        await seat.sees("for more", "A gentle first opponent.", "and rarely slips.")
        await seat.press(*["down"] * 6)
        await seat.sees(f"▸ {names[-1]}  Your own bot.", "Friend")
        assert seat.app.screen.choices.seats == (Person(), names[-1])


async def test_a_bot_that_fails_is_explained_and_can_be_mended_without_leaving(sit, tmp_path):
    (path := tmp_path / "ana.py").write_text(BOT.format(2))
    async with sit(seats="You,[b]ana", bots={"[b]ana": str(path)}, cards=3) as seat:
        await seat.press("a", "a")
        await seat.is_at(ResultsDialog)
        await seat.sees("No result", "[b]ana failed in round 2", "IndexError")
        assert "REVIEW" not in seat.text
        path.write_text(BOT.format("-1"))
        await seat.press("enter")
        await seat.waits_for_round(1)
        await seat.press("r")
        await seat.sees("No round has been played yet.")
        await seat.press("a", "a")
        await seat.waits_for_round(2)
        await seat.press("r")
        await seat.is_at(RoundsDialog)
    async with sit(None) as seat:
        await seat.pilot.click("#continue")
        await seat.is_at(Question)
        await seat.sees("--bot")
    assert [line.status for line in open_saves().history()] == ["abandoned", "unfinished"]
