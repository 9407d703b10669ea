"""Stored formats do not follow the classes that they are read into."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import gops
from gops.storage.formats import stored_rules


@dataclass(frozen=True, slots=True)
class LaterRules(gops.Rules):
    jokers: int = 0


def test_a_new_field_of_the_rules_changes_no_record():
    assert gops.Game(LaterRules(), seed=1).record() == gops.Game(seed=1).record()
    assert "jokers" not in stored_rules(LaterRules())


def test_a_pickle_from_before_a_field_was_added_takes_its_default():
    rules = gops.Rules.__new__(gops.Rules)
    rules.__setstate__([5, 3, "first", True])
    assert pickle.loads(pickle.dumps(rules)) == gops.Rules(5, 3, "first", True, open_discards=True)


def test_a_record_keeps_the_rules_that_are_not_at_their_defaults():
    game = gops.read_record(Path(__file__).parents[1] / "data" / "record-v1-hidden.json")
    assert game.rules == gops.Rules(4, 5, "cancel", prize_order="ascending", open_bids=False)
    assert [played.bids for played in game.rounds] == [(2, 1, 3, 1, 4), (3, 3, 4, 3, 1)]
