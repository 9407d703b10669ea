from datetime import date

import pytest

import gops
from gops import coach
from gops.coach.endgames import winning_cards
from gops.llm import prompt
from gops.play.puzzles import Puzzles
from gops_cli.commands.options import open_saves


def test_the_json_has_the_position_and_the_rounds_that_make_its_view(cli_json):
    listed = cli_json("puzzle", "--seed", 7, "--count", 5, "--json")
    for entry, puzzle in zip(listed, coach.puzzles(5, seed=7), strict=True):
        prizes = [played["prize"] for played in entry["rounds"]]
        game = gops.Game(prizes=[*prizes, entry["prize"], *entry["later"]])
        for played in entry.pop("rounds"):
            game.play(*played["bids"])
        assert (view := game.view(0)) == puzzle.view
        assert entry == {
            "mine": [*view.hand],
            "theirs": [*view.hands[1]],
            "prize": view.prize,
            "later": [*view.later],
            "pot": view.pot,
            "lead": view.lead,
            "level": puzzle.level,
            "answer": puzzle.answer,
            "prompt": prompt(view),
        }


def test_each_day_has_its_own_puzzle_and_the_week_gets_harder(cli_json):
    week = [cli_json("puzzle", "--date", f"2027-01-{day:02}", "--json") for day in range(4, 11)]
    assert [entry["level"] for (entry,) in week] == [1, 2, 2, 3, 3, 4, 5]
    assert len({entry["prompt"] for (entry,) in week}) == 7
    assert cli_json("puzzle", "--json") == cli_json("puzzle", "--date", date.today(), "--json")
    assert cli_json("puzzle", "--json")[0]["answer"] == Puzzles(open_saves()).next().puzzle.answer


@pytest.mark.parametrize(
    "arguments",
    ["--date 2027-02-30", "--date 2027-01-01 --seed 1", "--level 6", "--count 2", "--seed -1"],
)
def test_a_wrong_option_is_refused_in_a_line(cli, arguments):
    result = cli("puzzle", *arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def right_cards(attempt):
    attempt.day = None
    while not attempt.solved:
        attempt.bid(card := winning_cards(attempt.view)[0])
        yield str(card)


def test_a_wrong_card_is_refuted_and_the_puzzle_is_played_out(cli):
    attempt = Puzzles(open_saves(), seed=3, level=2).next()
    wrong = next(card for card in attempt.view.hand if card != attempt.puzzle.answer)
    typed = ["what", str(wrong), *right_cards(attempt), "5", "skip", "n"]
    out = " ".join(cli("puzzle", "--seed", 3, "--level", 2, stdin="\n".join(typed)).stdout.split())
    assert f"Not the {gops.cards.symbol(wrong)}. They answer with the" in out
    for words in ("Type one of your cards", "Solved after 1 wrong card!", "Puzzle, level 5"):
        assert words in out
    assert "Streak" not in out


def test_the_puzzle_of_the_day_starts_a_streak_and_line_mode_goes_on_after_it(cli):
    typed = ["puzzle", *right_cards(Puzzles(open_saves()).next()), "n", "1"]
    out = cli("play", "--difficulty", "easy", stdin="\n".join(typed)).stdout
    assert out.index("Solved!") < out.index("Streak: 1 day (best 1).") < out.index("Round 2 of 13")
