"""Standard input and output, in whatever state the shell and the system hand them over."""

import errno
import io
import os
import sys

# How to open the null device in place of each stream that is closed. The output's stays read-only,
# so that a result which went nowhere is a failure.
_STAND_INS = {
    "stdin": (os.O_RDONLY, "r"),
    "stdout": (os.O_RDONLY, "w"),
    "stderr": (os.O_WRONLY, "w"),
}


def prepare() -> None:
    for name, (flags, mode) in _STAND_INS.items():
        if getattr(sys, name) is None:
            # It takes the lowest free number, the stream's own, which a real file must not get.
            number = os.open(os.devnull, flags)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, mode, closefd=False))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An ASCII terminal must not crash on a name.
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # The classic console has ANSI codes switched off.


def reader_has_gone(error: OSError) -> bool:
    """Whether the error came from writing to a closed pipe, which Windows calls invalid."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return error.filename is None and (on_windows or error.errno == errno.EPIPE)


def drop_unwritten_output() -> None:
    """It would fail again, noisily, when Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
