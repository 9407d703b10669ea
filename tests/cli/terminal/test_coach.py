import threading
from dataclasses import replace

import pytest
from textual.geometry import Size

import gops
from gops import coach
from gops.coach.candidates import CANDIDATES
from gops.play import Match, Person
from gops.play.reviews import MatchReview, review_match
from gops_cli.commands.options import open_saves
from gops_cli.terminal.results import ResultsDialog
from gops_cli.terminal.review import ReviewApp, ReviewScreen
from gops_cli.terminal.review_painter import ReviewLayout, paint_review
from gops_cli.text import coaching
from gops_cli.text.summary import summarise
from sample_games import random_game


async def test_a_hint_tags_the_cards_until_you_bid(sit):
    async with sit(cards=5) as seat:
        assert not open_saves().unfinished()[0].hinted
        await seat.press("h")
        await seat.sees("50% to win (a draw counts half)")
        assert open_saves().unfinished()[0].hinted
        lines = seat.text.splitlines()
        for card in seat.scene.hand:
            place, share = (
                seat.place(card),
                coach.hint(open_saves().match(1).game.view(0)).mix.get(card),
            )
            foot = lines[place.bottom - 1][place.x : place.right]
            assert foot.strip(" ╰─╯") == (coaching.percent(share) if share else "")
        await seat.press("h")
        await seat.until(lambda: "%" not in seat.text)
        await seat.pilot.click(offset=seat.app.screen.table_layout.hint.offset)
        await seat.sees("to win")
        await seat.press("3", "enter")
        await seat.waits_for_round(2)
        assert "%" not in seat.text


async def test_a_slow_hint_neither_stalls_the_table_nor_shows_in_the_next_round(sit, monkeypatch):
    allowed, real = threading.Event(), coach.hint
    monkeypatch.setattr(coach, "hint", lambda view, **_: allowed.wait(60) and real(view))
    async with sit(cards=5) as seat:
        await seat.press("h", "3")
        await seat.sees("3♥")
        await seat.press("enter")
        allowed.set()
        await seat.waits_for_round(2)
        assert "%" not in seat.text


async def test_three_players_are_told_why_there_is_no_hint(sit):
    async with sit(players=3) as seat:
        await seat.press("h")
        await seat.sees("No hints at this table")
    assert not open_saves().unfinished()[0].hinted


async def test_the_review_opens_from_the_results_and_returns_to_them(sit):
    async with sit(cards=3) as seat:
        for number, key in enumerate("a2", 1):
            await seat.waits_for_round(number)
            await seat.press(key, "enter")
        await seat.is_at(ResultsDialog)
        await seat.pilot.click("#review")
        await seat.sees("Summary", "Try next:")
        await seat.press("left", "right")
        await seat.sees("Round 1 of 3", "Your A", "Best play")
        reviewed = review_match(open_saves().match(1), open_saves())
        await seat.pilot.click(offset=ReviewLayout(seat.app.size, reviewed).column(3).offset)
        await seat.sees("Round 3 of 3")
        await seat.press("right", "right")
        await seat.sees("Habits that", "so far: 1.")
        await seat.press("escape")
        await seat.is_at(ResultsDialog)


async def test_the_review_by_itself_visits_the_worst_bids_in_turn():
    games = (random_game(gops.Rules(6), seed) for seed in range(50))
    game = next(game for game in games if len(coach.review(game).worst) == 2)
    worst = [entry.number for entry in coach.review(game).worst]
    match = Match(game, (Person(), Person("Rival", None)), "imported")
    app = ReviewApp(open_saves(), review_match(match, open_saves()))
    async with app.run_test() as pilot:
        assert isinstance(app.screen, ReviewScreen)
        for number in worst * 2:
            await pilot.press("w")
            await pilot.pause()
            assert app.screen.step == number
        await pilot.press("escape")
    assert app.return_code == 0


@pytest.mark.parametrize("rules", [gops.Rules(1), gops.Rules(ties="first"), gops.Rules(players=3)])
def test_every_step_shows_all_its_words_at_every_size(rules):
    game = random_game(rules, 3)
    wordiest = sorted(CANDIDATES, key=lambda p: -len(p.description + p.counter))[:3]
    habits = [coach.Habit(p.description, p.counter, 400, 300, 100, 0.25) for p in wordiest]
    review = replace(coach.review(game), habit_read=habits[0]) if rules.players == 2 else None
    seats = (Person(), "perfect") if review else (Person(), "normal", "normal")
    reviewed = MatchReview("Match 1", Match(game, seats), 0, review, habits, 40)
    steps = [["without values"]]
    if review:
        steps = [[*coaching.describe_worst(reviewed), *summarise(reviewed)[:2], coaching.LUCK]]
        steps[0] += coaching.describe_parts(review.rounds, reviewed)
    for index in range(len(game.rounds)):
        steps.append([f"Round {index + 1} of", *reviewed.names])
        if review:
            entry = review.rounds[index]
            steps[-1] += [coaching.describe_bid(entry, reviewed), entry.reason, "Chance", "To come"]
    steps.append([text for habit in habits for text in (habit.description, habit.counter)])
    steps[-1].append(coaching.describe_reading(reviewed) or "")
    for size in (Size(80, 24), Size(109, 34), Size(110, 35), Size(200, 60)):
        for step, phrases in enumerate(steps):
            canvas = paint_review(reviewed, step, size)
            rows = (canvas.strip(y).text.strip(" ▐▌") for y in range(size.height))
            text = " ".join(" ".join(rows).split())
            assert [phrase for phrase in phrases if phrase not in text] == []


async def test_playing_on_from_a_round_counts_nowhere_and_comes_back_to_the_review(sit):
    async with sit(cards=4) as seat:
        await seat.press(*"aa2233")
        await seat.is_at(ResultsDialog)
        before = open_saves().history(), open_saves().statistics()
        await seat.pilot.click("#review")
        await seat.sees("Summary")
        await seat.press("right", "right", "right", "p")
        await seat.waits_for_round(3)
        assert seat.scene.hand == [3, 4]
        assert seat.scene.seen["prize"] == open_saves().match(1).game.prizes[2]
        await seat.press("4", "4")
        await seat.is_at(ResultsDialog)
        await seat.sees("This was practice")
        await seat.pilot.click("#again")
        await seat.waits_for_round(3)
        await seat.press("escape")
        await seat.sees("Leave this practice")
        await seat.press("down", "enter")
        await seat.sees("P Play on", "Round 3 of 4")
    assert (open_saves().history(), open_saves().statistics()) == before


async def test_a_game_of_bots_is_seen_from_either_side_and_played_on_against_crazy(seat_at):
    seats = (Person("mine.py"), Person("theirs.py", None))
    match = Match(random_game(gops.Rules(4), 1), seats, "imported")
    app = ReviewApp(open_saves(), review_match(match, open_saves()))
    async with app.run_test() as pilot:
        seat = seat_at(pilot)
        await seat.sees("mine.py's side")
        await seat.press("s")
        await seat.sees("theirs.py's side")
        await seat.press("h", "end", "left")
        await seat.sees("Round 3 of 4")
        await seat.press("p")
        await seat.waits_for_round(3)
        assert seat.scene.seen["names"] == ["Crazy", "You"]


async def test_a_hint_in_a_race_counts_the_bots_card_as_laid(sit):
    async with sit(cards=5, ties="first") as seat:
        await seat.press("h")
        await seat.sees("to win", "1st")
        view = open_saves().match(1).game.view(0)
        assert seat.scene.hint == coach.hint(view, laid_first=True) != coach.hint(view)
