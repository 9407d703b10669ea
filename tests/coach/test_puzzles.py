"""Puzzles, checked by a plain search that shares nothing with the product's."""

from collections import Counter
from functools import cache

import pytest

import gops
from gops import coach
from gops.coach.endgames import defend, winning_cards


@cache
def wins(card, mine, theirs, stake, later, lead):
    for reply in theirs:
        pot = stake if card == reply else 0
        after = lead + (stake if card > reply else -stake if card < reply else 0)
        hand, other = mine - {card}, theirs - {reply}
        if not later and after <= 0:
            return False
        for prize in later:
            if not any(wins(c, hand, other, pot + prize, later - {prize}, after) for c in hand):
                return False
    return True


def plain_search(view):
    mine, theirs, later = map(frozenset, (*view.hands, view.later))
    return [card for card in view.hand if wins(card, mine, theirs, view.stake, later, view.lead)]


@pytest.mark.parametrize("count", [10, pytest.param(100, marks=pytest.mark.slow)])
def test_only_the_answer_wins_by_force(count):
    for puzzle in coach.puzzles(count, seed=1):
        assert plain_search(puzzle.view) == [puzzle.answer]
        assert (puzzle.view.rules, puzzle.view.seat) == (gops.Rules(), 0)
        wins.cache_clear()


def test_the_levels_take_turns_and_grow():
    found = coach.puzzles(10, seed=2)
    assert [puzzle.level for puzzle in found] == [1, 2, 3, 4, 5] * 2
    assert [len(puzzle.view.hand) for puzzle in found] == [3, 4, 5, 5, 6] * 2
    assert found[1::5] == coach.puzzles(2, seed=2, level=2)
    normal = gops.create_bot("normal")
    assert all(normal.bid(p.view, gops.Rng(1)) != p.answer for p in found if p.level >= 4)


def test_a_seed_gives_the_same_puzzles_on_every_machine():
    assert [(p.view.hand, p.view.prize, p.answer) for p in coach.puzzles(5, seed=0)] == [
        ((1, 7, 13), 12, 13),
        ((1, 2, 4, 7), 13, 4),
        ((1, 2, 3, 10, 11), 12, 10),
        ((1, 2, 4, 9, 11), 11, 9),
        ((1, 3, 4, 5, 7, 9), 2, 1),
    ]


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_neither_the_highest_card_nor_the_lowest_is_the_answer_in_over_a_third(level):
    found = coach.puzzles(12, seed=3, level=level)
    places = Counter(p.view.hand.index(p.answer) for p in found)
    assert max(places[0], places[len(found[0].view.hand) - 1]) <= 4
    assert len({puzzle.view for puzzle in found}) == 12


@pytest.mark.parametrize("puzzle", coach.puzzles(4, seed=4))
def test_the_defence_refutes_every_wrong_card_and_not_the_answer(puzzle):
    for card in puzzle.view.hand:
        after = defend(puzzle.view, card)
        assert after.rounds[-1].bids[0] == card
        assert winning_cards(after) == plain_search(after)
        assert bool(plain_search(after)) == (card == puzzle.answer)
