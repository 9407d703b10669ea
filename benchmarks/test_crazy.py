"""Crazy's strength against opponents that the ladder does not have."""

import pytest
from visits import against_table, interval, play_visits, report_against_table

import gops
from gops.solver import Table, solve

LESSONS = 5


def shuffled(rng):
    return sorted(range(1, 14), key=lambda card: rng.random())


def nearest(view, wanted):
    return min(view.hand, key=lambda card: (abs(card - wanted), -card))


def mapping(rng):
    """Bids one fixed card for each prize: any permutation, or for half the visits a shift."""
    shift = rng.randrange(13)
    bids = shuffled(rng) if rng.random() < 0.5 else [(i + shift) % 13 + 1 for i in range(13)]
    return lambda view, match, rng: bids[view.prize - 1]


def teacher(rng):
    """Teaches a mapping, then bids two above it, to top the counter's one above."""
    bids = shuffled(rng) if rng.random() < 0.5 else range(1, 14)
    return lambda view, match, rng: (bids[view.prize - 1] - 1 + 2 * (match >= LESSONS)) % 13 + 1


def watchful_teacher(rng):
    """Teaches the prize's value, then tops whatever was last bid for each prize."""
    last = {}

    def bid(view, match, rng):
        last.update({played.prize: played.bids[0] for played in view.rounds})
        if match < LESSONS:
            return view.prize
        return next((card for card in view.hand if card > last.get(view.prize, 0)), view.hand[0])

    return bid


def noisy_person(rng):
    """Bids near the stake with a personal bias, and more boldly when behind."""
    bias = rng.randrange(4) - 1

    def bid(view, match, rng):
        behind = view.scores[1] < view.scores[0]
        return nearest(view, view.stake + bias + behind + rng.randrange(5) - 2)

    return bid


@pytest.mark.parametrize(
    ("opponent", "target"),
    [(mapping, 0.99), (teacher, 0.94), (watchful_teacher, 0.94), (noisy_person, 0.87)],
)
def test_against_habits(figures, opponent, target):
    scores = play_visits("crazy", opponent, gops.Rules(), visits=200)
    score, reach = interval(scores[:, LESSONS:].mean(axis=1))
    figures.at_least(f"crazy against {opponent.__name__}, matches 6 to 10", score, target)
    figures.note("  its 95% interval", reach)


def test_against_perfect(figures):
    scores = against_table("crazy", solve(gops.Rules(cards=10), keep=True).table, 300, punish=False)
    report_against_table(figures, "crazy against perfect, 10 cards", scores, 0.485)


@pytest.mark.parametrize("ties", ["discard", "first"])
def test_against_the_punisher(figures, tmp_path, ties):
    """The evaluator was never trained on 12 cards under these rules."""
    solve(gops.Rules(cards=12, ties=ties), out=tmp_path, slim=True)
    table = Table(tmp_path)
    scores = against_table("crazy:exploit=0", table, 100, punish=True)
    name = f"exploit=0 against the punisher, 12 cards, {ties}"
    report_against_table(figures, name, scores, 0.485)
