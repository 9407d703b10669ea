import json
import signal
import subprocess
import sys
import time

import pytest

from gops import hidden

SOLVE = ("solve", "--hidden-bids")
QUICK = (*SOLVE, "--cards", 4, "--iterations", 100)


def test_it_prints_the_exploitability_and_the_first_bids(cli):
    done = cli(*QUICK, "--method", "CFR+")
    assert done.returncode == 0 and "MB of memory" in done.stderr
    assert "CFR+: exploitability 0.0111 at iteration 100," in done.stdout
    assert "CFR+ 0 3.6 0.1 0.1 96.2" in " ".join(done.stdout.split())


def test_json_is_the_librarys_solution(cli_json):
    found = cli_json(*SOLVE, "--json")
    solution = hidden.solve(hidden.HiddenGame(5))
    assert found.pop("seconds") >= 0
    assert found == {
        "cards": 5,
        "prizes": [5, 4, 3, 2, 1],
        "objective": "win",
        "ties": "discard",
        "method": "dcfr",
        "iterations": 1000,
        "exploitability": solution.exploitability,
        "first_bids": list(map(list, solution.first_bids)),
        "curve": [{"iteration": done, "exploitability": value} for done, value in solution.curve],
        "others": [],
    }


def test_several_methods_are_ranked_and_drawn_together(cli_json, tmp_path):
    pytest.importorskip("matplotlib")
    methods = [f"--method={method}" for method in ("cfr", "dcfr", "cfr+", "cfr")]
    found = cli_json(*QUICK, *methods, "--json", "--plot", tmp_path / "curves.svg")
    assert [run["method"] for run in (found, *found["others"])] == ["dcfr", "cfr+", "cfr"]
    picture = (tmp_path / "curves.svg").read_text()
    assert all(f"<!-- {name} -->" in picture for name in ("CFR", "CFR+", "DCFR"))


@pytest.mark.parametrize(
    ("flags", "prizes"),
    [
        (["--prizes", "Ascending", "--cards", 3], [1, 2, 3]),
        (["--prizes", "3,A,2"], [3, 1, 2]),
        (["--prizes", "2 1 4 3", "--cards", 4, "--ties", "discard", "--players", 2], [2, 1, 4, 3]),
    ],
)
def test_orders_of_prizes(cli_json, flags, prizes):
    assert cli_json(*SOLVE, *flags, "--iterations", 1, "--json")["prizes"] == prizes


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*SOLVE, "--cards", 10), "from 2 to 9, not 10"),
        ((*SOLVE, "--prizes", "random"), "descending, ascending or cards"),
        ((*SOLVE, "--prizes", ""), "descending, ascending or cards"),
        ((*SOLVE, "--prizes", "1 2 2"), "each of 1 to 3 once"),
        ((*SOLVE, "--prizes", "1 2 3", "--cards", 4), "each of 1 to 4 once"),
        ((*SOLVE, "--iterations", 0), "--iterations"),
        ((*SOLVE, "--iterations", 10**10), "iterations must be"),
        ((*SOLVE, "--ties", "first"), "who laid first"),
        ((*SOLVE, "--players", 3), "only for two players"),
        ((*SOLVE, "--rules", "h2g2"), "only with prizes descending or ascending"),
        ((*SOLVE, "--compact"), "--compact/--no-compact does not apply"),
        ((*SOLVE, "--out", ""), "not empty"),
        (("solve", "--method", "cfr"), "--method needs --hidden-bids"),
        (("solve", "--prizes", "2,A"), "--prizes needs --hidden-bids"),
        (("solve", "--iterations", 5), "--iterations needs --hidden-bids"),
    ],
)
def test_bad_usage(cli, arguments, cause):
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr.splitlines()[-1]


def test_the_rule_flags_choose_the_game(cli_json):
    quick = ("--iterations", 1, "--json")
    assert cli_json("solve", "--rules", "hidden", *quick)["prizes"] == [5, 4, 3, 2, 1]
    assert cli_json(*SOLVE, "--ties", "cancel", "--method", "pcfr+", *quick)["ties"] == "carry"
    found = cli_json("solve", "--rules", "hidden", "--open-bids", "--cards", 3, "--json")
    assert (found["ties"], found["prize_order"], len(found["first_bids"])) == (
        "discard",
        "descending",
        1,
    )


def test_a_damaged_solution_is_reported_and_kept(cli, tmp_path):
    (tmp_path / "dcfr.solution").write_text("my notes")
    done = cli(*QUICK, "--out", tmp_path)
    assert done.returncode == 1 and "not a hidden-bid solution" in done.stderr
    assert (tmp_path / "dcfr.solution").read_text() == "my notes"


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_keeps_a_solution_that_resumes(cli, tmp_path):
    flags = [*SOLVE, "--cards", "6", "--out", str(tmp_path / "new/folder")]
    saved = tmp_path / "new/folder/dcfr.solution"
    command = [sys.executable, "-m", "gops_cli", *flags, "--iterations", "1000000"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        while not saved.exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().endswith("gops: interrupted\n")
    assert process.returncode == 130
    iterations = hidden.Solution.load(saved).iterations + 3
    resumed = json.loads(cli(*flags, "--iterations", iterations, "--json").stdout)
    unbroken = hidden.solve(hidden.HiddenGame(6), iterations=iterations)
    assert resumed["exploitability"] == unbroken.exploitability
