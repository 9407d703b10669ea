"""Visits of Crazy against scripted opponents, and against the exact table."""

import numpy as np

import gops
from gops.solver import analyse_view

VISIT = 10
FIRST_SEED = 10**9  # Training deals come from NumPy's generator, not from these seeds.


def interval(scores):
    """The mean of independent scores, and its 95% interval as text."""
    mean, reach = np.mean(scores), 1.96 * np.std(scores, ddof=1) / np.sqrt(len(scores))
    return mean, f"{mean - reach:.2%}-{min(mean + reach, 1):.2%}"


def score_of(game):
    return {0: 1.0, None: 0.5, 1: 0.0}[game.winner]


def play_visits(spec, make_opponent, rules, visits):
    """Scores [visit, match]. An opponent is called with its view, the match's number and an Rng."""
    scores = np.zeros((visits, VISIT))
    for visit in range(visits):
        rng = gops.Rng(FIRST_SEED, game=visit)
        bot, opponent = gops.create_bot(spec), make_opponent(rng)
        for match in range(VISIT):
            game = gops.Game(rules, seed=FIRST_SEED + visit * VISIT + match)
            while not game.over:
                game.play(bot.bid(game.view(0), rng), opponent(game.view(1), match, rng))
            bot.finish(game.view(0))
            scores[visit, match] = score_of(game)
    return scores


def against_table(spec, table, visits, *, punish):
    """Each visit's expected score and played score, against `perfect` or the punisher.

    The punisher knows the bot's mix at each bid and takes the best reply by the table. The expected
    score is a half plus what each pair of mixes gains by the table. It has the same mean as the
    played score, without the luck of the cards.
    """
    rules = gops.Rules(cards=table.cards, ties=table.ties)
    expected, played = np.zeros(visits), np.zeros(visits)
    for visit in range(visits):
        bot, rng = gops.create_bot(spec), np.random.default_rng([FIRST_SEED, visit])
        for match in range(VISIT):
            game, value = gops.Game(rules, seed=FIRST_SEED + visit * VISIT + match), 0.0
            while not game.over:
                view = game.view(0)
                exact, policy = analyse_view(view, table=table), bot.policy(view)
                mix = np.array([policy.get(card, 0) for card in view.hand])
                gets = mix @ [list(row.values()) for row in exact.payoffs.values()]
                reply = (
                    np.eye(len(mix))[gets.argmin()] if punish else [*exact.their_strategy.values()]
                )
                value += gets @ reply - exact.value
                game.play(rng.choice(view.hand, p=mix), rng.choice(view.hands[1], p=reply))
            bot.finish(game.view(0))
            expected[visit] += (1 + value) / 2 / VISIT
            played[visit] += score_of(game) / VISIT
    return expected, played


def report_against_table(figures, name, scores, target):
    expected, played = map(interval, scores)
    figures.at_least(f"{name}, expected score", expected[0], target)
    figures.note("  its 95% interval", expected[1])
    figures.note(f"  as played, {len(scores[1]) * VISIT:,} games: {played[0]:.2%}", played[1])
