import pytest

import gops


def bids(bot, view):
    return [bot.bid(view, gops.Rng(seed)) for seed in range(30)]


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
