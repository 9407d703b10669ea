import pytest

from gops import coach
from gops.coach.ratings import LEVEL_RATINGS, rate


@pytest.mark.parametrize("level", LEVEL_RATINGS)
def test_an_even_score_gives_the_levels_own_rating_and_advises_it(level):
    for results in ([(level, 1), (level, 0)] * 50, [(level, 0.5)] * 100):
        rating = rate(results)
        assert rating.elo == pytest.approx(LEVEL_RATINGS[level], abs=5)
        assert (rating.next_level, rating.matches) == (level, 100)


def test_three_wins_in_four_are_worth_about_190_points():
    assert rate(([("normal", 1)] * 3 + [("normal", 0)]) * 25).elo == pytest.approx(1190, abs=10)


def test_the_interval_narrows_with_more_matches():
    intervals = [rate([("hard", 1), ("hard", 0)] * pairs).interval for pairs in (1, 5, 50)]
    widths = [high - low for low, high in intervals]
    assert widths[0] > 600 > widths[1] > widths[2] > 150


def test_a_sweep_has_a_finite_rating_beyond_the_levels():
    best, worst = rate([("crazy", 1)] * 100), rate([("easy", 0)] * 100)
    assert (best.next_level, worst.next_level) == ("crazy", "easy")
    assert worst.interval[1] < LEVEL_RATINGS["easy"] < LEVEL_RATINGS["crazy"] < best.interval[0]


def test_a_predictable_player_is_readable_and_best_play_is_not(played):
    mirror, best = (coach.readability(played(s, "easy", 8)) for s in ("mirror", "crazy:exploit=0"))
    assert mirror.interval[0] > 0.05 > best.interval[1]
    assert best.interval[0] < 0
    assert max(mirror.best_play, best.best_play) <= 0


def test_readability_is_of_the_chosen_seat_and_needs_a_few_matches(played):
    games = played("crazy:exploit=0", "mirror", 6, cards=7, ties="first")
    assert coach.readability(games, 1).interval[0] > coach.readability(games, 0).loss
    assert coach.readability(games[:2]) is None
    assert coach.readability(played("easy", "easy", 5, cards=1)) is None
