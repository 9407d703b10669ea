import operator
import re

import pytest

import gops
from gops import coach, solver
from gops.cards import parse_card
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
        kind = re.search(
            "too much|more than it had to|wasted|too little|much the same", entry.reason
        )
        kinds.add(kind[0])
        named = parse_card(
            re.search(r"[Tt]he (\w+) (does|gives|never|always|wins|loses)", entry.reason)[1]
        )
        assert entry.mix[named] >= 0.05
        assert (named > bid) == (kind[0] in ("too little", "much the same"))
        if kind[0] == "too little":
            theirs = solver.analyse_position(position).their_strategy
            fares = operator.gt if "wins" in entry.reason else operator.lt
            odds = [sum(p for reply, p in theirs.items() if fares(c, reply)) for c in (bid, named)]
            quoted = re.findall(
                r"\d+%", entry.reason.replace("never", "0%").replace("always", "100%")
            )
            assert quoted == [f"{share:.0%}" for share in odds] and quoted[0] != quoted[1]
    assert {"more than it had to", "too much", "too little"} <= kinds


def test_the_top_card_on_the_least_prize_is_called_too_much():
    game = gops.Game(gops.Rules(cards=4), prizes=[1, 4, 3, 2])
    for bids in [(4, 1), (3, 4), (2, 3), (1, 2)]:
        game.play(*bids)
    reason = coach.review(game).rounds[0].reason
    assert "too much to spend on 1 point" in reason
    assert reason.endswith("saves the 4, with a prize of 4 points still to come.")


def test_reviews_and_hints_are_short_in_a_notebook():
    game = random_game(gops.Rules(6), 1)
    review, hint = coach.review(game), coach.hint(gops.Game(game.rules, seed=1).view(0))
    assert max(len(repr(result)) for result in (review, review.rounds[0], hint)) < 150
    assert review._repr_html_().count("<tr>") == 1 + 6
    assert hint._repr_html_().count("<tr>") == 1 + len(hint.mix)
