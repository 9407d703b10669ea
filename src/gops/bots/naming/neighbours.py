"""The modules beside a bot's file, which are its alone: two folders may each have a `strategy.py`.

A neighbour keeps its plain name if that is free, as pickles hold that name. Otherwise it goes into
a package made for this bot. The `__import__` in the bot's globals leads to the right one, even from
a function that runs much later. Pickle and importlib bypass it, and need `in_front`.
"""

import builtins
import functools
import importlib.util
import os
import site
import sys
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Final, TypeVar

T = TypeVar("T")

_PACKAGE_FOLDERS: Final = ("site-packages", "dist-packages")  # Perhaps of another environment.

lock = threading.RLock()
by_package: dict[str, "Neighbours"] = {}
_front: ContextVar["Neighbours | None"] = ContextVar("front", default=None)


def library_folders() -> tuple[str, ...]:
    """Where code that is not the user's own lives."""
    borrowed = [str(entry) for entry in sys.path if str(entry).endswith(_PACKAGE_FOLDERS)]
    return (str(Path(os.__file__).parent), *_installed_folders(), *borrowed)


class Neighbours:
    """`shared_path` is `sys.path` without any bot's folder."""

    def __init__(self, package: str, folder: Path, shared_path: Sequence[str]) -> None:
        self.package, self._path, self._shared_path = package, [str(folder)], shared_path
        self.sources: dict[Path, bytes] = {}  # The code that has been run.
        self._found: dict[str, ModuleSpec | None] = {}
        self._plain: dict[str, ModuleSpec] = {}
        self._renamed: set[str] = set()
        self._names: set[str] = set()
        with suppress(OSError):
            self._names = {path.name.partition(".")[0] for path in folder.iterdir()}
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = self._path
        sys.modules[package], by_package[package] = importlib.util.module_from_spec(spec), self
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)

    def module_names(self) -> list[str]:
        """The top-level modules that hold them."""
        return [self.package, *filter(self._owns, self._plain)]

    def are_unchanged(self) -> bool:
        try:
            return all(path.read_bytes() == code for path, code in self.sources.copy().items())
        except OSError:
            return False

    def stay_in_front(self) -> None:
        """For a process that holds no other bot."""
        _front.set(self)

    def call_in_front(self, function: Callable[[], T]) -> T:
        if _front.get() is self:  # Its own process makes a bot every few games, so this is hot.
            return function()
        with self.in_front():
            return function()

    @contextmanager
    def in_front(self) -> Iterator[None]:
        """Within this block every kind of import finds them, whoever else has their names."""
        for name in filter(self._find, self._names & sys.modules.keys()):
            self._real_name(name)  # It notes whether that name is someone else's.
        with lock if self._renamed else nullcontext():
            front, others = _front.set(self), take_modules(self._renamed)
            try:
                yield
            finally:
                _front.reset(front)
                take_modules(self._renamed)
                sys.modules.update(others)

    def import_(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Any = None,
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if not level and not self._find(top):
            return builtins.__import__(name, globals, locals, fromlist, level)
        # C code passes an empty list, and then looks in sys.modules for the very name that it gave.
        as_given = level or fromlist == []
        real_name, front = name if as_given else self._real_name(name), _front.set(self)
        try:
            module = builtins.__import__(real_name, globals, locals, fromlist, level)
        finally:
            _front.reset(front)
        if not as_given and real_name != self._real_name(name):  # Another thread's bot came first.
            return self.import_(name, globals, locals, fromlist)
        return module if as_given or fromlist else sys.modules[self._real_name(top)]

    def find_spec(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if top != self.package and not self._find(top):
            return None
        if top in self._renamed:
            return ModuleSpec(name, _Alias(name, f"{self.package}.{name}"))
        spec = PathFinder.find_spec(name, path or self._path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = BotLoader(name, spec.loader.path, self.package)
        if spec and name == top:
            if spec.submodule_search_locations:  # Or it would take in other bots' folders.
                spec.submodule_search_locations = list(spec.submodule_search_locations)
            self._plain[name] = spec
        return spec

    def _real_name(self, name: str) -> str:
        top = name.partition(".")[0]
        if top in sys.modules and not self._owns(top) and not self._program_has(top):
            self._renamed.add(top)
        return f"{self.package}.{name}" if top in self._renamed else name

    def _owns(self, name: str) -> bool:
        return name in self._plain and _spec_of(name) is self._plain[name]

    def _program_has(self, name: str) -> bool:
        """Whether the program has imported this very file for itself. Then they share it."""
        theirs, ours = _spec_of(name), self._find(name)
        if not (theirs and ours and ours.origin) or isinstance(theirs.loader, BotLoader):
            return False
        return theirs.origin == ours.origin

    def _find(self, name: str) -> ModuleSpec | None:
        if name not in self._found:
            self._found[name] = self._search(name)
        return self._found[name]

    def _search(self, name: str) -> ModuleSpec | None:
        """A neighbour hides nothing that is installed, so a bot may be called `random.py`."""
        if name not in self._names or name in ("gops", "__main__", *sys.stdlib_module_names):
            return None
        importlib.invalidate_caches()
        found = PathFinder.find_spec(name, self._path)
        if found is None or PathFinder.find_spec(name, _installed_folders()):
            return None
        elsewhere = PathFinder.find_spec(name, self._shared_path)
        # Any folder can pass for a package, so one with no `__init__.py` gives way to a real one.
        if elsewhere and elsewhere.loader and not found.loader:
            return None
        if elsewhere and not (found.origin and found.origin == elsewhere.origin):
            self._renamed.add(name)  # The program may yet import its own.
        return found


class BotLoader(SourceFileLoader):
    """For a bot's file, or a neighbour of it."""

    def __init__(self, name: str, path: str, package: str) -> None:
        super().__init__(name, path)
        self.package = package

    def get_code(self, fullname: str) -> CodeType:
        """From the source, as cached bytecode misses an edit made within the same second."""
        source = by_package[self.package].sources[Path(self.path)] = self.get_data(self.path)
        return self.source_to_code(source, self.path)

    def exec_module(self, module: ModuleType) -> None:
        importer = by_package[self.package].import_
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
        super().exec_module(module)


def neighbours_of(module: object) -> Neighbours | None:
    """If this is a bot's file, or one of its neighbours."""
    loader = getattr(module, "__loader__", None)
    return by_package.get(loader.package) if isinstance(loader, BotLoader) else None


def take_modules(names: Collection[str]) -> dict[str, ModuleType]:
    """Remove these from `sys.modules`, with their submodules."""
    if not names:
        return {}
    found = [name for name in sys.modules.copy() if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in found}


class _Alias(SourceFileLoader):
    """Its `path` is the name of the module that it stands for."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(self.path)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        neighbours = by_package.get(name.partition(".")[0]) or _front.get()
        return neighbours.find_spec(name, path) if neighbours else None


def _spec_of(name: str) -> ModuleSpec | None:
    return getattr(sys.modules.get(name), "__spec__", None)


@functools.cache
def _installed_folders() -> tuple[str, ...]:
    return (*site.getsitepackages(), site.getusersitepackages())
