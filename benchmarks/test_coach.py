"""How soon a review comes after a long history, and how well habits are told from chance."""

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
