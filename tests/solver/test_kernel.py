from functools import cache

import numpy as np
import pytest

from gops.kernel._kernel import kernels, use_kernel
from gops.solver._matrix import solve_game, solve_games
from minimax import game_value

SHAPES = [(1, 1), (1, 5), (6, 1), (2, 2), (3, 7), (8, 4), (8, 8), (12, 13), (13, 13)]


@cache
def hard_games(rows, columns):
    """Sixteen games, one for each lane, and their values by SciPy."""
    rng = np.random.default_rng([rows, columns])
    smooth = rng.uniform(-1, 1, (8, rows, columns))
    smooth[0] = 0.25
    smooth[1] = smooth[1][rng.integers(0, min(rows, 2), rows)]  # Duplicate rows.
    smooth[2] = smooth[2][:, rng.integers(0, min(columns, 3), columns)]
    smooth[3] = np.outer(smooth[3][:, 0], smooth[3][0])
    smooth[4] = 1 - 1e-6 * smooth[4] ** 2
    coarse = rng.integers(-1, 2, (8, rows, columns)).astype(float)  # Highly degenerate.
    coarse[0] = np.eye(rows, columns)
    coarse[1] = np.sign(np.subtract.outer(range(rows), range(columns)))
    coarse[2] += 1e-7 * smooth[5]
    games = np.concatenate([smooth, coarse]).astype(np.float32)
    return games, [game_value(game) for game in games]


@pytest.mark.parametrize("shape", SHAPES)
def test_batches_match_scipy(kernel, shape):
    games, expected = hard_games(*shape)
    values, gap = solve_games(games, 2e-6)
    assert values == pytest.approx(expected, abs=3e-6)
    assert gap <= 2e-6


def test_the_kernel_solves_most_games_without_a_retry(kernel):
    games = np.random.default_rng(0).uniform(-1, 1, (16, 8, 8)).astype(np.float32)
    values, gap = solve_games(games, np.inf)
    assert values == pytest.approx([game_value(game) for game in games], abs=1e-5)
    assert 0 < gap < 1e-4


def test_a_lane_does_not_depend_on_its_neighbours(kernel):
    games, _ = hard_games(8, 8)
    alone = [solve_games([game], 2e-6)[0][0] for game in games]
    assert solve_games(games, 2e-6)[0] == alone


@pytest.mark.parametrize("shape", SHAPES)
def test_double_precision_mixes_guarantee_the_value(shape):
    for game, expected in zip(*hard_games(*shape), strict=True):
        value, mine, theirs, gap = solve_game(game)
        assert value == pytest.approx(expected, abs=2e-7)
        assert (np.array(mine) @ game).min() >= value - 1e-8
        assert (game @ np.array(theirs)).max() <= value + 1e-8
        assert gap < 1e-8


def test_payoffs_that_are_not_numbers_still_give_a_mix():
    _, mine, _, _ = solve_game([[np.nan, 1], [np.inf, -1]])
    assert sum(mine) == pytest.approx(1)


@pytest.mark.parametrize("name", kernels())
def test_the_environment_picks_the_kernel(name, monkeypatch):
    from gops.solver import kernel_name

    with monkeypatch.context() as patch:
        patch.setenv("GOPS_KERNEL", name)
        use_kernel()
        assert kernel_name() == name
    use_kernel()


def test_an_unknown_kernel_is_refused(run_gops):
    result = run_gops("solve", "--cards", 3, env={"GOPS_KERNEL": "mmx"})
    assert result.returncode == 2
    assert "GOPS_KERNEL must be one of" in result.stderr
