"""Whether the rating and the measure of readability tell the truth about players of known skill."""

from itertools import combinations
from statistics import fmean

import gops
from gops import arena, coach
from gops.coach.ratings import LEVEL_RATINGS, rate

PLAYERS = ("random", "easy", "normal", "hard", "crazy")
RUNS, MATCHES, VISIT = 100, 40, 10


def play(player, opponent, seed):
    game, rng = gops.Game(seed=seed), gops.Rng(seed)
    while not game.over:
        game.play(player.bid(game.view(0), rng), opponent.bid(game.view(1), rng))
    for seat, bot in enumerate((player, opponent)):
        if hasattr(bot, "finish"):
            bot.finish(game.view(seat))
    return game


def following_advice(spec, run):
    """The rating of a player who always takes the level that it names, in visits as the arena's."""
    results = []
    for number in range(MATCHES):
        if number % VISIT == 0:
            pairs = {name: (gops.create_bot(spec), gops.create_bot(name)) for name in LEVEL_RATINGS}
        level = rate(results).next_level
        game = play(*pairs[level], seed=(PLAYERS.index(spec) * RUNS + run) * MATCHES + number)
        results.append((level, {0: 1, None: 0.5, 1: 0}[game.winner]))
    return rate(results)


def test_the_rating_orders_players_as_a_tournament_does(figures):
    standings = arena.tournament(PLAYERS, games=1000, seed=2).standings
    true = {each.bot: 1000 + each.elo for each in standings}
    drift = max(abs(true[level] - elo) for level, elo in LEVEL_RATINGS.items())
    figures.at_most("the levels' fixed ratings, furthest from the tournament's", drift, 25)

    runs = [{spec: following_advice(spec, run) for spec in PLAYERS} for run in range(RUNS)]
    apart = [(a, b) for a, b in combinations(PLAYERS, 2) if true[b] - true[a] > 150]
    ordered = fmean(all(run[a].elo < run[b].elo for a, b in apart) for run in runs)
    figures.at_least(f"runs in the tournament's order after {MATCHES} matches", ordered, 0.9)
    for spec in PLAYERS:
        figures.note(f"{spec}: Elo in the tournament", true[spec])
        figures.note(f"{spec}: mean rating", fmean(run[spec].elo for run in runs))
    intervals = [(true[spec], *run[spec].interval) for run in runs for spec in PLAYERS]
    held = fmean(low <= elo <= high for elo, low, high in intervals)
    figures.at_least("intervals that hold the tournament's Elo", held, 0.95)
    figures.note("their mean half-width", fmean((high - low) / 2 for _, low, high in intervals))


def test_predictable_players_are_the_most_readable(figures):
    specs = ("mirror", "normal", "random", "easy", "hard", "crazy", "crazy:exploit=0")
    losses = {}
    for spec in specs:
        losses[spec] = []
        for run in range(10):
            bots = gops.create_bot(spec), gops.create_bot(PLAYERS[1 + run % 4])
            games = [play(*bots, seed=100 * run + number) for number in range(MATCHES)]
            losses[spec].append(coach.readability(games).loss)
        figures.note(f"{spec}: what a reader wins a bid, %", 100 * fmean(losses[spec]))
    rankings = [sorted(specs, key=lambda spec: losses[spec][run]) for run in range(10)]
    worst = fmean(set(ranking[-2:]) == {"mirror", "normal"} for ranking in rankings)
    figures.at_least("runs in which mirror and normal are the most readable", worst, 0.9)
    best = min(specs, key=lambda spec: fmean(losses[spec]))
    figures.judge("the least readable on average", best, specs[-1], best == specs[-1])
    figures.note("runs in which it is", fmean(ranking[0] == best for ranking in rankings))


class OneAbove:
    def bid(self, view, rng):
        return min(view.hand, key=lambda card: (abs(card - view.prize - 1), -card))


def test_a_habit_is_called_read_only_against_a_bot_that_reads(figures):
    def reviewed(opponent, runs):
        for run in range(runs):
            bots = OneAbove(), gops.create_bot(opponent)
            *earlier, last = games = [play(*bots, seed=10 * run + number) for number in range(3)]
            yield bool(coach.review(last, earlier=earlier).habit_read), bool(coach.habits(games))

    read, named = map(fmean, zip(*reviewed("crazy", 50), strict=True))
    figures.at_least("three matches with one habit, against Crazy: it is named", named, 0.9)
    figures.note("and it is called read", read)
    false_alarms = fmean(read for read, _ in reviewed("crazy:exploit=0", 200))
    figures.at_most("against crazy:exploit=0, it is called read", false_alarms, 0.01)
