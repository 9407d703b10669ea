import copy
import pickle

import pytest

import gops
from gops.arena import match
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
