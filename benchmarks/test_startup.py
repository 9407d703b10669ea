"""How soon the command line answers, beside a bare Python that is started in the same run."""

import subprocess
import sys
import time

import pytest

from terminal import Terminal

ROUNDS = 11


def median_ms(action):
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return 1000 * sorted(times)[ROUNDS // 2]


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def test_help(benchmark, figures):
    benchmark.pedantic(python, ("-m", "gops_cli", "--help"), rounds=ROUNDS, warmup_rounds=1)
    figures.note("python -c pass, ms", median_ms(lambda: python("-c", "pass")))
    figures.at_most("gops --help, ms", 1000 * benchmark.stats["median"], 150)


@pytest.mark.parametrize(
    ("screen", "flags", "last_words"),
    [("opening screen", (), "QUIT"), ("table", ("--new", "--difficulty", "easy"), "Space skips")],
)
def test_first_frame(benchmark, figures, tmp_path, screen, flags, last_words):
    """From starting the process until the foot of the screen has reached the terminal."""
    terminals = []

    def open_game():
        terminals.append(Terminal("play", *flags, env={"GOPS_HOME": str(tmp_path), "PATH": ""}))
        terminals[-1].child.expect_exact(last_words.encode())

    def close_game():
        while terminals:
            terminals.pop().child.close(force=True)

    benchmark.pedantic(open_game, setup=close_game, rounds=ROUNDS, warmup_rounds=1)
    close_game()
    if not flags:
        figures.note(
            "import textual.app, ms", median_ms(lambda: python("-c", "import textual.app"))
        )
    figures.at_most(
        f"gops play, first frame of the {screen}, ms", 1000 * benchmark.stats["median"], 600
    )
