from functools import partial

import pytest
from scipy.stats import binomtest

import gops
from gops.arena import Interrupted, exam
from sample_bots import Highest, source
from sample_program import command
from scripted_model import ScriptedModel

sit = partial(exam, count=20, seed=3, jobs=1)


@pytest.mark.parametrize(
    ("bot", "place"), [(Highest, -1), (command(), 0)], ids=["Python", "program"]
)
def test_the_figures_are_those_of_its_bids(bot, place):
    result, puzzles = sit(bot), gops.coach.puzzles(20, seed=3)
    right = [puzzle for puzzle in puzzles if puzzle.answer == puzzle.view.hand[place]]
    assert (result.puzzles, result.solved) == (20, len(right) / 20)
    assert result.interval == pytest.approx(
        binomtest(len(right), 20).proportion_ci(method="wilson")
    )
    assert result.guessing == pytest.approx(sum(1 / len(p.view.hand) for p in puzzles) / 20)
    solved = [sum(puzzle.level == level for puzzle in right) / 4 for level in range(1, 6)]
    assert [(part.level, part.solved) for part in result.levels] == list(enumerate(solved, 1))


def test_exact_play_solves_them_all_and_jobs_change_nothing():
    assert sit("crazy").solved == 1
    assert sit("random") == sit("random", jobs=2)


def test_a_fault_names_the_puzzle(write):
    with pytest.raises(gops.BotError, match=r"illegal bid .* in puzzle 1 of seed 3, round"):
        sit(write("bot.py", source("99")))


def test_a_model_that_gives_no_bid_only_misses_that_puzzle():
    answers = {gops.llm.prompt(p.view): p.answer for p in gops.coach.puzzles(20, seed=3)[:15]}
    with ScriptedModel() as server:
        server.answer = lambda request: str(answers.get(request["messages"][0]["content"], "Hm"))
        result = sit(server.bot, jobs=4)
    assert (result.solved, result.unanswered, result.usage.requests) == (
        0.75,
        {"unreadable": 5},
        25,
    )


def test_ctrl_c_keeps_what_was_answered():
    def stop(done, total):
        if done == 5:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        sit("easy", progress=stop)
    assert stopped.value.result.puzzles == 5
