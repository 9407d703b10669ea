import errno
import os
import subprocess
import sys

import pytest

from gops_cli import streams

ESCAPE = "\x1b]0;x\x07"
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell")


def run_in_shell(redirection, *arguments):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, "-m", "gops_cli"]
    return subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=120)


@posix_only
@pytest.mark.parametrize("arguments", [[], ["bots"], ["--help"], ["stats", "--json"], ["play"]])
def test_a_closed_output_is_one_clear_line(arguments):
    ended = run_in_shell(">&- </dev/null", *arguments)
    assert (ended.returncode, ended.stderr) == (1, "gops: the output is closed\n")


@posix_only
def test_closed_input_and_errors_change_no_result():
    listed = run_in_shell("<&- 2>&-", "bots")
    assert (listed.returncode, "crazy" in listed.stdout) == (0, True)
    assert run_in_shell("<&- >&- 2>&-", "nonsense").returncode == 2


def test_a_reader_that_has_gone_is_not_reported():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "gops_cli", "bots"]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=120)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (1, b"")


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_only_windows_calls_a_closed_pipe_invalid(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert streams.reader_has_gone(OSError(errno.EINVAL, "")) == (platform == "win32")
    assert not streams.reader_has_gone(OSError(errno.EINVAL, "", "a?file"))


@pytest.mark.parametrize(
    "arguments",
    [
        ["import", f"{ESCAPE}.json"],
        ["review", f"{ESCAPE}.json"],
        ["match", f"{ESCAPE}.py:Bot", "easy"],
        ["analyse", "--mine", "1", "--theirs", "1", "--prize", "1", "--table", ESCAPE],
        [f"--{ESCAPE}"],
    ],
    ids=lambda arguments: arguments[0].strip(ESCAPE),
)
def test_an_escape_in_an_argument_does_not_reach_the_terminal(run_gops, arguments):
    failed = run_gops(*arguments)
    assert failed.returncode in (1, 2)
    assert failed.stderr.removesuffix("\n").isprintable()
    assert "\\x1b]0;x\\x07" in failed.stderr
