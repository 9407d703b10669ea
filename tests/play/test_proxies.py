"""A card that the clock, a stand-in or Finish now laid is not the person's own."""

import pytest

import gops
from gops.play import Visit
from gops.play.reviews import review_match
from gops_cli.text import coaching
from gops_cli.text.summary import summarise
from sample_visits import NORTH, SOUTH, dealt, play_out, play_round, resumed


def on_the_clock(visit):
    while not visit.seen_by(0)["over"]:
        visit.lay_lowest([0])


def test_who_laid_each_card_is_saved(saves):
    visit = dealt([NORTH, SOUTH], gops.Rules(cards=8), saves=saves, seed=3)
    visit.lay_lowest([0])
    visit = resumed(saves)
    visit.bid(1, 8)
    visit.stand_in(1)
    visit.bid(0, 2)
    visit.bid(0, 3)
    visit.come_back(1)
    play_out(visit)
    match = saves.match(1)
    assert match.proxies == {(1, 0): "clock", (2, 1): "stand-in", (3, 1): "stand-in"}
    assert (match.laid_for(0), match.laid_for(1)) == ([1], [2, 3])


def test_finishing_lays_the_rest(saves):
    visit = dealt([NORTH, "easy"], gops.Rules(), saves=saves, seed=1)
    while visit.seen_by(0)["clinched"] is None:
        play_round(visit)
    first = visit.seen_by(0)["round"]
    visit.finish(0)
    assert first < 13
    assert saves.match(1).proxies == {(number, 0): "finish" for number in range(first, 13)}


@pytest.mark.parametrize(("play", "is_own"), [(play_out, True), (on_the_clock, False)])
def test_the_lowest_card_is_a_habit_and_a_mistake_only_if_the_person_chose_it(saves, play, is_own):
    visit = Visit([NORTH, "normal"], gops.Rules(cards=6), saves=saves, seed=1)
    for _ in range(12):
        visit.deal()
        play(visit)
    reviews = [review_match(saves.match(number), saves) for number in (1, 2, 3, 4, 12)]
    assert any(reviewed.review.worst for reviewed in reviews) == is_own
    assert bool(reviews[-1].habits) == is_own
    assert (saves.readability() is not None) == is_own
    for reviewed in reviews:
        rounds = reviewed.review.rounds
        parts = coaching.parts(rounds, reviewed)
        assert 0.5 + sum(parts.values()) == pytest.approx(rounds[-1].chance)
        if not is_own:
            assert parts["your bid"] == 0 and "costly bids" not in summarise(reviewed).cause
            assert coaching.describe_bid(rounds[0], reviewed).startswith("The clock laid your A")
