"""Crazy's true worst case, beside what the punisher takes from it. Ties carry.

Once Crazy plays exactly, nobody can do better against it than the table's value. So only the
rounds before that need a search, which takes in every deal and every reply.
"""

from typing import NamedTuple

import numpy as np
import pytest

import gops
from gops.arena import exploit
from gops.solver import solve
from gops.solver._payoffs import Payoffs


class Values(NamedTuple):
    """The bot's P(win) - P(loss) against each opponent."""

    best_response: float
    punisher: float


class Search:
    """The bot's policy must depend on the position alone, and be exact from `exact` cards."""

    def __init__(self, bot, exact, cards):
        self.bot, self.exact, self.rules = bot, exact, gops.Rules(cards=cards)
        self.deck = set(range(1, cards + 1))
        self.table = Payoffs(True, solve(self.rules, keep=True).table._layers)
        self.known = {}

    def before_prize(self, prizes=(), bids=()):
        deals = [self.with_prize((*prizes, prize), bids) for prize in self.deck - set(prizes)]
        return Values(*np.mean(deals, axis=0))

    def with_prize(self, prizes, bids):
        game = gops.Game(self.rules, prizes=[*prizes, *self.deck - set(prizes)])
        for pair in bids:
            game.play(*pair)
        view = game.view(0)
        policy = self.bot.policy(view)
        subgame = (*view.hands, view.later, view.stake, view.lead)
        payoffs, _ = self.table.matrix(self.rules, 0, *subgame)
        by_table = np.array([policy.get(card, 0) for card in view.hand]) @ payoffs
        if len(view.later) == self.exact:
            return Values(by_table.min(), by_table.min())
        by_reply = [
            sum(share * np.array(self.after(game, card, reply)) for card, share in policy.items())
            for reply in view.hands[1]
        ]
        return Values(min(best for best, _ in by_reply), by_reply[by_table.argmin()][1])

    def after(self, game, *pair):
        position = game.view(0).position()
        after = position.after(*pair, prize=position.later[0])
        if after not in self.known:
            prizes = game.prizes[: len(game.rounds) + 1]
            bids = (*(played.bids for played in game.rounds), pair)
            self.known[after] = self.before_prize(prizes, bids)
        return self.known[after]


def as_score(value):
    return (1 + value) / 2


def test_the_search_agrees_with_gops_exploit(figures):
    """Any bot plays its last card exactly."""
    values = Search(gops.create_bot("easy"), 1, cards=5).before_prize()
    expected = exploit("easy", rules=gops.Rules(cards=5), worst=0).value
    figures.at_most("easy, 5 cards, against gops exploit", abs(values[0] + expected), 1e-6)


@pytest.mark.parametrize(
    ("cards", "exact"),
    [(9, 7), (10, 8), pytest.param(10, 7, marks=pytest.mark.long)],
)
def test_crazy(figures, cards, exact):
    values = Search(gops.bots.Crazy(exploit=0, exact=exact), exact, cards).before_prize()
    name = f"crazy:exploit=0,exact={exact}, {cards} cards, against a best response"
    figures.at_least(name, as_score(values.best_response), 0.493)
    figures.note("  against the punisher", as_score(values.punisher))
    figures.at_least(
        "  which is more by", as_score(values.punisher) - as_score(values.best_response), 0
    )
