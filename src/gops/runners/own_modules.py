"""A Python bot's own modules, which run afresh for each visit and apart from any other bot's.

Python has one `sys.modules`, and two bots may each have a `strategy.py`. So a bot's modules are
brought *to the front* while it loads, and any others of those names are set aside. Afterwards a
name that only this bot has stays in `sys.modules`, where pickle looks for it. A *contested* name
is there only while its bot is in front, so such a bot comes to the front for every call.
"""

import functools
import gc
import importlib
import inspect
import os
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final, cast
from weakref import WeakSet

from gops.runners.faults import library_folders

NEVER_OWN: Final = frozenset({"gops", "__main__", *sys.stdlib_module_names})
COLLECTING_SHARE: Final = 0.05  # Of the time, at most.
SECONDS_BETWEEN_COLLECTIONS: Final = 0.02  # At least.

_lock = threading.RLock()
_front: "Run | None" = None
_shown: set[str] = set()  # The names in sys.modules that are some bot's.
_owners: dict[str, "OwnCode"] = {}  # By top-level name.
_contested: set[str] = set()
_undisturbed: WeakSet[type] = WeakSet()  # The classes of bots that do not come to the front yet.
_next_collection = time.monotonic() + SECONDS_BETWEEN_COLLECTIONS


class OwnCode:
    """Finds a bot's own modules, and compiles each once.

    They are those in its folder, and those in any folder that it adds to `sys.path`. If it is
    `alone` in its process, so are all others that are not installed. Compiled modules cannot run
    twice, so a package that has one is left to Python.
    """

    def __init__(self, folder: Path | None, alone: bool) -> None:
        self.alone, self.working_folder = alone, Path.cwd()
        self.runs = 0
        self.homes: dict[str, str] = {}  # The folder of each top-level name.
        self.path = [*sys.path, str(folder)] if folder else list(sys.path)
        self._libraries = library_folders()
        self._specs: dict[str, ModuleSpec | None] = {}
        self._compiled: set[str] = set()
        importlib.invalidate_caches()
        if _FrontFinder not in sys.meta_path:
            sys.meta_path[:] = [_FrontFinder, *sys.meta_path, _LateFinder]
        with _lock:
            for name in _module_names(folder) if folder else ():
                if self._hides_nothing(name, str(folder)):
                    self.claim(name, str(folder))

    def claim(self, name: str, folder: str) -> None:
        """Make the top-level module of this name in that folder the bot's own."""
        own, earlier = PathFinder.find_spec(name, [folder]), _owners.get(name)
        self.homes[name], _owners[name] = folder, self
        programs = [PathFinder.find_spec(name, self.path)]
        if name not in _shown:
            programs.append(getattr(sys.modules.get(name), "__spec__", None))
        differs = any(spec and own and spec.origin != own.origin for spec in programs)
        if name not in _contested and (differs or (earlier and earlier.homes[name] != folder)):
            _contested.add(name)
            for kind in list(_undisturbed):
                cast(Run, run_of(kind)).review(kind)

    def find(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        if name not in self._specs:
            if name == top and top not in self.homes:
                self._claim_from_path(top)
            self._specs[name] = self._search(name, path) if top in self.homes else None
        if (spec := self._specs[name]) and top not in self._compiled:
            _shown.add(name)
        return spec

    def _search(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        if not (spec := PathFinder.find_spec(name, path or [self.homes[name]])):
            return None
        if spec.submodule_search_locations:  # As a list, it takes in no other bot's folder.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        if not path and _has_compiled_code(spec):
            self._compiled.add(name)
        if isinstance(spec.loader, SourceFileLoader):
            spec.loader = CachingLoader(name, spec.loader.path)
        return spec

    def _claim_from_path(self, name: str) -> None:
        spec = None if name in NEVER_OWN else PathFinder.find_spec(name)
        if spec and (folder := home_of(spec)) and not folder.startswith(self._libraries):
            programs = (os.path.abspath(entry) for entry in self.path)  # noqa: PTH100
            if self.alone or folder not in programs:
                self.claim(name, folder)

    def _hides_nothing(self, name: str, folder: str) -> bool:
        """So a bot's file may be called `random.py`."""
        own = None if name in NEVER_OWN else PathFinder.find_spec(name, [folder])
        if own is None:
            return False
        # Any folder can pass for a package, so one with no `__init__.py` gives way to a real one.
        other = PathFinder.find_spec(name, self._libraries if own.origin else self.path)
        return other is None or other.origin is None


class Run:
    """One running of a bot's own modules. They are in front within a `with` block.

    Attributes:
        main: The module of the bot's file, if it has one. Its name is like no other.
        folder: The working folder while they are in front, if the bot has one of its own.
    """

    def __init__(self, code: OwnCode, main: ModuleType | None, folder: Path | None) -> None:
        self.code, self.main, self.folder = code, main, folder
        self._path = list(code.path)
        self._modules: dict[str, ModuleType] = {}
        self._behind: list[tuple[Any, ...]] = []
        code.runs += 1
        if not code.alone:
            _collect_earlier_runs()

    def stay_in_front(self) -> None:
        """In place of the last run, for a bot that is alone in its process."""
        _hide()
        os.chdir(self.folder or self.code.working_folder)
        self._come_forward()
        if self.code.runs == 2:  # Its libraries are loaded, and no collection need search them.
            gc.collect()
            gc.freeze()
        _collect_earlier_runs()

    def __enter__(self) -> None:
        _lock.acquire()
        try:
            folder = Path.cwd() if self.folder else None
            if self.folder:
                os.chdir(self.folder)
        except OSError:
            _lock.release()
            raise
        bots = _hide()
        programs = _take(_with_submodules(_contested & self.code.homes.keys() & sys.modules.keys()))
        self._behind.append((_front, sys.path, folder, bots, programs))
        self._come_forward()

    def __exit__(self, *error: object) -> None:
        global _front
        self._path = sys.path
        _front, sys.path, folder, bots, programs = self._behind.pop()
        self._modules = _hide()
        if _front is None:
            others = {name: bots[name] for name in bots if _top(name) not in self.code.homes}
            bots = {n: m for n, m in (others | self._modules).items() if _top(n) not in _contested}
        _show(bots)
        sys.modules.update(programs)
        try:
            if folder:
                os.chdir(folder)
        finally:
            _lock.release()

    def adopt(self, kind: type) -> None:
        """Have a bot of this class come to the front when it needs to."""
        own = kind.__module__ in _shown or (self.main and kind.__module__ == self.main.__name__)
        if not own or run_of(kind) is self:
            return
        reduce = kind.__reduce_ex__

        def before_pickling(bot: Any, protocol: Any) -> Any:
            """Pickle is about to look the class up, and must not find a later run's."""
            if self.main and sys.modules.get(self.main.__name__) is not self.main:
                with self:
                    pass
            return reduce(bot, protocol)  # type: ignore[call-arg]

        before_pickling.run = self  # type: ignore[attr-defined]
        kind.__reduce_ex__ = before_pickling  # type: ignore[method-assign, assignment]
        _undisturbed.add(kind)
        self.review(kind)

    def review(self, kind: type) -> None:
        """Only one bot can be in front, so one that has no need of it is left to run freely."""
        contested = not _contested.isdisjoint(self.code.homes)
        if contested or self.folder or self._path != self.code.path:
            _undisturbed.remove(kind)
            for name in ("bid", "policy", "finish"):
                if isinstance(method := inspect.getattr_static(kind, name, None), FunctionType):
                    setattr(kind, name, self._in_front(method))

    def _in_front(self, method: FunctionType) -> Any:
        @functools.wraps(method)
        def call(*arguments: Any, **keywords: Any) -> Any:
            with nullcontext() if _front is self else self:
                return method(*arguments, **keywords)

        return call

    def _come_forward(self) -> None:
        global _front
        _front, sys.path = self, self._path
        _show(self._modules)
        if self.main:
            sys.modules[self.main.__name__] = self.main


class CachingLoader(SourceFileLoader):
    """It compiles the source itself, as a .pyc file misses an edit made within the same second."""

    _code: CodeType | None = None

    def get_code(self, fullname: str) -> CodeType:
        self._code = self._code or self.source_to_code(self.get_data(self.path), self.path)
        return self._code


def run_of(kind: object) -> Run | None:
    """The run that made this class of bot, if one did."""
    return getattr(getattr(kind, "__reduce_ex__", None), "run", None)


def home_of(spec: ModuleSpec) -> str | None:
    """The folder that holds a top-level module or package."""
    place = next(iter(spec.submodule_search_locations or ()), spec.origin)
    return os.path.abspath(Path(place).parent) if place else None  # noqa: PTH100


class _FrontFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if front := _front:
            return front.code.find(name, path)
        return _owners[_top(name)].find(name, path) if path and _top(name) in _shown else None


class _LateFinder:
    """For an import that nothing else can satisfy, by a bot that is not in front."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if _front or name not in _owners:
            return None
        if name in _contested:
            raise ModuleNotFoundError(
                f"more than one bot in this process has a module called {name}: "
                "import it at the top of the bot's file",
                name=name,
            )
        return _owners[name].find(name, path)


def _top(name: str) -> str:
    return name.partition(".")[0]


def _take(names: Iterable[str]) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(names) if name in sys.modules}


def _hide() -> dict[str, ModuleType]:
    """Take every bot's modules out of `sys.modules`."""
    hidden = _take(_shown)
    _shown.clear()
    return hidden


def _show(modules: dict[str, ModuleType]) -> None:
    sys.modules.update(modules)
    _shown.update(modules)


def _with_submodules(tops: set[str]) -> list[str]:
    return [name for name in list(sys.modules) if _top(name) in tops] if tops else []


def _module_names(folder: Path) -> set[str]:
    try:
        entries = list(os.scandir(folder))
    except OSError:
        return set()
    modules = (e for e in entries if e.name.endswith((".py", *EXTENSION_SUFFIXES)) or e.is_dir())
    return {name for entry in modules if (name := _top(entry.name)).isidentifier()}


def _has_compiled_code(spec: ModuleSpec) -> bool:
    suffixes = tuple(EXTENSION_SUFFIXES)
    folders = spec.submodule_search_locations or ()
    files = (name for folder in folders for *_, names in os.walk(folder) for name in names)
    return str(spec.origin).endswith(suffixes) or any(name.endswith(suffixes) for name in files)


def _collect_earlier_runs() -> None:
    """Modules refer to themselves, and Python may leave such garbage for hundreds of visits.
    Each of them could hold a large model."""
    global _next_collection
    if (started := time.monotonic()) >= _next_collection:
        gc.collect()
        seconds = (time.monotonic() - started) / COLLECTING_SHARE
        _next_collection = started + max(seconds, SECONDS_BETWEEN_COLLECTIONS)
