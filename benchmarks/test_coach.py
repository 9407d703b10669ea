"""How soon a review and a puzzle come, and how well habits are told from chance."""

import time
from statistics import fmean, median

import pytest

import gops
from gops import coach
from gops.play import Person, Saves, Visit
from gops.play.reviews import review_match


def history(spec, matches, seed):
    bots, rng = [gops.create_bot(spec), gops.create_bot("easy")], gops.Rng(seed)
    games = [gops.Game(seed=1000 * seed + number) for number in range(matches)]
    for game in games:
        while not game.over:
            game.play(*(bot.bid(game.view(seat), rng) for seat, bot in enumerate(bots)))
    return games


def test_review_after_a_long_history(benchmark, figures, tmp_path):
    saves, player, rng = Saves(tmp_path / "gops.db"), gops.create_bot("normal"), gops.Rng(1)
    visit = Visit([Person(), "easy"], seed=1, saves=saves)
    for _ in range(200):
        visit.deal()
        while not (game := saves.match(visit.match_id).game).over:
            visit.bid(0, player.bid(game.view(0), rng))
    benchmark.pedantic(lambda: review_match(saves.latest_played_out(), saves), rounds=5)
    figures.note("a review with habits after 200 matches, ms", 1000 * benchmark.stats["median"])


@pytest.mark.parametrize("spec", ["crazy:exploit=0", "normal", "mirror"])
def test_habits_found(benchmark, figures, spec):
    histories = [history(spec, 20, seed) for seed in range(100)]
    found = benchmark.pedantic(lambda: sum(bool(coach.habits(h)) for h in histories), rounds=1)
    label = f"{spec}: histories of 20 matches with a habit, of 100"
    if spec == "crazy:exploit=0":
        figures.at_most(label, found, 2)
    else:
        figures.note(label, found)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_a_puzzle_appears_at_once(figures, level):
    times, places = [], []
    for seed in range(200):
        start = time.process_time()
        (puzzle,) = coach.puzzles(1, seed=seed, level=level)
        times.append(1000 * (time.process_time() - start))
        places.append((puzzle.answer == puzzle.view.hand[0], puzzle.answer == puzzle.view.hand[-1]))
    figures.note(f"level {level}: the median of 200 puzzles, processor ms", median(times))
    figures.at_most(f"level {level}: the slowest", max(times), 250)
    for end, share in zip(("lowest", "highest"), zip(*places, strict=True), strict=True):
        figures.at_most(f"level {level}: answers that are the {end} card", fmean(share), 1 / 3)
