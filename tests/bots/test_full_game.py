"""Crazy and the estimates, held to exact values from the solved 13-card game.

training/positions.py wrote the positions, which have 9 to 12 cards left.
"""

import csv
from pathlib import Path

import numpy as np
import pytest

import gops
from gops.solver import analyse_view

DATA = Path(__file__).parents[1] / "data"
ROUNDING = 1e-4


@pytest.fixture(scope="module")
def positions():
    """Each view, with its exact value and matrix."""
    found = []
    with (DATA / "positions-13-carry-win.csv").open() as file:
        for row in csv.DictReader(file):
            prizes, mine, theirs = (
                list(map(int, row[key].split())) for key in ("prizes", "my_bids", "their_bids")
            )
            game = gops.Game(prizes=prizes)
            for bids in zip(mine, theirs, strict=True):
                game.play(*bids)
            payoffs = np.array(row["payoffs"].split(), dtype=float).reshape(13 - len(mine), -1)
            found.append((game.view(0), float(row["value"]), payoffs))
    assert len(found) == 200
    return found


def test_crazy_gives_little_away(positions):
    bot, losses = gops.bots.Crazy(exploit=0), []
    for view, value, payoffs in positions:
        policy = bot.policy(view)
        losses.append(value - ([policy.get(card, 0) for card in view.hand] @ payoffs).min())
    # The shipped weights lose 0.0018 a bid here, which is 0.09 points of match score.
    assert np.mean(losses) < 0.0022
    assert max(losses) < 0.02


def test_the_second_round_is_exact_and_later_ones_are_close(positions):
    for view, value, payoffs in positions:
        found = analyse_view(view)
        assert found.exact == (len(view.hand) == 12)
        assert found.value == pytest.approx(value, abs=ROUNDING if found.exact else 0.02)
        if found.exact:
            matrix = [list(row.values()) for row in found.payoffs.values()]
            np.testing.assert_allclose(matrix, payoffs, atol=ROUNDING)


def test_the_book_has_every_first_prize_and_only_its_own_rules():
    for prize in range(1, 14):
        deal = [prize, *(card for card in range(1, 14) if card != prize)]
        found = analyse_view(gops.Game(prizes=deal).view(0))
        assert found.exact
        assert found.value == pytest.approx(0, abs=ROUNDING)
    assert not analyse_view(gops.Game(gops.Rules(ties="discard"), seed=1).view(0)).exact
    assert not analyse_view(gops.Game(seed=1).view(0), objective="points").exact


def test_the_shipped_files_stay_small():
    sizes = {
        path.stem: path.stat().st_size for path in gops.solver.evaluator.shipped.DATA.iterdir()
    }
    assert sizes["win"] + sizes["points"] <= 1_000_000
    assert sizes["book"] <= 2_000_000
