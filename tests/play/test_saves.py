import random
import sqlite3
from contextlib import closing

import pytest

import gops
from gops.play import ConflictError, Person, Saves, StorageError, Visit
from sample_games import random_game
from sample_visits import NORTH, RULES, SOUTH, dealt, play_out, play_round, resumed


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def end_as(result, visit):
    """Play a match of one card against a person, or resign it."""
    visit.deal()
    if result == "draw":
        return play_out(visit)
    return visit.resign(visit.seats.index(NORTH if result == "loss" else SOUTH))


def counted(saves):
    return [sum(getattr(s, n) for s in saves.statistics()) for n in ("wins", "losses", "draws")]


def listed(saves):
    statuses = [entry.status for entry in saves.history()]
    return [statuses.count(result) for result in ("win", "loss", "draw")]


def test_reading_creates_nothing(saves, path):
    assert saves.history() == saves.statistics() == saves.unfinished() == []
    assert not path.exists()


def test_a_laid_card_is_saved_with_the_names_and_the_order_of_the_hand(saves, path):
    visit = dealt([NORTH, SOUTH, "easy"], saves=saves)
    visit.arrange(1, [6, 1, 5])
    visit.bid(1, 4)
    again = resumed(Saves(path))
    assert [again.seen_by(seat) for seat in range(3)] == [visit.seen_by(seat) for seat in range(3)]
    assert (again.seen_by(1)["bid"], again.seen_by(1)["hand"]) == (4, [6, 1, 5, 2, 3, 4])


def test_any_number_of_matches_may_be_unfinished(saves):
    for seats in ([NORTH, "easy"], [NORTH, SOUTH], [SOUTH, "hard"]):
        dealt(seats, saves=saves)
    saves.abandon(2)
    assert [match.id for match in saves.unfinished()] == [3, 1]
    assert [entry.status for entry in saves.history(last=2)] == ["abandoned", "unfinished"]


def test_the_saved_bid_of_a_bot_stands(saves, monkeypatch):
    card = dealt([NORTH, "mirror"], seed=1, saves=saves).seen_by(0)["prize"]
    other = type("Other", (), {"bid": lambda self, view, rng: min(set(view.hand) - {card})})
    monkeypatch.setattr(gops.runners, "create_bot", lambda name: other())
    assert resumed(saves).bid(0, 5).bids == (5, card)


def test_a_round_that_cannot_be_saved_is_not_shown(saves, path):
    visit = dealt([NORTH, "easy"], saves=saves)
    before = visit.seen_by(0)
    execute(path, "CREATE TRIGGER full BEFORE UPDATE ON matches BEGIN SELECT RAISE(FAIL, 'x'); END")
    with pytest.raises(StorageError):
        visit.bid(0, 1)
    assert visit.seen_by(0) == before
    execute(path, "DROP TRIGGER full")
    assert visit.bid(0, 2).bids[0] == 2


def test_a_round_is_played_once_when_two_programs_hold_the_match(saves, path):
    first = dealt([NORTH, "easy"], gops.Rules(cards=2), saves=saves)
    second = resumed(Saves(path))
    for card in (1, 2):
        first.bid(0, card)
        with pytest.raises(ConflictError):
            second.bid(0, card)
        assert second.seen_by(0) == first.seen_by(0)
    (statistics,) = saves.statistics()
    assert statistics.wins + statistics.losses + statistics.draws == 1


def test_a_bot_object_is_never_saved(saves):
    with pytest.raises(gops.ArgumentError, match="built-in bots"):
        dealt([NORTH, gops.create_bot("easy")], saves=saves)
    assert saves.history() == []


def test_a_pair_has_one_tally_wherever_each_sits_and_a_streak_is_a_run_of_wins(saves):
    for number, result in enumerate(("win", "win", "draw", "win", "win", "win", "loss", "win")):
        seats = [NORTH, SOUTH] if number % 2 else [SOUTH, NORTH]
        end_as(result, Visit(seats, gops.Rules(cards=1), saves=saves))
    south, north = saves.statistics()
    assert (north.player, north.opponents, north.level) == ("North", ("South",), None)
    assert (north.wins, north.losses, north.draws, north.win_rate) == (6, 1, 1, 0.75)
    assert (north.streak, north.best_streak, south.wins, south.losses) == (1, 3, 1, 6)


def test_an_account_sees_only_its_own_matches_and_settings(saves):
    guest, stranger = saves.of("guest"), saves.of("stranger")
    play_out(dealt([Person(), "easy"], saves=saves))
    dealt([Person(), Person("Guest", "guest")], saves=saves).resign(0)
    saves.change_setting("level", "hard")
    assert [(entry.id, entry.status) for entry in guest.history()] == [(2, "win")]
    assert stranger.history() == stranger.statistics() == []
    assert (saves.setting("level"), guest.setting("level", "normal")) == ("hard", "normal")
    for read in (guest.match, guest.abandon, Visit(saves=guest).resume):
        with pytest.raises(gops.GopsError, match="no match 1"):
            read(1)


def test_habits_leave_out_hints_people_and_resignations(saves):
    for seats in ([NORTH, "easy"], [NORTH, SOUTH], [NORTH, "easy", "easy"], ["easy", NORTH]):
        play_out(dealt(seats, saves=saves, seed=1))
    hinted = dealt([NORTH, "easy"], saves=saves)
    hinted.hint(0)
    play_out(hinted)
    dealt([NORTH, "easy"], saves=saves).resign(0)
    assert [match.id for match in saves.unaided(10)] == [1, 4]
    assert [match.id for match in saves.series(6, 10)] == [1, 5]


def test_a_game_is_imported_once_and_counts_in_no_statistics(saves):
    game = random_game(RULES, 1)
    assert [saves.add_imported(game), saves.add_imported(game)] == [(1, True), (1, False)]
    assert saves.latest_played_out().game.record() == game.record()
    assert saves.statistics() == []


@pytest.fixture
def three_matches(saves):
    visit = Visit([NORTH, "crazy"], gops.Rules(cards=4), seed=1, saves=saves)
    for _ in range(2):
        visit.deal()
        play_out(visit)
    visit.deal()
    play_round(visit)


@pytest.mark.usefixtures("three_matches")
def test_one_damaged_match_is_marked_and_kept_and_the_rest_work(saves, path):
    execute(path, """UPDATE matches SET record = replace(record, 'um":"', 'um":"x') WHERE id = 1""")
    assert [entry.status == "damaged" for entry in saves.history()] == [True, False, False]
    assert sum(counted(saves)) == 1
    with pytest.raises(StorageError, match=r"match 1 is damaged .* It is kept"):
        saves.match(1)
    assert play_out(resumed(saves))["over"]
    assert [match.id for match in saves.unaided(10)] == [2, 3]


@pytest.mark.usefixtures("three_matches")
@pytest.mark.parametrize(
    "junk",
    ["", "[]", "[[1]]", "{}", "[null,99]", -1, 1.5, b"\xff", "[" * 9999],
    ids=lambda junk: repr(junk)[:12],
)
def test_junk_in_any_column_is_a_clear_error_at_worst(saves, path, junk):
    columns = [row[1] for row in execute(path, "PRAGMA table_info(matches)")]
    for column in set(columns) - {"id", "status"}:
        whole = execute(path, f"SELECT {column}, id FROM matches WHERE id > 1")
        execute(path, f"UPDATE matches SET {column} = ? WHERE id > 1", junk)
        assert saves.history()[0].status != "damaged"
        assert counted(saves) == listed(saves), column
        saves.unfinished(), saves.unaided(5), saves.latest_played_out()
        try:
            Visit(saves=saves).resume(3)
        except StorageError as error:
            assert "match 3 is damaged" in str(error)
        for value, match_id in whole:
            execute(path, f"UPDATE matches SET {column} = ? WHERE id = ?", value, match_id)


@pytest.mark.usefixtures("three_matches")
@pytest.mark.parametrize("change", ["resigned = 7", "status = 'unfinished'", "scores = '[9,0]'"])
def test_a_result_that_does_not_fit_its_row_is_damage(saves, path, change):
    execute(path, f"UPDATE matches SET {change} WHERE id = 1")
    assert saves.history()[0].status == "damaged" and sum(counted(saves)) == 1


@pytest.mark.usefixtures("three_matches")
def test_a_flipped_byte_never_crashes(path, tmp_path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("VACUUM INTO ?", (str(tmp_path / "whole.db"),))
    whole, rng, refused = (tmp_path / "whole.db").read_bytes(), random.Random(1), 0
    for number, place in enumerate(rng.sample([i for i, byte in enumerate(whole) if byte], 200)):
        copy = tmp_path / f"{number}.db"
        copy.write_bytes(whole[:place] + bytes([rng.randrange(256)]) + whole[place + 1 :])
        saves = Saves(copy)
        try:
            assert counted(saves) == listed(saves)
            Visit(saves=saves).resume(3)
        except gops.GopsError:
            refused += 1
    assert 0 < refused < 200


@pytest.mark.parametrize("content", [b"", b"S"])
def test_a_file_of_one_byte_or_none_is_a_new_one(saves, path, content):
    path.write_bytes(content)
    assert saves.history() == []
    assert dealt([NORTH, "easy"], saves=saves).match_id == 1


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 99", "newer gops"), ("PRAGMA application_id = 7", "not a gops")],
)
def test_a_file_that_is_not_ours_to_change_is_left_as_it_is(saves, path, statement, cause):
    dealt([NORTH, "easy"], saves=saves)
    execute(path, statement)
    with pytest.raises(StorageError, match=cause):
        dealt([NORTH, "easy"], saves=Saves(path))
    assert execute(path, "SELECT count(*) FROM matches") == [(1,)]
