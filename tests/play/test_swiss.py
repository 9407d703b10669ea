"""Swiss pairing against trying every way, and the order of the standings."""

from random import Random

import pytest

from gops.play.rooms import Entrant, Pairing
from gops.play.rooms.standings import ODD_SEAT, standings
from gops.play.rooms.swiss import pair


def every_way(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_way([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


def repeats(pairs, met):
    return sum(met.count((a, b)) + met.count((b, a)) for a, b in pairs)


@pytest.mark.parametrize("count", [2, 4, 6, 8, 10])
def test_nobody_meets_twice_while_that_can_be_avoided(count):
    rng, points, met = Random(count), dict.fromkeys(range(count), 0.0), []
    for round in range(count + 2):
        pairs = pair(points, met, round)
        assert sorted(player for both in pairs for player in both) == list(points)
        assert repeats(pairs, met) == min(repeats(way, met) for way in every_way(list(points)))
        met += pairs
        for first, second in pairs:
            share = rng.choice([0, 0.5, 1])
            points[first] += share
            points[second] += 1 - share


def test_like_scores_meet():
    points, met = dict.fromkeys(range(64), 0), []
    for round in range(4):
        pairs = pair(points, met, round)
        assert all(points[first] == points[second] for first, second in pairs)
        met += pairs
        for winner, _ in pairs:
            points[winner] += 1


def test_ties_go_by_the_opponents_points_and_then_by_the_margin():
    won, drawn = ("win", "loss"), ("draw", "draw")
    played = [
        ((1, 2), (50, 41), won),
        ((3, 4), (90, 1), won),
        ((2, ODD_SEAT), (46, 45), won),
        ((5, 6), (40, 40), drawn),
        ((7, ODD_SEAT), (0, 30), won),  # The one who was ahead gave up.
    ]
    pairings = [Pairing(1, 1, who, "", 1, *outcome, 13, False) for who, *outcome in played]
    found = standings([Entrant(number, "") for number in range(1, 8)], pairings)
    assert [(number, each.place, *each.merit) for number, each in found.items()] == [
        (1, 1, 1, 1, 9),
        (2, 2, 1, 1, -8),
        (3, 3, 1, 0, 89),
        (7, 4, 1, 0, 0),
        (5, 5, 0.5, 0.5, 0),
        (6, 5, 0.5, 0.5, 0),
        (4, 7, 0, 1, -89),
    ]
