import json
import shutil
from pathlib import Path

import pytest

import gops
from gops import coach
from gops.solver import (
    MAX_EXACT_CARDS,
    Table,
    analyse,
    analyse_view,
    cost,
    estimate,
    problem,
    solve,
)
from sample_tables import DATA, contents, flip, stop_after
from sampling import sample_views

SMALL = gops.Rules(cards=7)
NINE = gops.Rules(cards=9, ties="first")


@pytest.fixture
def from_layer_4(monkeypatch):
    """So that a small table keeps several layers."""
    monkeypatch.setattr(problem, "SLIM_FROM", 4)


@pytest.fixture(scope="module")
def nine_cards(tmp_path_factory):
    return solve(NINE, out=tmp_path_factory.mktemp("slim"), slim=True).table


def layers_in(folder):
    return sorted(int(path.stem[-2:]) for path in folder.glob("layer-*"))


def test_it_drops_no_layer_that_cannot_be_solved_on_the_spot():
    assert problem.SLIM_FROM <= MAX_EXACT_CARDS


@pytest.mark.parametrize("objective", ["win", "points"])
@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_it_has_every_value_that_play_needs(from_layer_4, tmp_path, ties, objective):
    rules = gops.Rules(cards=7, ties=ties)
    slim = solve(rules, objective, out=tmp_path, slim=True).table
    full = solve(rules, objective, keep=True).table
    assert layers_in(tmp_path) == [4, 5, 6]
    for view in sample_views(rules, range(1, 8), 280, seed=1):
        position = (view.hand, view.hands[1 - view.seat], view.later, view.stake, view.lead)
        expected = full._layers.matrix(*position) if len(view.hand) > 4 else None
        assert slim._layers.matrix(*position) == expected


def test_layers_are_deleted_as_the_solve_goes(from_layer_4, tmp_path):
    held, sizes = set(), []

    def look(done, total):
        held.add(tuple(layers_in(tmp_path)))
        sizes.append(sum(path.stat().st_size for path in tmp_path.glob("layer-*")))

    solve(SMALL, out=tmp_path, slim=True, progress=look)
    assert held == {(0,), (0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (4, 5, 6)}
    guess = estimate(SMALL, out=tmp_path, slim=True).disk
    assert max(sizes) <= guess < estimate(SMALL, out=tmp_path).disk


@pytest.mark.parametrize("stop_at", range(1, 8))
def test_a_stopped_solve_resumes_without_the_deleted_layers(from_layer_4, tmp_path, stop_at):
    calls = []
    solve(SMALL, out=tmp_path / "whole", slim=True, progress=lambda *call: calls.append(call))
    with pytest.raises(KeyboardInterrupt):
        solve(SMALL, out=tmp_path / "stopped", slim=True, progress=stop_after(stop_at))
    rest = []
    solve(SMALL, out=tmp_path / "stopped", slim=True, progress=lambda *call: rest.append(call))
    assert rest == calls[stop_at:]
    assert contents(tmp_path / "stopped") == contents(tmp_path / "whole")


@pytest.mark.parametrize(("left", "layers_solved"), [(4, 5), (5, 1), (6, 1)])
def test_it_is_repaired_even_in_its_lowest_layer(from_layer_4, tmp_path, left, layers_solved):
    solve(SMALL, out=tmp_path, slim=True)
    before, calls = contents(tmp_path), []
    flip(tmp_path / f"layer-{left:02}.bin", 70)
    solve(SMALL, out=tmp_path, slim=True, progress=lambda *call: calls.append(call))
    assert contents(tmp_path) == before
    assert len(calls) == layers_solved


def test_checking_a_finished_table_needs_no_free_disk(tmp_path, monkeypatch):
    solved = solve(SMALL, out=tmp_path, slim=True)
    usage = cost.shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(cost.shutil, "disk_usage", lambda path: usage)
    assert solve(SMALL, out=tmp_path, slim=True).first_bids == solved.first_bids


def test_perfect_and_the_coach_are_exact_in_every_round(nine_cards):
    game, perfect, rng = gops.Game(NINE, seed=1), gops.bots.Perfect(table=nine_cards), gops.Rng(1)
    assert not coach.hint(game.view(0)).exact
    for laid_first in (False, True):
        assert coach.hint(game.view(0), laid_first=laid_first, table=nine_cards).exact
    while not game.over:
        view = game.view(0)
        found, mix = analyse_view(view, table=nine_cards), perfect.policy(view)
        assert found.exact
        for reply in view.hands[1]:
            earned = sum(share * found.payoffs[card][reply] for card, share in mix.items())
            assert earned >= found.value - 1e-6
        game.play(perfect.bid(view, rng), rng.choice(view.hands[1]))
    rounds = coach.review(game, table=nine_cards).rounds
    assert all(entry.exact and entry.verdict == "sound" for entry in rounds)


def test_a_lead_that_no_play_reaches_is_never_read(from_layer_4, tmp_path):
    slim = solve(SMALL, out=tmp_path, slim=True).table
    hands, later = ([1, 2, 3, 4, 5, 7], [1, 2, 3, 4, 6, 7]), [1, 2, 4, 5, 6]
    covered = [lead for lead in range(-7, 8) if slim._layers.matrix(*hands, later, 3, lead)]
    assert covered == [-7, 7]  # Only the seven has gone.
    assert analyse(*hands, 3, later, lead=1, table=slim) == analyse(
        *hands, 3, later, lead=1, rules=SMALL
    )


@pytest.mark.parametrize("slim", [False, True])
def test_a_table_of_the_other_kind_is_left_alone(tmp_path, slim):
    solve(gops.Rules(cards=4), out=tmp_path, slim=slim)
    before = contents(tmp_path)
    with pytest.raises(gops.TableError, match=r"holds a table for.*slim"):
        solve(gops.Rules(cards=4), out=tmp_path, slim=not slim)
    assert contents(tmp_path) == before


def test_a_version_2_table_opens_and_needs_no_repair(tmp_path):
    folder = Path(shutil.copytree(DATA / "tables-v2/slim", tmp_path / "slim"))
    before, view = contents(folder), gops.Game(gops.Rules(cards=4), seed=1).view(0)
    stored = Table(folder)._layers.matrix(view.hand, view.hand, view.later, view.stake, 0)
    for row, exact in zip(stored, analyse_view(view).payoffs.values(), strict=True):
        assert row == pytest.approx(list(exact.values()), abs=1e-5)
    solve(gops.Rules(cards=4), out=folder, slim=True)
    assert (folder / "layer-03.bin").read_bytes() == before["layer-03.bin"]


def test_the_command_writes_one_and_needs_a_folder(run_gops, tmp_path):
    assert run_gops("solve", "--cards", 5, "--slim", "--out", tmp_path).returncode == 0
    assert json.loads((tmp_path / "table.json").read_text())["version"] == 2
    assert layers_in(tmp_path) == [4]
    refused = run_gops("solve", "--cards", 5, "--slim")
    assert (refused.returncode, "--out" in refused.stderr) == (2, True)
