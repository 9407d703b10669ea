import pickle
from dataclasses import FrozenInstanceError

import pytest

import gops


def test_presets_and_their_overrides():
    assert gops.Rules.preset("standard") == gops.Rules(13, 2, "carry", False, True)
    assert gops.Rules.preset("h2g2", players=3) == gops.Rules(13, 3, "first", True, True)
    literature = gops.Rules(5, ties="discard", prize_order="descending", open_bids=False)
    assert gops.Rules.preset("hidden", cards=5) == literature
    with pytest.raises(gops.RulesError, match="standard, h2g2 or hidden"):
        gops.Rules.preset("bbc")


def test_rules_are_frozen_hashable_values():
    rules = gops.Rules(cards=5)
    assert {rules, gops.Rules(cards=5), pickle.loads(pickle.dumps(rules))} == {rules}
    with pytest.raises(FrozenInstanceError):
        rules.cards = 6


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("cards", [0, 14, -1, 5.0, "5", True, None]),
        ("players", [1, 7, 2.0]),
        ("ties", ["split", "Carry", None, ["carry"]]),
        ("first_to_target", [1, "no", None]),
        ("open_discards", [0, "yes"]),
        ("prize_order", ["random", "Descending", None, (3, 2, 1)]),
        ("open_bids", [0, "hidden", None]),
    ],
)
def test_a_bad_option_is_named(field, values):
    for value in values:
        with pytest.raises(gops.RulesError, match=f"^{field} must be"):
            gops.Rules(**{field: value})


@pytest.mark.parametrize(("field", "value"), [("cards", 200), ("cards", 2**40), ("players", 7)])
def test_the_engine_does_not_trust_rules_that_skipped_validation(field, value):
    rules = gops.Rules()
    object.__setattr__(rules, field, value)
    with pytest.raises(gops.RulesError, match=field):
        gops.Game(rules)


def test_a_preset_names_a_rule_that_does_not_exist():
    with pytest.raises(gops.RulesError, match="no rule called card"):
        gops.Rules.preset("h2g2", card=3)
