import re

import pytest

import gops
from gops import coach, solver
from gops.cards import symbol
from sample_games import random_game


def costly_bids(rules, seeds):
    for seed in seeds:
        game = random_game(rules, seed)
        for entry, position in zip(coach.review(game).rounds, game.positions(), strict=False):
            assert (entry.hand, entry.their_hand, entry.later) == (*position.hands, position.later)
            assert bool(entry.reason) == (entry.verdict != "sound")
            if entry.reason:
                yield entry, position, game.rounds[entry.number - 1].bids[0]


@pytest.mark.parametrize("ties", gops.engine.rules.TIE_RULES)
def test_a_reason_points_the_right_way_and_quotes_the_real_odds(ties):
    kinds = set()
    for entry, position, bid in costly_bids(gops.Rules(6, ties=ties), range(60)):
        kind = re.search("between|too much|more than it had to|wasted|too little", entry.reason)[0]
        kinds.add(kind)
        better = [card for card, share in entry.mix.items() if share >= 0.05]
        lower, higher = min(better) < bid, max(better) > bid
        assert (lower, higher) == (kind != "too little", kind in ("between", "too little"))
        named = re.findall(r"The (\w+) ", entry.reason)
        assert named and set(named) <= set(map(symbol, better))
        theirs = solver.analyse_position(position).their_strategy
        takes = sum(share for card, share in theirs.items() if card < bid)
        assert (re.findall(r"\d+%", entry.reason) or ["0%"])[0] == f"{takes:.0%}"
    assert {"between", "too much", "too little"} <= kinds


def test_the_top_card_on_the_least_prize_is_called_too_much():
    game = gops.Game(gops.Rules(cards=4), prizes=[1, 4, 3, 2])
    for bids in [(4, 1), (3, 4), (2, 3), (1, 2)]:
        game.play(*bids)
    reason = coach.review(game).rounds[0].reason
    assert "this 1 point" in reason
    assert reason.endswith("saves your 4 for later prizes, such as the 4 and the 3.")


def test_reviews_and_hints_are_short_in_a_notebook():
    game = random_game(gops.Rules(6), 1)
    review, hint = coach.review(game), coach.hint(gops.Game(game.rules, seed=1).view(0))
    assert max(len(repr(result)) for result in (review, review.rounds[0], hint)) < 150
    assert review._repr_html_().count("<tr>") == 1 + 6
    assert hint._repr_html_().count("<tr>") == 1 + len(hint.mix)
