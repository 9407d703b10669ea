import copy
import pickle
from dataclasses import replace

import pytest

import gops
from gops import hidden
from gops.arena import exploit, match
from gops.bots import Perfect
from gops.solver import analyse_view, solve
from minimax import guarantee
from sampling import sample_views


@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_every_mix_guarantees_the_value(ties):
    bot = gops.create_bot("perfect")
    for view in sample_views(gops.Rules(cards=6, ties=ties), range(1, 7), 60, seed=1):
        exact = analyse_view(view)
        assert guarantee(bot.policy(view), exact.payoffs) >= exact.value - 1e-5


def test_it_plays_from_a_table_and_only_that_table_s_rules(tmp_path):
    rules = gops.Rules(cards=5)
    first_bids = solve(rules, out=tmp_path).first_bids
    bot = pickle.loads(pickle.dumps(Perfect(table=tmp_path)))
    view = gops.Game(rules, seed=1).view(0)
    assert bot.policy(view) == {c: p for c, p in enumerate(first_bids[view.prize - 1], 1) if p}
    with pytest.raises(gops.TableError, match="other rules"):
        bot.policy(gops.Game(gops.Rules(cards=4)).view(0))


def test_it_says_what_it_cannot_play(tmp_path):
    with pytest.raises(gops.LimitError, match="gops solve --cards 13 --ties carry --out DIR"):
        Perfect().policy(gops.Game().view(0))
    with pytest.raises(gops.RulesError, match="3 players"):
        Perfect().policy(gops.Game(gops.Rules(cards=3, players=3)).view(0))
    with pytest.raises(gops.TableError, match="not a table"):
        Perfect(table=tmp_path)


def test_a_table_in_memory_is_shared_by_copies_so_it_can_enter_the_arena():
    rules = gops.Rules(cards=4)
    table = solve(rules, keep=True).table
    assert copy.copy(table) is copy.deepcopy(table) is table
    settings = {"rules": rules, "games": 50, "seed": 1}
    margin = match("perfect", "easy", **settings).margin
    assert match(Perfect(table=table), "easy", **settings).margin == margin


@pytest.mark.parametrize("name", ["3", "~/3"])
def test_a_spec_names_a_table_by_a_number_or_from_the_home_folder(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    solve(gops.Rules(cards=3), out=tmp_path / "3")
    with pytest.raises(gops.TableError, match="other rules: 3 cards"):
        gops.create_bot(f"perfect:table={name}").policy(gops.Game().view(0))


HIDDEN = gops.Rules.preset("hidden", cards=4)


def test_it_plays_a_saved_hidden_bid_solution_from_its_file_or_the_best_in_its_folder(tmp_path):
    hidden.solve(HIDDEN, "cfr", 3, out=tmp_path / "cfr.solution")
    best = hidden.solve(HIDDEN, "dcfr", 30, out=tmp_path / "dcfr.solution")
    game = gops.Game(HIDDEN)
    game.play(4, 2)
    expected = {card: chance for card, chance in best.mix(1, [2], ["lost"]).items() if chance}
    for table in (tmp_path, tmp_path / "dcfr.solution", best):
        assert pickle.loads(pickle.dumps(Perfect(table))).policy(game.view(1)) == expected
    assert match(f"perfect:table={tmp_path}", "random", rules=HIDDEN, games=200, seed=1).score > 0.7
    hidden.solve(hidden.HiddenGame(3), "cfr+", 3, out=tmp_path / "cfr+.solution")
    with pytest.raises(gops.TableError, match="solutions of different games"):
        Perfect(tmp_path)


@pytest.mark.parametrize(
    "change", [{"cards": 13}, {"ties": "carry"}, {"prize_order": "ascending"}, {"open_bids": True}]
)
def test_a_hidden_bid_solution_is_refused_under_other_rules(change):
    bot = Perfect(hidden.solve(HIDDEN, iterations=1))
    with pytest.raises(gops.TableError, match="the solution is for other rules"):
        bot.policy(gops.Game(replace(HIDDEN, **change)).view(0))


def test_hidden_bids_refuse_a_solution_for_points_and_a_table_for_open_bids():
    for table in (
        hidden.solve(hidden.HiddenGame(4, objective="points"), iterations=1),
        solve(replace(HIDDEN, open_bids=True), keep=True).table,
    ):
        with pytest.raises(gops.TableError, match="is for other rules"):
            Perfect(table).policy(gops.Game(HIDDEN).view(0))


@pytest.mark.parametrize(
    "change",
    [{"cards": 5}, {"ties": "cancel", "prize_order": "ascending", "first_to_target": True}],
)
def test_it_solves_a_small_hidden_game_by_itself(change):
    assert exploit("perfect", rules=replace(HIDDEN, **change)).value < 0.001
    assert Perfect().policy(gops.Game(replace(HIDDEN, cards=1)).view(0)) == {1: 1}
