import pytest

import gops
from gops import coach
from sample_games import random_game

EQUILIBRIUM = "crazy:exploit=0"
SMALL = {"cards": 6}  # Every position is exact.


def described(games, seat=0):
    return [habit.description for habit in coach.habits(games, seat)]


def one_above(view, rng):
    return view.prize % view.rules.cards + 1


def private_code(view, rng):
    return (5, 3, 6, 1, 4, 2)[view.prize - 1]


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("mirror", "the prize's own value"),
        (one_above, "one above the prize's value"),
        (private_code, "the same card for a prize as in your last match"),
        (lambda view, rng: view.hand[-1], "your highest card"),
    ],
)
def test_a_rule_of_thumb_is_named_with_its_evidence(played, player, words):
    games = played(player, EQUILIBRIUM, 20, **SMALL)
    (habit,) = [habit for habit in coach.habits(games) if words in habit.description]
    assert habit.times == habit.occasions > 1.5 * habit.expected
    assert habit.cost > 0.03
    assert habit.counter.startswith("A bot would")
    assert described(games, seat=1) == []


def test_a_habit_that_shows_only_on_some_occasions_is_pinned_to_them(played):
    steady = gops.create_bot(EQUILIBRIUM)

    def stung(view, rng):
        lost = view.rounds and view.rounds[-1].winner == 1
        return view.hand[-1] if lost else steady.bid(view, rng)

    assert "You bid high after losing a round." in described(
        played(stung, EQUILIBRIUM, 40, **SMALL)
    )


def test_a_few_matches_prove_nothing(played):
    games = played("mirror", "easy", coach.MIN_HABIT_GAMES)
    others = [gops.Game(), random_game(gops.Rules(3, players=3), 1)]
    assert described(games)
    assert described(games[1:] + others) == []


def test_an_old_habit_is_forgotten(played):
    old = played("mirror", "easy", 200, **SMALL)
    assert described(old)
    assert described(old + played(EQUILIBRIUM, "easy", coach.MAX_HABIT_GAMES, **SMALL)) == []


@pytest.mark.parametrize(("cards", "count"), [(6, 40), (13, 4)])
def test_the_equilibrium_raises_few_false_alarms(played, cards, count):
    histories = (played(EQUILIBRIUM, EQUILIBRIUM, 10, seed, cards=cards) for seed in range(count))
    assert sum(bool(described(games, seat)) for games in histories for seat in (0, 1)) <= 1
