import gops
from gops import coach


def one_above(view):
    return min(view.hand, key=lambda card: (abs(card - view.prize - 1), -card))


def six_games_against(name, seed, bid=one_above):
    bot, rng = gops.create_bot(name), gops.Rng(seed)
    games = [gops.Game(seed=100 * seed + number) for number in range(6)]
    for game in games:
        while not game.over:
            game.play(bid(game.view(0)), bot.bid(game.view(1), rng))
        bot.finish(game.view(1))
    return games


def test_six_losses_to_crazy_by_one_habit_are_not_put_down_to_luck():
    *earlier, last = six_games_against("crazy", seed=1)
    review = coach.review(last, earlier=earlier)
    assert last.winner == 1
    assert review.habit_read.description == "You bid one above the prize's value."
    read = [entry for entry in review.rounds if entry.read]
    rounds = [last.rounds[entry.number - 1] for entry in read]
    assert all(played.bids[0] == played.prize + 1 for played in rounds)
    assert sum(entry.guess for entry in read) < -0.2
    assert review.worst[0] in read


def test_the_same_habit_is_not_called_read_by_a_bot_that_does_not_look():
    for seed in range(3):
        *earlier, last = six_games_against("crazy:exploit=0", seed)
        assert coach.habits([*earlier, last])
        assert coach.review(last, earlier=earlier).habit_read is None


def test_nothing_is_called_read_unless_the_earlier_games_are_given():
    review = coach.review(six_games_against("crazy", seed=1)[-1])
    assert review.habit_read is None
    assert not any(entry.read for entry in review.rounds)
