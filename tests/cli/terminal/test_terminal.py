"""The real program on a pseudo-terminal."""

import os
import signal
import time

import pytest

from gops_cli.commands.options import open_saves

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from terminal import PATIENCE, Terminal

EASY = ("play", "--difficulty", "easy", "--seed", 7)
NO_PLAYER = {"PATH": ""}


def assert_sane(terminal):
    """The normal screen is back with its cursor and echo, and the mouse is released."""
    for enter, leave in ((b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1003h", b"?1003l")):
        assert terminal.output.rindex(leave) > terminal.output.rindex(enter)
    assert terminal.child.getecho()
    assert b"Traceback" not in terminal.output


def test_a_whole_match_begun_in_line_mode_ends_at_the_table(run_gops):
    run_gops(*EASY, stdin="A\n")
    open_saves().change_setting("animation", False)
    with Terminal("play", env=NO_PLAYER) as terminal:
        terminal.wait_for("CONTINUE")
        terminal.send("\r")
        terminal.wait_for("Round 2 ", "Enter bids")
        terminal.send("\x1b[<0;8;21M\x1b[<32;30;10M\x1b[<0;30;10m")  # Drag the two upwards.
        for number, key in enumerate("3456789tjq", 3):
            terminal.wait_for(f"Round {number} ", "Enter bids")
            terminal.send(key + "\r")
        terminal.wait_for("PLAY AGAIN", "win rate")
        terminal.send("\x1b")
        terminal.wait_for("HOW TO PLAY")
        terminal.send("\x1b[Z\r")  # Shift-Tab reaches QUIT.
        assert terminal.wait_for_exit() == 0
        assert_sane(terminal)
    assert [played.bids[0] for played in open_saves().match(1).game.rounds] == list(range(1, 14))


@pytest.fixture
def nohup():
    """Children start with SIGHUP ignored."""
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("nohup")
@pytest.mark.parametrize("ending", ["ctrl-c", "SIGTERM", "SIGHUP", "hang up"])
def test_leaving_in_mid_reveal_loses_nothing(ending):
    with Terminal(*EASY, env=NO_PLAYER | {"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Enter bids")
        terminal.send("5\r")
        terminal.wait_for("You bid 5")
        if ending == "hang up":
            terminal.child.ptyproc.fileobj.close()
            deadline = time.monotonic() + PATIENCE
            while terminal.child.isalive():
                assert time.monotonic() < deadline, "it outlived its terminal"
                time.sleep(0.01)
        else:
            terminal.send("\x03") if ending == "ctrl-c" else terminal.child.kill(
                getattr(signal, ending)
            )
            assert terminal.wait_for_exit() == 130
            assert_sane(terminal)
    assert len(open_saves().unfinished()[0].game.rounds) == 1


@pytest.mark.parametrize(
    "env",
    [
        {"TERM": "dumb"},
        {"PYTHONIOENCODING": "ascii"},
        {"LC_ALL": "C", "PYTHONUTF8": "", "PYTHONIOENCODING": ""},
    ],
)
def test_a_terminal_that_cannot_show_the_table_gets_line_mode(env):
    with Terminal(*EASY, env=env) as terminal:
        terminal.wait_for("Your bid:")
        assert terminal.output.isascii()


def test_bytes_that_are_not_utf_8_are_ignored():
    with Terminal(*EASY, env=NO_PLAYER) as terminal:
        terminal.wait_for("Enter bids")
        terminal.send(b"\xe9x\xff\xfe\xf0\x9f5\r")
        terminal.wait_for("You bid 5")


def test_a_crash_of_the_thread_that_reads_keys_does_not_exit_0(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from textual.drivers.linux_driver import LinuxDriver\n"
        "LinuxDriver.run_input_thread = lambda self: 1 / 0\n"
    )
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with Terminal(*EASY, env=NO_PLAYER | {"PYTHONPATH": path}) as terminal:
        assert terminal.wait_for_exit() == 1
        assert b"ZeroDivisionError" in terminal.output


def test_names_typed_in_one_burst_each_reach_their_own_field():
    with Terminal("play", env=NO_PLAYER) as terminal:
        terminal.wait_for("HOW TO PLAY")
        terminal.send("\x1b[A\x1b[A")
        terminal.wait_for("▸ Friend")
        terminal.send("\r")
        terminal.wait_for("Who is playing?")
        terminal.read(0.3)
        terminal.send("Ada\rJosé\r")
        terminal.wait_for("type your card")
    assert open_saves().match(1).names == ("Ada", "José")
