import json
import math
import os
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import gops
from gops.arena import MAX_ELO, match
from sample_bots import AnyCard, Highest, Moody

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = gops.Rules(cards=5)


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("rules", [SMALL, gops.Rules(ties="discard"), gops.Rules.preset("h2g2")])
def test_the_result_is_what_the_records_add_up_to(rules, tmp_path):
    result = match("normal", "easy", games=205, rules=rules, seed=1, records=tmp_path / "games")
    lines = read_lines(tmp_path / "games")
    assert [line["game"] for line in lines] == list(range(1, 206))
    seats = [line["bots"].index("normal") for line in lines]
    assert seats == [number % 2 for number in range(205)]
    games = [gops.Game.from_record(line["record"]) for line in lines]
    assert all(game.over for game in games)
    margins = [g.scores[seat] - g.scores[1 - seat] for g, seat in zip(games, seats, strict=True)]
    assert result.wins == sum(margin > 0 for margin in margins)
    assert result.draws == margins.count(0)
    assert result.losses == sum(margin < 0 for margin in margins)
    assert result.margin == pytest.approx(sum(margins) / 205)
    assert result.score == pytest.approx((result.wins + result.draws / 2) / 205)
    assert result.elo == pytest.approx(-400 * math.log10(1 / result.score - 1))
    assert len({game.prizes for game in games}) > 90


def test_a_sweep_is_finite_and_leaves_room_for_doubt():
    result = match(f"{EXAMPLES}/one_up.py:OneUp", "mirror", games=100, seed=1, isolate=False)
    assert (result.wins, result.samples) == (100, 10)
    assert result.interval == pytest.approx((0.05 ** (1 / 10), 1))
    assert 0 < result.elo_interval[0] < result.elo < result.elo_interval[1] == MAX_ELO


@pytest.mark.parametrize("games", [1, 100])
def test_all_draws_leave_room_for_doubt(games):
    result = match("mirror", "mirror", games=games)
    assert (result.draws, result.bots) == (games, ("mirror", "mirror #2"))
    assert 0 < result.interval[0] < 0.5 < result.interval[1] < 1
    assert result.margin_interval[0] < 0 < result.margin_interval[1]
    assert result.elo_interval[0] < result.elo == 0 < result.elo_interval[1]


def test_a_bot_starts_fresh_each_visit_and_the_original_is_untouched():
    ages = []

    class Ageing(Highest):
        age = 0

        def finish(self, view):
            ages.append(self.age)
            self.age += 1

    bot = Ageing()
    result = match(bot, "easy", games=10, visit=4, jobs=1, isolate=False)
    assert ages == [0, 1, 2, 3, 0, 1, 2, 3, 0, 1]
    assert (bot.age, result.samples) == (0, 3)


def test_a_subclass_of_a_built_in_bot_is_honoured_in_a_sandbox():
    class Mirror(type(gops.create_bot("easy"))):
        def bid(self, view, rng):
            return view.prize

    assert match(Mirror, "mirror", games=20, jobs=1).draws == 20


def test_an_object_from_a_file_travels(spec):
    assert match(gops.create_bot(spec("Highest")), Highest, games=20, jobs=1).draws == 20


@pytest.mark.parametrize("bot", ["easy", "hard:rollouts=20", "crazy", Moody])
def test_the_result_does_not_depend_on_how_work_is_shared(bot, monkeypatch):
    def play(**settings):
        return match(bot, "normal", games=234, visit=7, seed=5, rules=SMALL, **settings)

    expected = play(jobs=1, isolate=False)
    assert play(jobs=2) == expected
    with ThreadPoolExecutor(2) as executor:
        assert play(executor=executor, isolate=False) == expected
    monkeypatch.setattr("gops.arena.running.schedule.CHUNK_SECONDS", 0)
    assert play(jobs=3, isolate=False) == expected
    assert match(bot, "normal", games=234, visit=7, seed=6, rules=SMALL, isolate=False) != expected


def test_a_process_pool_and_the_global_generator_change_nothing(spec):
    settings = {"games": 300, "seed": 2, "rules": SMALL}
    expected = match(spec("GlobalRandom"), "easy", jobs=1, **settings)
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert match(spec("GlobalRandom"), "easy", executor=executor, **settings) == expected


def test_the_global_generators_are_seeded_after_a_bot_s_file_loads(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import random, numpy\n"
        "random.random()\n"
        "class Bot:\n"
        "    def bid(self, view, rng):\n"
        "        return random.choice(numpy.random.choice(view.hand, 2).tolist())\n"
    )
    bot = f"{tmp_path / 'bot.py'}:Bot"
    assert match(bot, "easy", games=60, seed=1, jobs=1) == match(
        bot, "easy", games=60, seed=1, jobs=2
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
def test_records_can_go_down_a_pipe():
    reading, writing = os.pipe()
    match("easy", "normal", games=2, rules=SMALL, records=f"/dev/fd/{writing}")
    os.close(writing)
    with os.fdopen(reading) as lines:
        assert [json.loads(line)["game"] for line in lines] == [1, 2]


def test_sprt_stops_at_the_same_game_for_any_jobs():
    results = [match("easy", "random", sprt=(0, 10), seed=3, jobs=jobs) for jobs in (1, 4)]
    assert results[0] == results[1]
    assert results[0].sprt.verdict == "H1"
    assert results[0].games < 1000
    assert match("random", "easy", sprt=(0, 10), seed=3).sprt.verdict == "H0"
    assert match("random", "random", sprt=(0, 1), games=25, seed=3).sprt.verdict is None
    assert match("mirror", "mirror", sprt=(0, 10)).sprt.verdict == "H0"


def test_progress_counts_up_to_the_total():
    calls = []
    match(AnyCard, "easy", games=95, isolate=False, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert (calls[0], calls[-1]) == ((0, 95), (95, 95))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"games": 0}, "games must be"),
        ({"visit": 10_001}, "visit must be"),
        ({"rules": gops.Rules(players=3)}, "run a tournament"),
        ({"sprt": (10, 0)}, "rising Elo"),
        ({"sprt": (0, math.nan)}, "rising Elo"),
        ({"move_timeout": math.nan}, "move timeout"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(gops.ArgumentError, match=cause):
        match("easy", "easy", **settings)


def test_the_example_learner_wins_once_it_has_seen_a_game():
    result = match(f"{EXAMPLES}/learner.py:Learner", "mirror", games=100, seed=1, isolate=False)
    assert result.wins >= 90
