import re
import subprocess
import sys
from pathlib import Path

import pytest

from gops.bots import LEVELS

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_short_run_learns_to_beat_its_teacher_and_rates_the_agent():
    command = [sys.executable, EXAMPLES / "train_agent.py", "--updates", "150", "--games", "20"]
    output = subprocess.check_output(command, text=True)
    scores = {name: float(score) for name, score in re.findall(r"(\w+) +([\d.]+)%  \(", output)}
    assert tuple(scores) == LEVELS
    assert scores["normal"] > 65


@pytest.mark.slow
def test_a_short_run_of_self_play_grows_harder_to_exploit_and_is_plotted(tmp_path):
    command = [sys.executable, EXAMPLES / "self_play.py", "--updates", "100", "--points", "2"]
    output = subprocess.check_output(command, text=True, cwd=tmp_path)
    first, _, last = map(float, re.findall(r"exploitability ([\d.]+)", output))
    assert first == 0.775  # That of uniform play, as OpenSpiel gives it.
    assert last < 0.6
    assert (tmp_path / "self-play.png").read_bytes().startswith(b"\x89PNG")
