import pytest

import gops


@pytest.fixture
def played():
    """Finished games between two bots, each named or given as a function of the view and Rng."""

    def bidder(bot):
        return gops.create_bot(bot).bid if isinstance(bot, str) else bot

    def play(first, second, count, seed=0, **rules):
        bidders, rng = (bidder(first), bidder(second)), gops.Rng(seed)
        games = [gops.Game(gops.Rules(**rules), seed=1000 * seed + n) for n in range(count)]
        for game in games:
            while not game.over:
                game.play(*(bid(game.view(seat), rng) for seat, bid in enumerate(bidders)))
        return games

    return play
