"""Positions from real games, for checking one solution against another."""

import gops


def sample_views(rules, lefts, count, seed, players=("easy", "normal", "random")):
    """`count` views, with each number of cards left in `lefts` in turn."""
    rng = gops.Rng(seed)
    bots = [gops.create_bot(name) for name in players]
    for index in range(count):
        game = gops.Game(rules, seed=rng.randrange(2**31))
        pair = rng.choice(bots), rng.choice(bots)
        for _ in range(rules.cards - lefts[index % len(lefts)]):
            game.play(*(bot.bid(game.view(seat), rng) for seat, bot in enumerate(pair)))
        yield game.view(rng.randrange(2))
