"""What tells one version of a bot from another: its files, and the state of an object."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final

from gops.runners.faults import GOPS_FOLDER, library_folders
from gops.runners.files import files_named
from gops.runners.names import names_model, parse_spec, path_named
from gops.runners.runner import Conditions, Entrant

MAX_PATH: Final = 1000  # Any longer text is not worth looking for on the disk.


def state_of(bot: object) -> str:
    """A digest of a class, function or bot, with all that it holds."""
    return _Walk().start(bot)


def parts_of(bot: object) -> list[object]:
    """Every object that its state rests on."""
    walk = _Walk()
    walk.start(bot)
    return [item for _, item in walk.digests.values()]


def file_lister(entrants: list[Entrant], conditions: Conditions) -> Callable[[], list[Path]]:
    """What lists the files that these bots name. A bot's folder may gain some as it plays."""
    walk = _Walk()
    for entrant in entrants:
        if not entrant.builtin and not isinstance(entrant.bot, str):
            walk.start(entrant.bot)
    names = [e for e in entrants if isinstance(e.bot, str) and not e.builtin]
    for entrant in names:  # In this process, Python may have loaded a bot's module long ago.
        walk.note_module(sys.modules.get(entrant.bot.partition(":")[0]))
    folder = conditions.folder
    bots = [(_found(entrant, conditions), path_named(entrant.bot, folder)) for entrant in names]
    return lambda: [*walk.files, *(file for bot in bots for file in files_named(*bot, folder))]


def _found(entrant: Entrant, conditions: Conditions) -> Any:
    """A language model's parameters may name its prompt."""
    return parse_spec(entrant.bot) if names_model(entrant.bot) else entrant.found(conditions)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class _Walk:
    """Goes through an object as pickle would. Unlike a pickle, it is the same in every process."""

    def __init__(self) -> None:
        self.files: set[Path] = set()
        self._libraries = (GOPS_FOLDER, *library_folders())
        self.digests: dict[int, tuple[str, object]] = {}  # With the object, to keep its id taken.

    def start(self, item: object) -> str:
        try:
            return self.digest(item)
        except RecursionError:
            return ""

    def note_module(self, module: ModuleType | None) -> None:
        """Its file, if that is the user's own, and those of what it has imported."""
        file = getattr(module, "__file__", None) or ""
        if not file or file.startswith(self._libraries) or Path(file) in self.files:
            return
        self.files.add(Path(file))
        for item in list(vars(module).values()):
            if isinstance(item, type | FunctionType) and item.__module__ != "__main__":
                self.note_module(sys.modules.get(item.__module__))
            elif isinstance(item, ModuleType):
                self.note_module(item)

    def digest(self, item: Any) -> str:
        if type(item) is str and len(item) < MAX_PATH and os.path.isfile(item):  # noqa: PTH113
            self.files.add(Path(item))
        if item is None or type(item) in (bool, float, complex, str):
            return repr(item)
        if type(item) is int:
            return hex(item)
        if type(item) in (bytes, bytearray):
            return _digest(item)
        if id(item) not in self.digests:
            self.digests[id(item)] = ("itself", item)
            parts = [self.digest(part) for part in self._parts(item)]
            text = repr(sorted(parts) if isinstance(item, set | frozenset) else parts)
            self.digests[id(item)] = (_digest(text.encode()), item)
        return self.digests[id(item)][0]

    def _parts(self, item: Any) -> Iterable[object]:
        if type(item) in (list, tuple) or isinstance(item, set | frozenset):
            return item  # type: ignore[no-any-return]
        if type(item) is dict:
            return item.items()
        if isinstance(item, ModuleType):
            self.note_module(item)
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
            self.note_module(sys.modules.get(item.__module__))
            if "<" not in item.__qualname__:  # Unlike a closure, it is fixed by its file.
                return ()
        if isinstance(item, type):
            members = {key: value for key, value in vars(item).items() if _is_member(key, value)}
            return item.__bases__, members
        used = {name: item.__globals__.get(name) for name in _names(item.__code__)}
        closure = inspect.getclosurevars(item).nonlocals
        return item.__code__, item.__defaults__, item.__kwdefaults__, closure, used


def _is_member(name: str, value: object) -> bool:
    """Not Python's own notes on a class, such as the line that it starts on."""
    return isinstance(value, FunctionType) or not name.startswith(("__", "_abc_"))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
