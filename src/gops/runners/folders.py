"""Which files are bots: what runs a file, a bot's own folder, and a class's folder of many bots."""

import os
from pathlib import Path
from typing import Final, NamedTuple

from gops.errors import UnknownBotError
from gops.runners.commands import Command, interpreter_of, read_command, start_of

COMMAND_FILE: Final = "command.txt"
MAIN_FILES: Final = (COMMAND_FILE, "bot.py", "bot.pyw", "bot.js", "bot.mjs", "bot.exe", "bot")
MAX_NESTING: Final = 3  # Each unpacking of an archive may add a folder.
# What tools leave behind. They are no part of a bot, and not worth a note.
LITTER: Final = ("__pycache__", "__MACOSX", ".DS_Store", ".git")

PYTHON: Final = (".py", ".pyw")
LAUNCHERS: Final = {
    ".js": ("node",),
    ".mjs": ("node",),
    ".cjs": ("node",),
    ".jar": ("java", "-jar"),
}
ARCHIVES: Final = (".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")
# Code that cannot be run as it is. It is entered and reported, so that nobody is overlooked.
OTHER_CODE: Final = (
    *(".c", ".cc", ".cpp", ".cxx", ".cs", ".dart", ".go", ".hs", ".ipynb", ".java", ".jl", ".kt"),
    *(".lua", ".m", ".ml", ".pl", ".php", ".r", ".rb", ".rs", ".scala", ".swift", ".ts", ".zig"),
    *(".sh", ".ps1", ".bat", ".cmd", ".class", ".exe", ".pyc", ".wasm"),
)
CODE: Final = (*PYTHON, *LAUNCHERS, *OTHER_CODE)
_TOOLS: Final = ("setup.py", "conftest.py", "test_")
# How a compiled program begins on Linux and on macOS.
_COMPILED: Final = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


class ClassList(NamedTuple):
    bots: list[tuple[str, Path]]  # With their names, in the order of those.
    skipped: list[tuple[Path, str]]  # With the reason.


def suffix_of(path: Path) -> str:
    return Path(_intended_name(path)).suffix.lower()


def bot_at(path: Path) -> Path | Command:
    """The Python file or the command for a bot's file, or for its own folder."""
    if path.is_dir():
        path = _main_file(path)
    suffix, local = suffix_of(path), f"./{path.name}"
    if suffix in PYTHON:
        return path
    if _intended_name(path).lower() == COMMAND_FILE:
        return read_command(path)
    if suffix in LAUNCHERS:
        return Command((*LAUNCHERS[suffix], local), path.parent)
    if _is_program(path):
        return Command((local,), path.parent)
    if suffix in ARCHIVES:
        raise UnknownBotError(f"{path.name} is an archive: unpack it")
    if _is_compiled(path):
        raise UnknownBotError(f"{path.name} may not be run: allow it with chmod +x")
    raise UnknownBotError(
        f"{path.name} is not Python, JavaScript or a program that runs here: compile it, give it "
        f"a #! line, or say how to run it with cmd:COMMAND or in a {COMMAND_FILE}"
    )


def is_one_bot(folder: Path) -> bool:
    return _named_main_file(folder) is not None


def list_class(folder: Path) -> ClassList:
    """Each file and subfolder is either somebody's bot or skipped."""
    entries = _entries(folder)
    ready = [entry for entry in entries if entry.is_dir() or _is_runnable(entry)]
    # Such a bot may stand beside the source that it was built from, or the archive that held it.
    built = {_stem(entry) for entry in ready}
    unready = [e for e in entries if e not in ready and _holds_code(e) and _stem(e) not in built]
    bots = sorted((_stem(path), path) for path in ready + unready)
    names = [name for name, _ in bots]
    return ClassList(
        [(name if names.count(name) == 1 else path.name, path) for name, path in bots],
        [(e, _why_skipped(e)) for e in _listing(folder) if e not in ready + unready],
    )


def _why_skipped(path: Path) -> str:
    if path.name.startswith((".", "_")):
        return f"its name starts with {path.name[0]!r}"
    return f"{_stem(path)} is entered already" if _holds_code(path) else "it is not a bot"


def _main_file(folder: Path) -> Path:
    candidates = _candidates(folder, MAX_NESTING)
    if not candidates:  # Then `bot_at` can say what is wrong with the likeliest file.
        candidates = [entry for entry in _entries(folder) if _holds_code(entry)][:1]
    if len(candidates) != 1:
        found = (
            ", ".join(str(path.relative_to(folder)) for path in sorted(candidates)[:5]) or "nothing"
        )
        raise UnknownBotError(
            f"the folder {folder.name} needs a bot.py, a bot.js, a program called bot, or a "
            f"{COMMAND_FILE}: of what could be run, it has {found}"
        )
    return candidates[0]


def _candidates(folder: Path, depth: int) -> list[Path]:
    """The files that could be the folder's bot. Those in subfolders count if it has none itself."""
    if main := _named_main_file(folder):
        return [main]
    entries = _entries(folder)
    runnable = [e for e in entries if _is_runnable(e) and not e.name.startswith(_TOOLS)]
    if runnable or not depth:  # A build script or a library may lie beside the bot.
        return [entry for entry in runnable if _is_surely_a_bot(entry)] or runnable
    return [path for entry in entries if entry.is_dir() for path in _candidates(entry, depth - 1)]


def _named_main_file(folder: Path) -> Path | None:
    files = {_intended_name(entry).lower(): entry for entry in _entries(folder) if entry.is_file()}
    return next((files[name] for name in MAIN_FILES if name in files), None)


def _listing(folder: Path) -> list[Path]:
    try:
        # In reverse, so that bot.py comes after bot.py.txt, and takes its place in a dict.
        return sorted((e for e in folder.iterdir() if e.name not in LITTER), reverse=True)
    except OSError as error:
        raise UnknownBotError(f"cannot read {folder}: {error.strerror}") from None


def _entries(folder: Path) -> list[Path]:
    return [entry for entry in _listing(folder) if not entry.name.startswith((".", "_"))]


def _intended_name(path: Path) -> str:
    """Without the .txt that Notepad adds to a name such as bot.py."""
    added = path.suffix.lower() == ".txt" and Path(path.stem).suffix.lower() in (*CODE, ".txt")
    return path.stem if added else path.name


def _stem(path: Path) -> str:
    return path.name if path.is_dir() else Path(_intended_name(path)).stem.removesuffix(".tar")


def _is_runnable(path: Path) -> bool:
    return not path.is_dir() and (suffix_of(path) in (*PYTHON, *LAUNCHERS) or _is_program(path))


def _is_surely_a_bot(path: Path) -> bool:
    executable = _is_program(path) and os.access(path, os.X_OK)
    return executable or path.suffix.lower() in (".py", ".js", ".mjs", ".cjs")


def _is_program(path: Path) -> bool:
    if interpreter_of(path):
        return True
    if os.name == "nt":
        return path.suffix.lower() in (".exe", ".bat", ".cmd")
    # A memory stick or a shared drive marks every file as executable, the README too.
    return _is_compiled(path) and os.access(path, os.X_OK)


def _is_compiled(path: Path) -> bool:
    library = suffix_of(path) in (".so", ".dylib", ".o", ".class")
    return not library and start_of(path, 4) in _COMPILED


def _holds_code(path: Path) -> bool:
    return suffix_of(path) in (*CODE, *ARCHIVES) or _is_compiled(path)
