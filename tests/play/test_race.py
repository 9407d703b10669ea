"""Against Mirror, bidding the prize's value always ties, so the winner is whoever laid first."""

import pytest

import gops
from gops import coach
from gops.play import Person, Visit
from gops.play.race import LATEST_SECONDS, SOONEST_SECONDS
from sample_visits import NORTH, SOUTH, dealt, play_out, resumed

FIRST = gops.Rules(cards=6, ties="first")
GUEST = Person("South", account="guest")


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


def tie(visit, seat=0):
    return visit.bid(seat, visit.seen_by(seat)["prize"])


def test_the_bot_lays_when_its_countdown_ends(clock):
    visit = dealt([NORTH, "mirror"], FIRST, clock=clock, seed=1)
    for early, winner in ((0.01, 0), (-0.01, 1), (0.01, 0)):
        seen = visit.seen_by(0)
        assert SOONEST_SECONDS <= seen["countdowns"][1] <= LATEST_SECONDS
        assert seen["laid"] == [False, False]
        clock.now += seen["countdowns"][1] - early
        assert visit.seen_by(0)["laid"] == [False, winner == 1]
        assert tie(visit).winner == winner


def test_the_delay_says_nothing_of_the_card(clock):
    def delays(bot):
        visit = dealt([NORTH, bot], FIRST, clock=clock, seed=1)
        return [(visit.seen_by(0)["countdowns"], visit.bid(0, card))[0] for card in (1, 2, 3)]

    assert delays("mirror") == delays("random") == delays("normal")


@pytest.mark.parametrize("stop", [lambda visit: visit.pause(), lambda visit: visit.hint(0)])
def test_a_pause_or_a_hint_gives_up_only_this_rounds_race(clock, stop):
    visit = dealt([NORTH, "mirror"], FIRST, clock=clock)
    stop(visit)
    assert [tie(visit).winner, tie(visit).winner] == [1, 0]


def test_leaving_and_coming_back_gives_up_the_race(clock, saves):
    dealt([NORTH, "mirror"], FIRST, clock=clock, saves=saves)
    assert tie(resumed(saves, clock=clock)).winner == 1


@pytest.mark.parametrize("raced", [True, False])
def test_a_hint_counts_the_card_that_it_lets_the_bot_lay(clock, raced):
    visit = dealt([NORTH, "mirror"], FIRST, clock=clock if raced else None, seed=1)
    view = gops.Game(FIRST, seed=1).view(0)
    assert visit.hint(0) == coach.hint(view, laid_first=raced)
    assert (visit.hint(0).chance < 0.49) == raced


def test_among_people_the_first_bid_is_first_even_across_a_restart(clock, saves):
    visit = dealt([NORTH, GUEST], FIRST, clock=clock, saves=saves)
    for first in (1, 0, 1):
        tie(visit, first)
        visit = Visit(saves=saves, clock=clock)
        visit.resume(1)
        assert tie(visit, 1 - first).winner == first


@pytest.mark.parametrize("with_clock", [True, False])
def test_lots_give_each_seat_some_ties(clock, with_clock):
    visit = dealt([NORTH, GUEST], FIRST, clock=clock if with_clock else None, seed=1)
    winners = []
    for _ in range(40):
        visit.deal(lots=with_clock)
        assert visit.seen_by(0)["race"] is None
        tie(visit, 0)
        winners.append(tie(visit, 1).winner)
    assert 10 <= sum(winners) <= 30


@pytest.mark.parametrize("lots", [False, True])
def test_a_rematch_keeps_the_choice_of_lots_even_after_a_resume(clock, saves, lots):
    Visit([NORTH, "mirror"], FIRST, saves=saves).deal(lots=lots)
    visit = resumed(saves, clock=clock)
    play_out(visit)
    visit.deal()
    seen = visit.seen_by(0)
    assert (visit.rules, seen["lots"], seen["race"] is None) == (FIRST, lots, lots)
    visit.deal(lots=not lots)
    assert visit.seen_by(0)["lots"] != lots


def test_people_who_share_a_device_always_draw_lots(clock, saves):
    dealt([NORTH, SOUTH], FIRST, saves=saves, seed=1)
    visit, winners = resumed(saves, clock=clock, seed=1), []
    for _ in range(40):
        tie(visit, 0)
        winners.append(tie(visit, 1).winner)
        visit.deal()
    assert 10 <= sum(winners) <= 30
    assert visit.seen_by(0)["lots"]


def test_the_bots_delay_begins_when_the_head_start_ends(clock):
    plain, ahead = (
        dealt([NORTH, "mirror"], FIRST, clock=clock, seed=1, head_start=seconds)
        for seconds in (0, 2)
    )
    countdown = plain.seen_by(0)["countdowns"][1]
    assert (plain.seen_by(0)["starts_in"], ahead.seen_by(0)["starts_in"]) == (0, 2)
    clock.now += 2
    seen = ahead.seen_by(0)
    assert (seen["starts_in"], seen["countdowns"][1]) == (0, pytest.approx(countdown))


def test_the_forced_last_card_is_not_raced(clock):
    visit = dealt([NORTH, "mirror"], gops.Rules(cards=2, ties="first"), clock=clock)
    assert visit.seen_by(0)["race"] == []
    tie(visit)
    assert visit.seen_by(0)["race"] is None
