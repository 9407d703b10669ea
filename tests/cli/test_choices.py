import pytest

import gops
from gops.play import Person
from gops_cli.choices import Choices
from gops_cli.commands.options import open_saves

THREE = gops.Rules(7, 3, "first")


@pytest.mark.parametrize(
    "choices",
    [
        Choices((Person(), "hard"), gops.Rules(5), remember=True),
        Choices((Person(), "easy", "crazy"), THREE, lots=True),
        Choices((Person("North"), "hard", Person("José")), THREE),
        Choices((Person("North"), Person("South"))),
    ],
)
def test_the_last_choices_come_back(choices):
    Choices((Person(), "easy"), lots=True, remember=True).keep(open_saves())
    choices.keep(open_saves())
    assert Choices.last(open_saves()) == choices


def test_a_level_chosen_in_the_browser_outranks_older_seats():
    Choices((Person(), "easy", "crazy"), THREE).keep(open_saves())
    open_saves().change_setting("level", "hard")
    assert Choices.last(open_saves()).seats == (Person(), "hard", "hard")


@pytest.mark.parametrize("odd", [None, 7, "ab", [], [1, 2], ["easy", "hard"], {"cards": 99}, [[]]])
def test_an_odd_setting_gives_the_default(odd):
    for name in ("level", "rules", "seats", "lots", "remember"):
        open_saves().change_setting(name, odd)
    assert Choices.last(open_saves()) == Choices()
