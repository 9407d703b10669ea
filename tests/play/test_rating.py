"""Which saved matches count in a rating."""

import sqlite3
from contextlib import closing

import pytest

import gops
from gops.coach.ratings import rate
from gops.play import Person, Saves, Visit
from sample_visits import NORTH, SOUTH, dealt, play_out, play_round

STANDARD = gops.Rules()


def test_results_resignations_and_matches_abandoned_after_a_bid_count(saves):
    assert saves.rating() is None
    result = play_out(dealt(["easy", NORTH], STANDARD, saves=saves))["results"][1]
    dealt([SOUTH, "hard"], STANDARD, saves=saves).resign(0)
    for bids in (0, 1):
        visit = dealt([NORTH, "normal"], STANDARD, saves=saves)
        for _ in range(bids):
            play_round(visit)
        assert saves.rating().matches == 2
        saves.abandon(visit.match_id)
    score = {"win": 1, "draw": 0.5, "loss": 0}[result]
    assert saves.rating() == rate([("easy", score), ("hard", 0), ("normal", 0)])
    assert saves.rating("South") == rate([("hard", 0)])
    assert saves.of("guest").rating() is None


@pytest.mark.parametrize(
    ("seats", "rules", "options"),
    [
        ([NORTH, "easy"], STANDARD, {"seed": 2**60}),
        ([NORTH, "easy"], gops.Rules(ties="discard"), {}),
        ([NORTH, "easy"], gops.Rules(open_discards=False), {}),
        ([NORTH, "easy"], gops.Rules(cards=12), {}),
        ([NORTH, "easy", "easy"], gops.Rules(players=3), {}),
        ([NORTH, "mirror"], STANDARD, {}),
        ([NORTH, SOUTH], STANDARD, {}),
    ],
)
def test_other_matches_do_not(saves, seats, rules, options):
    visit = dealt(seats, rules, saves=saves, **options)
    later = Visit(saves=saves)
    later.resume(visit.match_id)
    later.resign(0)
    assert saves.rating() is None
    assert not saves.match(1).rated


def test_nor_does_a_hinted_or_an_imported_one(saves):
    visit = dealt([NORTH, "easy"], STANDARD, saves=saves)
    visit.hint(0)
    play_out(visit)
    saves.of("guest").add_imported(saves.match(1).game, [Person(account="guest"), "easy"])
    assert saves.rating() is saves.of("guest").rating() is None


@pytest.mark.parametrize("aid", [lambda visit: visit.hint(0), lambda visit: visit.lay_lowest([0])])
def test_aid_after_the_first_round_neither_dodges_a_loss_nor_earns_a_win(saves, aid, monkeypatch):
    monkeypatch.setattr(Visit, "_next_seed", lambda _: 1)  # A fixed deal that is not a chosen seed.

    def aided(after):
        visit = dealt([NORTH, "easy"], STANDARD, saves=saves)
        for _ in range(after):
            play_round(visit, lambda hand: beating(visit, hand))
        aid(visit)
        return visit

    def beating(visit, hand):
        return min((card for card in hand if card > visit._match.bids[1]), default=min(hand))

    aided(after=0).resign(0)
    winning = aided(after=1)
    assert play_out(winning, lambda hand: beating(winning, hand))["results"][0] == "win"
    assert saves.rating() is None
    aided(after=1).resign(0)
    saves.abandon(aided(after=1).match_id)
    assert saves.rating() == rate([("easy", 0), ("easy", 0)])
    assert [saves.match(number).rated for number in (1, 2, 3, 4)] == [False, False, True, True]


def test_matches_of_version_2_count_unless_their_seed_was_typed(tmp_path):
    saves = Saves(tmp_path / "gops.db")
    for seed in (None, 42, None):
        visit = Visit([NORTH, "easy"], seed=seed, saves=saves)
        for _ in range(2):
            visit.deal()
            visit.resign(0)
    with closing(sqlite3.connect(tmp_path / "gops.db")) as connection:
        columns = [row[1] for row in connection.execute("PRAGMA table_info(matches)")]
        for column in columns[columns.index("record") + 1 :]:
            connection.execute(f"ALTER TABLE matches DROP COLUMN {column}")
        for table in ("tables", "guests", "server", "rooms", "entrants", "pairings"):
            connection.execute(f"DROP TABLE {table}")
        connection.execute("PRAGMA user_version = 2")
    saves = Saves(tmp_path / "gops.db")
    assert [number for number in range(1, 7) if saves.match(number).seeded] == [3, 4]
    assert saves.rating().matches == 4
