"""Visits and saves under every kind of rules, and what hidden bids keep hidden."""

from dataclasses import replace

import pytest

import gops
from gops.play import Person, Saves, Visit
from gops.play.reviews import review_match
from gops.play.seen import seen_by_all, seen_round
from sample_games import every_hidden_variant, random_game, whole_family, with_other_hidden_bids
from sample_visits import NORTH, SOUTH, dealt, people, play_out, play_round, resumed

HIDDEN = gops.Rules.preset("hidden", cards=5)


@whole_family
def test_a_match_is_saved_continued_counted_and_reviewed(saves, rules):
    rules, seats = replace(rules, cards=4), [NORTH, *["easy"] * (rules.players - 1)]
    visit = dealt(seats, rules, saves=saves, seed=2)
    before = visit.seen_by(0)
    assert gops.Rules(**before["rules"]) == rules
    visit = resumed(saves)
    assert visit.seen_by(0) == before
    seen, match = play_out(visit), saves.match(1)
    assert [entry["bids"] for entry in seen["rounds"]] == [list(r.bids) for r in match.game.rounds]
    assert [(entry.rules, entry.status) for entry in saves.history()] == [
        (rules, seen["results"][0])
    ]
    assert [entry.rules for entry in saves.statistics()] == [rules]
    if rules.players > 2 or not rules.open_bids:
        assert review_match(match, saves).review is None
        assert saves.unaided(1) == [] and not before["can_hint"]


def test_statistics_keep_rules_and_tables_apart(saves):
    tables = [
        ([NORTH, "easy"], gops.Rules()),
        ([NORTH, "easy"], gops.Rules(open_bids=False)),
        ([NORTH, "easy"], gops.Rules(prize_order="ascending")),
        ([NORTH, "easy", "easy", "normal"], gops.Rules(players=4)),
        ([NORTH, "easy", "normal", "normal"], gops.Rules(players=4)),
    ]
    for seats, rules in tables:
        dealt(seats, rules, saves=saves).resign(0)
    assert [entry.losses for entry in saves.statistics()] == [1] * len(tables)
    assert saves.rating().matches == 1


def test_the_last_of_six_seats_can_resign_and_the_others_play_on(saves):
    rules = gops.Rules(cards=3, players=6)
    dealt(people(rules), rules, saves=saves, seed=1).resign(5)
    visit = resumed(saves)
    while not (seen := visit.seen_in_turn())["over"]:
        visit.bid(seen["seat"], seen["hand"][0])
    assert (seen["resigned"], seen["results"][5]) == (5, "loss")


@pytest.mark.parametrize(
    ("ties", "bids", "tied"),
    [
        ("cancel", (5, 5, 4, 2, 2, 1), [0, 1, 3, 4]),
        ("carry", (5, 5, 4, 2, 2, 1), [0, 1]),
        ("carry", (5, 4, 4, 2, 2, 1), []),
    ],
)
def test_a_round_says_which_bids_tied(ties, bids, tied):
    game = gops.Game(gops.Rules(players=6, ties=ties), seed=1)
    assert seen_round(game.play(*bids), game.rules)["tied"] == tied


def given_to_seat_0(game, saves):
    """All that it is told while these bids are laid at a table, as a person or as a bot."""
    others = [Person(f"P{seat}", f"guest-{seat}") for seat in range(1, game.rules.players)]
    visit, told = dealt([NORTH, *others], game.rules, saves=saves, seed=game.seed), []
    for played in game.rounds:
        for seat in reversed(range(game.rules.players)):
            returned = visit.bid(seat, played.bids[seat])
            told += [visit.seen_by(0), seen_by_all(visit._match)]
        told += [returned, visit.seen_in_turn(), saves.history()[0]._replace(started=None)]
    with pytest.raises(gops.RulesError, match="hints are only"):
        visit.hint(0)
    visit.stand_in(0)
    told.append(visit.seen_by(0))

    class Listener:
        def bid(self, view, rng):
            told.append(view)
            return view.hand[0]

    number = len(game.rounds) + 1
    Visit.play_on([Listener(), *others], game, number)
    return [*told, Visit.play_on([NORTH, *others], game, number).seen_by(0)]


@every_hidden_variant
def test_nothing_that_a_seat_is_given_depends_on_a_hidden_card(rules, tmp_path):
    game = random_game(rules, seed=5, rounds=2)
    twin = with_other_hidden_bids(game, 0)
    assert twin.rounds != game.rounds
    first, second = (Saves(tmp_path / name) for name in "ab")
    assert given_to_seat_0(game, first) == given_to_seat_0(twin, second)
    assert first.match(1).game.rounds == game.rounds


def test_a_shared_screen_shows_nobodys_cards_unless_it_is_asked_to():
    screens = []
    for north, south in ((2, 5), (3, 4)):
        visit = dealt([NORTH, SOUTH], HIDDEN)
        visit.bid(0, north)
        halfway = visit.seen_in_turn()
        visit.bid(1, south)
        screens.append([halfway, visit.seen_in_turn()])
    assert screens[0] == screens[1]
    assert (halfway["covered"], halfway["hand"]) == (True, [0] * 5)
    assert visit.seen_in_turn(uncovered=True) == visit.seen_by(0)
    assert visit.seen_by(0)["hands"] == [[1, 2, 4, 5], []]


def test_everything_is_shown_once_a_match_is_resigned():
    visit = dealt([NORTH, "mirror"], HIDDEN)
    assert play_round(visit).bids == (1, 0)
    visit.resign(0)
    seen = visit.seen_in_turn()
    assert (seen["last"]["bids"], seen["hands"][1]) == ([1, 5], [1, 2, 3, 4])
