"""Which files are bots: what runs a file, a bot's own folder, and a folder of many bots."""

import os
from pathlib import Path
from typing import Final

from gops.bots.naming.spec import MAX_LENGTH, Command, parse_command
from gops.errors import UnknownBotError

COMMAND_FILE: Final = "command.txt"
MAIN_FILES: Final = (COMMAND_FILE, "bot.py", "bot.js", "bot.mjs", "bot.exe", "bot")

_JAVASCRIPT: Final = (".js", ".mjs", ".cjs")
# Code that cannot be run as it is. It is entered and found wanting, so that nobody is overlooked.
_OTHER_CODE: Final = (
    *(".c", ".cc", ".cpp", ".cs", ".go", ".hs", ".ipynb", ".java", ".jl", ".kt", ".lua", ".pl"),
    *(".php", ".r", ".rb", ".rs", ".sh", ".ts", ".zip"),
)
_BUILT: Final = (".class", ".dll", ".exe", ".jar", ".wasm")


def is_python(name: str) -> bool:
    return name.lower().endswith(".py")


def is_code(name: str) -> bool:
    return name.lower().endswith((".py", *_JAVASCRIPT, *_OTHER_CODE, *_BUILT))


def bot_at(path: Path) -> Path | Command:
    """The Python file or the command for a bot's file, or for its own folder."""
    if path.is_dir():
        path = _main_file(path)
    if is_python(path.name):
        return path
    if path.name.lower() == COMMAND_FILE:
        return parse_command(_read_command(path), path.parent)
    if path.suffix.lower() in _JAVASCRIPT:
        return Command(("node", f"./{path.name}"), path.parent)
    if _is_executable(path):
        return Command((f"./{path.name}",), path.parent)
    raise UnknownBotError(
        f"{path.name} is not Python, JavaScript or executable: compile it, or say how to run it "
        f"with cmd:COMMAND or in a {COMMAND_FILE}"
    )


def is_one_bot(folder: Path) -> bool:
    return any(entry.name.lower() in MAIN_FILES for entry in _entries(folder) if entry.is_file())


def bots_in(folder: Path) -> list[tuple[str, Path]]:
    """The name and path of each bot file and subfolder, in the order of their names."""
    entries = _entries(folder)
    ready = [entry for entry in entries if entry.is_dir() or _is_runnable(entry)]
    built = {entry.stem for entry in ready if _is_executable(entry)}
    unbuilt = [
        entry
        for entry in entries
        if entry.suffix.lower() in _OTHER_CODE and entry not in ready and entry.stem not in built
    ]
    bots = sorted((path.name if path.is_dir() else path.stem, path) for path in ready + unbuilt)
    names = [name for name, _ in bots]
    return [(name if names.count(name) == 1 else path.name, path) for name, path in bots]


def _main_file(folder: Path) -> Path:
    files = {entry.name.lower(): entry for entry in _entries(folder) if entry.is_file()}
    for name in MAIN_FILES:
        if name in files:
            return files[name]
    runnable = [file for file in files.values() if _is_runnable(file)]
    if len(runnable) != 1:
        raise UnknownBotError(
            f"the folder {folder.name} needs a bot.py, a bot.js, an executable called bot, "
            f"or a {COMMAND_FILE}"
        )
    return runnable[0]


def _entries(folder: Path) -> list[Path]:
    try:
        return [entry for entry in folder.iterdir() if not entry.name.startswith((".", "_"))]
    except OSError as error:
        raise UnknownBotError(f"cannot read {folder}: {error.strerror}") from None


def _is_runnable(file: Path) -> bool:
    return is_python(file.name) or file.suffix.lower() in _JAVASCRIPT or _is_executable(file)


def _is_executable(file: Path) -> bool:
    if os.name == "nt":
        return file.suffix.lower() in (".exe", ".bat", ".cmd")
    # A memory stick or a shared drive marks every file as executable, the README too.
    could_run = file.suffix.lower() in ("", ".exe", ".out", ".bin") or _has_shebang(file)
    return could_run and file.is_file() and os.access(file, os.X_OK)


def _has_shebang(file: Path) -> bool:
    try:
        return file.is_file() and _start_of(file, 2) == b"#!"
    except OSError:
        return False


def _read_command(file: Path) -> str:
    try:
        data = _start_of(file, MAX_LENGTH + 1)
        if len(data) > MAX_LENGTH:
            raise UnknownBotError(f"{file} is over {MAX_LENGTH:,} bytes, too long for a command")
        # Notepad and PowerShell write a byte order mark, and may write UTF-16.
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise UnknownBotError(f"cannot read {file}: {error.strerror}") from None
    except UnicodeError:
        raise UnknownBotError(f"{file} is not UTF-8 text") from None


def _start_of(file: Path, size: int) -> bytes:
    with file.open("rb") as opened:
        return opened.read(size)
