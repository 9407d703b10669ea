"""What tells one version of a bot from another: the files of its code, and an object's state."""

import hashlib
import inspect
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final

from gops.arena.entrants.entrant import Code
from gops.bots.naming.folders import is_code
from gops.bots.naming.neighbours import library_folders
from gops.bots.naming.spec import Command

MAX_FILES: Final = 2000
MAX_SCANNED_BYTES: Final = 1_000_000  # A larger file is a binary or a bundle, and imports nothing.

# A line that may import something in some language, with any bracketed list that it opens.
_IMPORT: Final = re.compile(
    r"^.*?(?:import|require|include|source|dofile|create_bot)(?:[^\n({]*[({][^)}]{0,5000})?.*",
    re.MULTILINE,
)
_CONTINUED: Final = re.compile(r"\\\r?\n")
_PYTHON_FILE: Final = re.compile(r"(.{1,500}?\.py)(?::|$)", re.IGNORECASE)  # As a bot is named.
_WORD: Final = re.compile(r"\w[\w-]{0,100}")
_GOPS: Final = Path(__file__).parents[2]


def module_code(module: ModuleType, parameters: Mapping[str, object]) -> Code:
    """With any neighbour that a parameter names, as in `bot.py:Bot:strategy=greedy`."""
    if not (file := getattr(module, "__file__", None)):
        return ()
    words = set(_WORD.findall(" ".join(map(str, parameters.values()))))
    return _code([Path(file), *_named_in(Path(file).parent, words, ".py")], _users_folders())


def command_code(command: Command) -> Code:
    """The program, if it is given by its path, and any argument that is a file of code."""
    program, *arguments = command.runnable()
    files = [command.folder / argument for argument in arguments if is_code(argument)]
    return _code([Path(program)] * os.path.isabs(program) + files, [])  # noqa: PTH117


def object_print(source: object) -> tuple[str, Code]:
    """A digest of a class, function or bot with all that it holds, and the files behind it."""
    walk = _Walk()
    try:
        digest = walk.digest(source)
    except RecursionError:
        digest = ""
    return digest, _code(walk.files, _users_folders())


def class_crc(bot: object) -> int:
    try:
        return zlib.crc32(Path(inspect.getfile(type(bot))).read_text("latin-1").encode())
    except (OSError, TypeError):
        return 0


def _code(files: Iterable[Path], folders: list[Path]) -> Code:
    """These files and all that they seem to import. They are read, and not run, so that an import
    inside a function counts too."""
    found: dict[Path, str] = {}
    waiting = sorted(files)
    while waiting and len(found) < MAX_FILES:
        file = waiting.pop()
        if not os.path.isfile(file) or (file := file.resolve()) in found:  # noqa: PTH113
            continue
        try:
            data = file.read_bytes()
        except OSError:
            continue
        found[file] = _digest(data.replace(b"\r\n", b"\n"))  # New line endings are no change.
        if len(data) <= MAX_SCANNED_BYTES and file.suffix:
            text = _CONTINUED.sub(" ", data.decode(errors="replace"))
            words = set(_WORD.findall(" ".join(_IMPORT.findall(text))))
            for folder in [*_homes(file), *folders]:
                waiting += _named_in(folder, words, file.suffix.lower())
    return tuple(sorted((file.name, digest) for file, digest in found.items()))


def _homes(file: Path) -> Iterator[Path]:
    """A file's folder, and those of the Python packages around it."""
    folder = file.parent
    yield folder
    while (folder.parent / "__init__.py").is_file() and folder != folder.parent:
        yield (folder := folder.parent)


def _named_in(folder: Path, words: set[str], suffix: str, depth: int = 5) -> Iterator[Path]:
    endings = (".js", ".mjs", ".cjs") if suffix.endswith("js") else (suffix,)
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 - Making a Path of each is slow.
    except OSError:
        return
    for name in names:
        stem, dot, ending = name.partition(".")
        if stem in words and dot + ending in endings:
            yield folder / name
        elif name in words and depth and folder / name != _GOPS:
            yield from _named_in(folder / name, {*words, "__init__", "index"}, suffix, depth - 1)


def _users_folders() -> list[Path]:
    libraries = library_folders()
    return [Path(entry).absolute() for entry in sys.path if not str(entry).startswith(libraries)]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class _Walk:
    """Goes through an object as pickle would. Unlike a pickle, it is the same in every process."""

    def __init__(self) -> None:
        self.files: set[Path] = set()
        self._digests: dict[int, tuple[str, object]] = {}  # With the object, to keep its id taken.

    def digest(self, item: Any) -> str:
        if type(item) is str and (file := _PYTHON_FILE.match(item)):
            self.files.add(Path(file[1]))
        if item is None or type(item) in (bool, float, complex, str):
            return repr(item)
        if type(item) is int:
            return hex(item)
        if type(item) in (bytes, bytearray):
            return _digest(item)
        if id(item) not in self._digests:
            self._digests[id(item)] = ("itself", item)
            parts = [self.digest(part) for part in self._parts(item)]
            text = repr(sorted(parts) if isinstance(item, set | frozenset) else parts)
            self._digests[id(item)] = (_digest(text.encode()), item)
        return self._digests[id(item)][0]

    def _parts(self, item: Any) -> Iterable[object]:
        if type(item) in (list, tuple) or isinstance(item, set | frozenset):
            return item  # type: ignore[no-any-return]
        if type(item) is dict:
            return item.items()
        if isinstance(item, ModuleType):
            self._note_file(item)
            return ()
        if isinstance(item, CodeType):
            return item.co_code, item.co_consts, item.co_names
        if isinstance(item, type | FunctionType):
            return item.__qualname__, *self._definition(item)
        if isinstance(item, property):
            return (item.fget,)
        if isinstance(item, staticmethod | classmethod):
            return (item.__func__,)
        try:
            recipe = item.__reduce_ex__(4)
            return [list(part) if isinstance(part, Iterator) else part for part in recipe]
        except Exception:
            return (type(item),)

    def _definition(self, item: type | FunctionType) -> Iterable[object]:
        """A file speaks for what it defines. A script or a notebook holds too much else."""
        if item.__module__ != "__main__":
            self._note_file(sys.modules.get(item.__module__))
            if "<" not in item.__qualname__:  # Unlike a closure, it is fixed by its file.
                return ()
        if isinstance(item, type):
            members = {key: value for key, value in vars(item).items() if _is_member(key, value)}
            return item.__bases__, members
        used = {name: item.__globals__.get(name) for name in _names(item.__code__)}
        closure = inspect.getclosurevars(item).nonlocals
        return item.__code__, item.__defaults__, item.__kwdefaults__, closure, used

    def _note_file(self, module: ModuleType | None) -> None:
        file = getattr(module, "__file__", None) or ""
        if file and not file.startswith((f"{_GOPS}{os.sep}", *library_folders())):
            self.files.add(Path(file))


def _is_member(name: str, value: object) -> bool:
    """Not Python's own notes on a class, such as the line that it starts on."""
    return isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
