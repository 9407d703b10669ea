from collections import Counter
from itertools import combinations

import pytest

import gops
from gops.arena import tournament
from gops.arena.lineups import lineups_of


@pytest.mark.parametrize(("bots", "seats"), [(64, 2), (9, 3), (8, 4), (6, 6), (9, 6)])
def test_pairs_and_small_fields_play_every_lineup(bots, seats):
    assert lineups_of(bots, seats, gauntlet=False) == tuple(combinations(range(bots), seats))


@pytest.mark.parametrize(("bots", "seats"), [(10, 3), (9, 4), (30, 5), (12, 6), (64, 6)])
def test_a_large_field_plays_as_often_and_meets_evenly(bots, seats):
    lineups = lineups_of(bots, seats, gauntlet=False)
    assert len(lineups) == bots * (bots // 2)
    assert all(len(set(lineup)) == seats for lineup in lineups)
    games = Counter(bot for lineup in lineups for bot in lineup)
    assert games == dict.fromkeys(range(bots), seats * (bots // 2))
    meetings = Counter(pair for lineup in lineups for pair in combinations(lineup, 2))
    assert meetings.keys() == set(combinations(range(bots), 2))
    assert max(meetings.values()) - min(meetings.values()) <= 2


def test_a_gauntlet_meets_all_the_others_as_often():
    games = Counter(bot for lineup in lineups_of(13, 5, gauntlet=True) for bot in lineup)
    assert games == {0: 72} | dict.fromkeys(range(1, 13), 24)


def test_the_one_strong_bot_of_a_large_field_has_the_largest_share():
    rules = gops.Rules(cards=9, players=5)
    result = tournament(["normal", *["random"] * 11], games=40, rules=rules, seed=1)
    assert max(result.standings, key=lambda standing: standing.share).bot == "normal"
    assert sum(standing.share for standing in result.standings) == pytest.approx(12 / 5)


def test_after_ctrl_c_the_bots_that_have_played_are_rated():
    def stop(played, _):
        if played:
            raise KeyboardInterrupt

    with pytest.raises(gops.arena.Interrupted) as stopped:
        tournament(["easy"] * 30, games=5, rules=gops.Rules(players=4), jobs=1, progress=stop)
    assert [standing.games for standing in stopped.value.result.standings] == [5] * 4
