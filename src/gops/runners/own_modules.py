"""A Python bot's own modules, which run afresh for each visit and apart from any other bot's.

Python has one `sys.modules`, and two bots may each have a `strategy.py`. So a bot's modules are
brought *to the front* while it loads, and those of other bots are set aside. The first bot to have
a name leaves its module in `sys.modules` afterwards. For any later one the name is *contested*, and
that bot must come to the front again for every call.
"""

import codecs
import gc
import importlib
import os
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Final, NamedTuple

from gops.runners.faults import library_folders
from gops.storage.text import open_text

NEVER_OWN: Final = frozenset({"gops", "__main__", *sys.stdlib_module_names})
GARBAGE_BYTES: Final = 20_000_000  # Growth that is worth a collection.
LOOK_SECONDS: Final = 0.05  # Between two looks at the memory.
_UTF_16: Final = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

Modules = dict[str, ModuleType]

_lock = threading.RLock()  # Held by the run in front.
_front: "Run | None" = None
_shown: set[str] = set()  # The names in sys.modules that are some bot's.
_owners: dict[str, "OwnCode"] = {}  # Whose each top-level name is, while nobody is in front.
_contested: set[str] = set()
_next_look, _collect_at = time.monotonic() + LOOK_SECONDS, 0


class OwnCode:
    """Finds a bot's own modules, and compiles each once.

    They are those in its folder, and those in any folder that it adds to `sys.path`. If it is
    `alone` in its process, so are all others that are not installed. Compiled modules cannot run
    twice, so a package that has one is left to Python.
    """

    def __init__(self, folder: Path | None, alone: bool) -> None:
        self.alone, self.working_folder = alone, Path.cwd()
        self.loaded_once: dict[object, Any] = {}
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
        own, owner = PathFinder.find_spec(name, [folder]), _owners.get(name)
        programs = [PathFinder.find_spec(name, self.path)]
        if name not in _shown:
            programs.append(getattr(sys.modules.get(name), "__spec__", None))
        differs = any(spec and own and spec.origin != own.origin for spec in programs)
        self.homes[name] = folder
        if differs or (owner and owner.homes[name] != folder):
            _contested.add(name)
        else:
            _owners[name] = self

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


class _Behind(NamedTuple):
    """What a run has set aside while it is in front."""

    front: "Run | None"
    path: list[str]
    folder: Path | None
    bots: Modules
    programs: Modules


class Run:
    """One running of a bot's own modules. They are in front within a `with` block.

    Attributes:
        main: The module of the bot's file, if it has one. Its name is like no other.
        folder: The working folder while they are in front, if the bot has one of its own.
    """

    def __init__(self, code: OwnCode, main: ModuleType | None, folder: Path | None) -> None:
        self.code, self.main, self.folder = code, main, folder
        self._path = list(code.path)
        self._modules: Modules = {}
        self._behind: list[_Behind] = []
        _collect_earlier_runs()

    @property
    def needs_front(self) -> bool:
        """Whether its bots work only there. Any others run freely, and wait for nobody."""
        contested = _contested & self.code.homes.keys()
        if contested and self.main:  # Many are called bot.py, and few are imported by that name.
            contested -= {Path(str(self.main.__file__)).stem} - self._modules.keys()
        return bool(contested) or self.folder is not None or self._path != self.code.path

    def stay_in_front(self) -> None:
        """In place of the last run, for a bot that is alone in its process."""
        _hide()
        os.chdir(self.folder or self.code.working_folder)
        self._come_forward()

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
        self._behind.append(_Behind(_front, sys.path, folder, bots, programs))
        self._come_forward()

    def __exit__(self, *error: object) -> None:
        global _front
        self._path = sys.path
        _front, sys.path, folder, bots, programs = self._behind.pop()
        self._modules = _hide()
        if _front is None:  # They take the place of those from its last run.
            own = self.code.homes.keys() - _contested
            bots = {name: bots[name] for name in bots if _top(name) not in own}
            bots |= {name: module for name, module in self._modules.items() if _top(name) in own}
        _show(bots)
        sys.modules.update(programs)
        try:
            if folder:
                os.chdir(folder)
        finally:
            _lock.release()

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
        if self._code is None:
            source: str | bytes = self.get_data(self.path)
            if source[:2] in _UTF_16:  # As PowerShell saves it, and Python refuses it.
                with open_text(Path(self.path)) as file:
                    source = file.read()
            self._code = self.source_to_code(source, self.path)
        return self._code


def code_in_front() -> OwnCode | None:
    return _front.code if _front else None


def is_run_again(kind: type) -> bool:
    """Whether a class will be another one in the next visit."""
    if kind.__module__ == "__main__":  # It came in a pickle, if this is a bot's process.
        return _front is not None and _front.code.alone
    return isinstance(getattr(sys.modules.get(kind.__module__), "__loader__", None), CachingLoader)


def home_of(spec: ModuleSpec) -> str | None:
    """The folder that holds a top-level module or package."""
    place = next(iter(spec.submodule_search_locations or ()), spec.origin)
    return os.path.abspath(Path(place).parent) if place else None  # noqa: PTH100


class _FrontFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if front := _front:
            return front.code.find(name, path)
        owner = _owners.get(_top(name)) if path and _top(name) in _shown else None
        return owner.find(name, path) if owner else None


class _LateFinder:
    """For an import that nothing else can satisfy, by a bot that is not in front."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        return _owners[name].find(name, path) if name in _owners and not _front else None


def _top(name: str) -> str:
    return name.partition(".")[0]


def _take(names: Iterable[str]) -> Modules:
    return {name: sys.modules.pop(name) for name in list(names) if name in sys.modules}


def _hide() -> Modules:
    """Take every bot's modules out of `sys.modules`."""
    hidden = _take(_shown)
    _shown.clear()
    return hidden


def _show(modules: Modules) -> None:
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
    global _next_look, _collect_at
    if (now := time.monotonic()) >= _next_look:
        import psutil

        _next_look, process = now + LOOK_SECONDS, psutil.Process()
        if process.memory_info().rss > _collect_at:
            gc.collect()
            _collect_at = process.memory_info().rss + GARBAGE_BYTES
