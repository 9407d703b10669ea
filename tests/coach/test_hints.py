import numpy as np
import pytest

import gops
from gops import coach
from minimax import game_value, position_value
from sample_games import random_game


def payoffs_with_ties_lost(view):
    def after(mine, theirs):
        lead = view.lead + (view.stake if mine > theirs else -view.stake)
        hands, later = (set(view.hand) - {mine}, set(view.hands[1]) - {theirs}), set(view.later)
        return np.mean(
            [position_value("first", "win", *hands, p, later - {p}, lead=lead) for p in later]
        )

    return np.array([[after(mine, theirs) for theirs in view.hands[1]] for mine in view.hand])


@pytest.mark.parametrize("seed", range(6))
def test_a_card_already_laid_wins_this_rounds_tie(seed):
    view = random_game(gops.Rules(5, ties="first"), seed, 2).view(0)
    hint, payoffs = coach.hint(view, laid_first=True), payoffs_with_ties_lost(view)
    value = game_value(payoffs)
    assert hint.chance == pytest.approx((value + 1) / 2, abs=1e-4)
    mix = np.array([hint.mix.get(card, 0) for card in view.hand])
    assert min(mix @ payoffs) == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize("cards", [1, 4, 9, 13])
def test_laying_second_is_worse_only_where_the_first_laid_wins(cards):
    raced = gops.Game(gops.Rules(cards, ties="first"), seed=1).view(0)
    assert coach.hint(raced, laid_first=True).chance < coach.hint(raced).chance - 0.005
    carried = gops.Game(gops.Rules(cards), seed=1).view(0)
    assert coach.hint(carried, laid_first=True) == coach.hint(carried)
