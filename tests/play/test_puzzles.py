from datetime import date, timedelta

import pytest

import gops
from gops import coach
from gops.coach.endgames import winning_cards
from gops.play.puzzles import Attempt, Puzzles, Streak

MONDAY = date(2027, 1, 4)
(PUZZLE,) = coach.puzzles(1, seed=1, level=2)


def play(saves, day, slip=False):
    attempt = Attempt(PUZZLE, saves, day and MONDAY + timedelta(day))
    if slip:
        attempt.bid(next(card for card in PUZZLE.view.hand if card != PUZZLE.answer))
        assert (attempt.view, attempt.slips) == (PUZZLE.view, 1)
        assert not winning_cards(attempt.refutation)
    while not attempt.solved:
        attempt.bid(winning_cards(attempt.view)[0])
    return attempt


def streak(saves, day):
    found = Streak.of(saves, MONDAY + timedelta(day))
    return found.days, found.best


def test_a_streak_grows_once_a_day_and_ends_with_a_missed_one(saves):
    for day in (1, 2, 2, None, 3):
        play(saves, day)
    assert [streak(saves, day) for day in (3, 4, 5)] == [(3, 3), (3, 3), (0, 3)]
    play(saves, 5)
    assert streak(saves, 5) == (1, 3)


def test_only_the_first_attempt_of_a_day_counts(saves):
    play(saves, 1)
    play(saves, 1, slip=True)
    assert streak(saves, 1) == (1, 1)
    play(saves, 2, slip=True)
    play(saves, 2)
    assert streak(saves, 2) == (0, 1)


@pytest.mark.parametrize("junk", [3, {"days": "many"}, {"last_tried": "never"}])
def test_an_odd_setting_is_no_streak(saves, junk):
    saves.change_setting("streak", junk)
    play(saves, 1)
    assert streak(saves, 1) == (1, 1)


def test_a_card_that_is_not_held_or_comes_too_late_is_refused(saves):
    spent = PUZZLE.view.rounds[0].bids[0]
    with pytest.raises(gops.IllegalBidError, match="do not hold"):
        Attempt(PUZZLE, saves).bid(spent)
    with pytest.raises(gops.IllegalBidError, match="solved"):
        play(saves, None).bid(PUZZLE.answer)


def test_only_todays_puzzle_counts_and_others_follow_it(saves):
    puzzles = Puzzles(saves)
    first, other_level = puzzles.next(), puzzles.level % 5 + 1
    assert (first.day, puzzles.next().day) == (date.today(), None)
    assert first.puzzle == Puzzles(saves, day=date.today()).next().puzzle
    for options in ({"day": date(2020, 1, 1)}, {"seed": 1}, {"level": other_level}):
        assert Puzzles(saves, **options).next().day is None
