import pytest

import gops


def bids(bot, view, count=30):
    return [bot.bid(view, gops.Rng(seed)) for seed in range(count)]


def test_it_reads_how_the_opponent_reached_the_position():
    """The same hands twice: once the opponent bid each prize's value, once the reverse."""
    prizes = [2, 12, 4, 10, 3, 11, 7, 1, 5, 6, 8, 9, 13]
    views = []
    for theirs in (prizes[:6], [14 - prize for prize in prizes[:6]]):
        game = gops.Game(prizes=prizes)
        for mine, bid in zip([1, 13, 5, 9, 6, 7], theirs, strict=True):
            game.play(mine, bid)
        views.append(game.view(0))
    hard = gops.create_bot("hard")
    assert bids(hard, views[0]).count(8) > 15
    assert bids(hard, views[0]) != bids(hard, views[1])


def by_rank(view):
    return sum(prize < view.prize for prize in view.later)


def decides(view):
    return abs(view.lead) + view.stake > sum(view.later)


def sandbagger(view):
    """Throws the four lowest cards, and then bids by rank."""
    return by_rank(view) if len(view.rounds) >= 4 else 0


def underbidder(view):
    """Bids far under the prize, unless the stake decides the match."""
    return -1 if decides(view) else max(by_rank(view) - 5, 0)


def hoarder(view):
    """Overbids, but keeps its four best cards for a stake that decides."""
    return -1 if decides(view) else max(min(by_rank(view) + 2, len(view.hand) - 5), 0)


def turn_taker(view):
    """Overbids only after losing a stake of this size. Hard has to recall that."""
    big = view.stake >= 8
    alike = [past for past in view.rounds if (past.stake >= 8) == big]
    if decides(view):
        return -1
    if alike and alike[-1].winner != view.seat:
        return min(by_rank(view) + 1, len(view.hand) - 1)
    return max(by_rank(view) - (4 if big else 0 if alike else 2), 0)


@pytest.mark.parametrize(
    ("rank", "most"), [(sandbagger, 350), (underbidder, 350), (hoarder, 470), (turn_taker, 390)]
)
def test_a_cheap_trick_does_not_pay(rank, most):
    hard, wins = gops.create_bot("hard"), 0
    for seed in range(1000):
        game, rng = gops.Game(seed=seed), gops.Rng(seed)
        while not game.over:
            view = game.view(0)
            game.play(view.hand[rank(view)], hard.bid(game.view(1), rng))
        wins += game.winner == 0
    assert wins < most


@pytest.mark.parametrize("prize", range(1, 14))
def test_its_opening_bid_varies(prize):
    view = gops.Game(prizes=[prize, *(card for card in range(1, 14) if card != prize)]).view(0)
    opened = bids(gops.create_bot("hard"), view, 200)
    assert max(map(opened.count, view.hand)) <= 140


def test_it_counts_the_pot():
    game = gops.Game(gops.Rules(cards=5), prizes=[5, 4, 1, 2, 3])
    game.play(1, 1)
    game.play(2, 2)
    assert set(bids(gops.create_bot("hard"), game.view(0))) == {5}


def test_it_keeps_nothing_between_matches():
    assert not hasattr(gops.create_bot("hard"), "finish")


@pytest.mark.parametrize("value", [0, -1, 10**9, 1.5, "many"])
def test_bad_rollouts_are_refused(value):
    with pytest.raises(gops.ArgumentError, match="rollouts"):
        gops.create_bot(f"hard:rollouts={value}")


def test_with_hidden_bids_it_still_beats_easy():
    rules, hard, easy = (
        gops.Rules.preset("hidden", cards=9),
        *map(gops.create_bot, ["hard", "easy"]),
    )
    wins = 0
    for seed in range(100):
        game, rng = gops.Game(rules, seed=seed), gops.Rng(seed)
        while not game.over:
            game.play(hard.bid(game.view(0), rng), easy.bid(game.view(1), rng))
        wins += game.winner == 0
    assert wins > 65
