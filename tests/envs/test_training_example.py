import re
import subprocess
import sys
from pathlib import Path

from gops.bots import LEVELS

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_agent.py"


def test_a_short_run_learns_to_beat_its_teacher_and_rates_the_agent():
    command = [sys.executable, EXAMPLE, "--updates", "150", "--games", "20"]
    output = subprocess.check_output(command, text=True)
    scores = {name: float(score) for name, score in re.findall(r"(\w+) +([\d.]+)%  \(", output)}
    assert tuple(scores) == LEVELS
    assert scores["normal"] > 65
