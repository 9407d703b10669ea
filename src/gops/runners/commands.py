"""The command that starts a program, from a line of text or from a script's first line."""

import codecs
import os
import re
import shlex
import shutil
from pathlib import Path
from typing import Final, NamedTuple

from gops.engine.checks import show
from gops.errors import UnknownBotError
from gops.storage.text import open_text

MAX_LENGTH: Final = 4096
SHELLS: Final = ("sh", "bash", "dash", "ksh", "zsh")

# All of a line up to a word that starts with `#` outside quotes.
_BEFORE_COMMENT: Final = re.compile(r"""(?:"[^"]*"|'[^']*'|\S#+|[^#])*""")


class Command(NamedTuple):
    words: tuple[str, ...]
    folder: Path  # Where it runs.

    def arguments(self) -> list[str]:
        """What to start. A script needs no run bit, and may have been saved on Windows."""
        words = list(self.words)
        if Path(words[0]).name != words[0]:
            program = self.folder / words[0]
            words[:1] = [*interpreter_of(program), str(program)]
        script = next((word for word in words[1:] if start_of(self.folder / word, 1)), "")
        if Path(words[0]).name in SHELLS and b"\r\n" in start_of(self.folder / script, MAX_LENGTH):
            with open_text(self.folder / script) as file:  # A shell would take each \r for text.
                place = words.index(script, 1)
                words[place:place] = ["-c", file.read()]
        return words


def parse_command(text: str, folder: Path) -> Command:
    """Split as a shell would. On Windows a backslash is part of a path, and escapes nothing."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""
    try:
        command = Command(tuple(words), folder)
    except ValueError as error:
        raise UnknownBotError(f"cannot split the command {show(text)}: {error}") from None
    if not command.words:
        raise UnknownBotError("the command is empty: name a program, as in cmd:./bot")
    return command


def read_command(path: Path) -> Command:
    """The one command in a file, which may have comments and blank lines too."""
    try:
        with open_text(path) as file:
            text = file.read(MAX_LENGTH + 1)
    except OSError as error:
        raise UnknownBotError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeError:
        raise UnknownBotError(f"{path} is not UTF-8 text") from None
    if len(text) > MAX_LENGTH:
        raise UnknownBotError(f"{path} is over {MAX_LENGTH:,} characters, too long for a command")
    lines = [_without_comment(line) for line in text.replace("\\\n", " ").splitlines()]
    commands = [line for line in lines if line.strip()]
    if len(commands) != 1:
        raise UnknownBotError(
            f"{path} must hold one command, such as `java Bot`, but holds {len(commands)}"
        )
    return parse_command(commands[0], path.parent)


def interpreter_of(script: Path) -> list[str]:
    """The words of a `#!` line, or none. The script's author may have had the program elsewhere."""
    line = start_of(script, MAX_LENGTH).removeprefix(codecs.BOM_UTF8).partition(b"\n")[0]
    if not line.startswith(b"#!") or not (words := os.fsdecode(line[2:]).split()):
        return []
    if Path(words[0]).name == "env" and "=" not in "".join(words):
        words = [word for word in words[1:] if word != "-S"] or words
    return [words[0] if shutil.which(words[0]) else Path(words[0]).name, *words[1:]]


def start_of(path: Path, size: int) -> bytes:
    """Nothing, if it is no file that can be read."""
    try:
        if path.is_file():  # To open a pipe would be to wait for ever.
            with path.open("rb") as file:
                return file.read(size)
    except (OSError, ValueError):
        pass
    return b""


def _without_comment(line: str) -> str:
    code = _BEFORE_COMMENT.match(line)
    assert code  # It may be empty.
    return code[0]
