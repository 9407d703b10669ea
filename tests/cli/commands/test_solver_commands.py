import json
import signal
import subprocess
import sys
import time

import pytest

POSITION = ("--mine", "2,4", "--theirs", "A 3", "--prize", "king", "--later", "Q♦")


def test_analyse_prints_json(run_gops):
    result = run_gops("analyse", *POSITION, "--ties", "discard", "--objective", "points", "--json")
    found = json.loads(result.stdout)
    assert found["value"] == pytest.approx(12.52)
    assert found["strategy"] == pytest.approx({"2": 0.48, "4": 0.52})
    assert found["exact"] is True


def test_analyse_reads_hands_without_spaces_and_names_the_option_at_fault(run_gops):
    position = ("--theirs", "A3", "--prize", "K.", "--later", "Q", "--json")
    found = json.loads(run_gops("analyse", "--mine", "2;4", *position).stdout)
    assert (list(found["strategy"]), list(found["their_strategy"])) == (["2", "4"], ["1", "3"])
    refused = run_gops("analyse", "--mine", "0" * 10_000 + "!", *position)
    assert refused.returncode == 2
    assert "--mine" in refused.stderr
    assert "over 1,000 characters" in refused.stderr


def test_analyse_prints_each_card(run_gops):
    output = run_gops("analyse", *POSITION, "--lead", "-2").stdout
    assert "Value +0.0000, exact" in output
    assert "  4   +0.0000   50.0%" in output


def test_an_impossible_position_is_one_line(run_gops):
    result = run_gops("analyse", *POSITION[:-1], "K")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == "gops: the prize, 13, is also among the later prizes\n"


def test_solve_writes_a_table_whose_rules_analyse_takes(run_gops, tmp_path):
    flags = ("--cards", 5, "--ties", "discard", "--objective", "points")
    result = run_gops("solve", *flags, "--out", tmp_path, "--json")
    assert "Estimate:" in result.stderr
    assert json.loads(result.stdout)["first_bids"][0][1] == pytest.approx(0.8327, abs=1e-3)
    opening = ("--mine", "1 2 3 4 5", "--theirs", "1 2 3 4 5", "--prize", 1, "--later", "2 3 4 5")
    found = json.loads(run_gops("analyse", *opening, "--table", tmp_path, "--json").stdout)
    assert found["strategy"]["2"] == pytest.approx(0.8327, abs=1e-3)
    refused = run_gops("analyse", *opening, "--table", tmp_path, "--ties", "carry")
    assert refused.returncode == 1
    assert "other rules" in refused.stderr


def test_an_empty_out_does_not_mean_the_current_folder(run_gops, tmp_path):
    result = run_gops("solve", "--cards", 2, "--out", "", cwd=tmp_path)
    assert result.returncode == 2
    assert result.stderr.endswith("gops: out must be a path, not empty\n")
    assert not any(tmp_path.iterdir())


def test_solve_prints_and_draws_the_first_bids(run_gops, tmp_path):
    pytest.importorskip("matplotlib")
    flags = ("--cards", 5, "--ties", "discard", "--objective", "points")
    result = run_gops("solve", *flags, "--plot", tmp_path / "bids.png")
    assert "    A        4.7 83.3 12.0    .    ." in result.stdout
    assert "Largest duality gap" in result.stdout
    assert (tmp_path / "bids.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_a_solve(tmp_path):
    command = [sys.executable, "-m", "gops_cli", "solve", "--cards", "11", "--out", str(tmp_path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (tmp_path / "layer-04.bin").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().endswith("gops: interrupted\n")
    assert process.returncode == 130
