"""Saving many visits' bids at once, and letting their bots rest."""

import pytest

import gops
from gops.play import Person, Saves, StorageError, Visit
from sample_visits import NORTH, RULES, SOUTH, dealt, play_out, play_round, resumed


@pytest.fixture
def saves(tmp_path):
    return Saves(tmp_path / "saves.db")


def test_bids_are_saved_together_and_not_before(saves):
    alone, pair = dealt([Person(), "easy"], saves=saves), dealt([NORTH, SOUTH], saves=saves)
    unsaved, idle = dealt([Person(), "easy"]), dealt([Person(), "easy"], saves=saves)
    for visit in (alone, pair, unsaved):
        visit.bid(0, 3, save=False)
    assert saves.match(alone.match_id).game.rounds == ()
    for call in (alone.deal, alone.rest, lambda: alone.bid(0, 4)):
        with pytest.raises(gops.GopsError, match="yet to be saved"):
            call()

    assert Visit.save_together([alone, pair, unsaved, idle]) == [True] * 4
    for visit in (alone, pair):
        again = Visit(saves=saves)
        again.resume(visit.match_id)
        assert again.seen_by(0) == visit.seen_by(0)
    assert play_out(alone)["over"]


def test_a_visit_that_was_overtaken_spoils_no_other(saves):
    other, late = (dealt([Person(), "easy"], saves=saves) for _ in range(2))
    resumed(saves).bid(0, 6)
    for visit in (late, other):
        visit.bid(0, 1, save=False)
    assert Visit.save_together([late, other]) == [False, True]
    late.resume(late.match_id)
    assert [visit.seen_by(0)["last"]["bids"][0] for visit in (late, other)] == [6, 1]


def test_saving_may_be_tried_again(saves, tmp_path):
    visit, path = dealt([Person(), "easy"], saves=saves), tmp_path / "saves.db"
    visit.bid(0, 2, save=False)
    sound = path.read_bytes()
    path.write_text("not a database" * 100)
    with pytest.raises(StorageError):
        Visit.save_together([visit])
    path.write_bytes(sound)
    assert Visit.save_together([visit]) == [True]
    assert len(saves.match(1).game.rounds) == 1


def test_visits_of_two_files_cannot_be_saved_together(tmp_path):
    visits = [dealt([Person(), "easy"], saves=Saves(tmp_path / name)) for name in "ab"]
    for visit in visits:
        visit.bid(0, 1, save=False)
    with pytest.raises(gops.ArgumentError, match="one Saves"):
        Visit.save_together(visits)


def test_crazy_plays_the_same_after_a_rest(tmp_path):
    def games(name, between_rounds):
        saves = Saves(tmp_path / name)
        visit = Visit([Person(), "crazy"], gops.Rules(cards=8), seed=1, saves=saves)
        for _ in range(4):
            visit.deal()
            while not visit.seen_by(0)["over"]:
                play_round(visit)
                between_rounds(visit)
        return [(saves.match(n).game.record(), saves.match(n).follows) for n in range(1, 5)]

    assert games("resting", Visit.rest) == games("awake", lambda visit: None)


def test_crazy_plays_the_same_after_a_rest_late_in_a_long_visit(tmp_path):
    def last_game(name, before_it):
        visit = Visit([Person(), "crazy"], RULES, seed=1, saves=Saves(tmp_path / name))
        for _ in range(8):
            visit.deal()
            play_out(visit)
        before_it(visit)
        visit.deal()
        return play_out(visit)["rounds"]

    assert last_game("resting", Visit.rest) == last_game("awake", lambda visit: None)
