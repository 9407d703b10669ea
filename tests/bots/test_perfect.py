import pickle

import pytest

import gops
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
    with pytest.raises(gops.RulesError, match="three players"):
        Perfect().policy(gops.Game(gops.Rules(cards=3, players=3)).view(0))
    with pytest.raises(gops.TableError, match="not a table"):
        Perfect(table=tmp_path)
