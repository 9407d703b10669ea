"""Entrants share nothing, and leave nothing running."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

import gops
from gops.arena import match
from sample_bots import source

SMALL = {"rules": gops.Rules(cards=4), "seed": 1, "jobs": 1}
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

# It starts a child, writes both of their ids, and then sticks in a C call that holds the GIL.
STUCK = source(
    "stick()",
    above="import ctypes, subprocess\n"
    "def stick():\n"
    "    child = subprocess.Popen([sys.executable, '-Sc', 'import time; time.sleep(300)'])\n"
    "    print(os.getpid(), child.pid, file=open(__file__ + '.ids', 'w'), flush=True)\n"
    "    if os.name == 'nt': ctypes.PyDLL('kernel32').Sleep(300_000)\n"
    "    else: ctypes.PyDLL(None).sleep(300)",
)


@pytest.mark.parametrize("isolate", [True, False])
def test_two_versions_of_a_bot_each_keep_their_own_helper(isolate, write):
    bots = []
    for step in (1, 0):
        write(f"v{step}/strategy.py", f"def choose(prize): return (prize + {step} - 1) % 13 + 1")
        bot = source("strategy.choose(view.prize)", "import strategy")
        bots.append(write(f"v{step}/bot.py", bot))
    assert match(*bots, games=20, isolate=isolate, jobs=1).wins == 20


def test_a_bot_that_seeds_random_does_not_steer_its_opponent(write, spec):
    def play(bid):
        return match(f"A={write('bot.py', source(bid))}", spec("GlobalRandom"), games=40, **SMALL)

    assert play("random.seed(42) or view.hand[0]") == play("view.hand[0]")


def test_a_bots_generator_is_none_of_the_runs_own():
    draws = []

    class Spy:
        def bid(self, view, rng):
            draws.append(rng.random())
            return view.hand[0]

    match(Spy, "random", games=2, visit=1, isolate=False, **SMALL)
    streams = [gops.Rng(1, game=game, role=role) for game in range(2) for role in range(8)]
    assert len(set(draws)) == 8
    assert not set(draws) & {stream.random() for stream in streams for _ in range(20)}


def test_what_a_bot_prints_is_labelled_and_stays_text(write, capfd):
    bot = write("bot.py", source("print('\\x1b]0;x\\x07hi') or view.hand[0]"))
    match(f"A\x1b={bot}", "easy", games=1, **SMALL)
    assert capfd.readouterr() == ("", "[A\\x1b] \\x1b]0;x\\x07hi\n" * 4)


def test_a_bot_may_close_its_output(write):
    bot = write("bot.py", source("sys.stdout.close() or view.hand[0]"))
    assert match(bot, "easy", games=20, **SMALL).games == 20


def test_a_bot_that_hangs_as_it_is_deleted_is_named(write):
    methods = "def finish(self, view): type(self).__del__ = lambda _: time.sleep(1000)"
    bot = write("bot.py", source(methods=methods))
    with pytest.raises(gops.BotError, match=r"^A gave no answer .* as it was deleted"):
        match(f"A={bot}", "easy", move_timeout=0.5, **SMALL)


def test_a_timed_out_bot_is_ended_with_its_children(write, tmp_path):
    match(write("bot.py", STUCK), "easy", games=1, forfeit=True, move_timeout=2, **SMALL)
    assert_all_end(ids_in(tmp_path / "bot.py.ids"))


@POSIX
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_nothing_outlives_a_run_that_is_killed(name, write, tmp_path):
    arguments = ("match", write("bot.py", STUCK), "easy", "--jobs", "1", "--move-timeout", "300")
    with subprocess.Popen(
        [sys.executable, "-m", "gops_cli", *arguments],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as run:
        ids = ids_in(tmp_path / "bot.py.ids")
        ids += [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
        run.send_signal(getattr(signal, name))
    assert_all_end(ids)


def ids_in(path):
    wait_until(lambda: path.exists() and path.read_text().endswith("\n"))
    return list(map(int, path.read_text().split()))


def assert_all_end(ids):
    def ended(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(ended, ids)))


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
