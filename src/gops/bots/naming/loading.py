"""Running a bot's file. Like a script it may import its neighbours, and they are its alone.

They become modules of a package made for that file, so two folders may each have a `strategy.py`.
The `__import__` in their globals leads there, even from inside a function that runs much later.
"""

import builtins
import functools
import importlib.util
import os
import site
import sys
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Final

_PREFIX: Final = "gops_bot_"
_NEIGHBOURS: Final = "_neighbours"
_PACKAGE_FOLDERS: Final = ("site-packages", "dist-packages")  # Perhaps of another environment.

_lock = threading.RLock()
_sources: dict[str, dict[Path, bytes]] = {}  # For each package, the code that it has run.
_added_paths: list[str] = []  # What bots' files have put on sys.path, the latest first.


def load_file(path: Path) -> ModuleType:
    """The module for a file, which runs again only if it or a neighbour has been edited."""
    name = f"{_PREFIX}{zlib.crc32(bytes(path)):08x}"
    package = name + _NEIGHBOURS
    with _lock:
        if name in sys.modules and _is_unchanged(package):
            return sys.modules[name]
        _forget([name, package])
        _sources[package] = {}
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)
        neighbours = ModuleSpec(package, None, is_package=True)
        neighbours.submodule_search_locations = [str(path.parent)]
        sys.modules[package] = importlib.util.module_from_spec(neighbours)
        loader = _Loader(name, str(path))
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        assert spec
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            with _ahead_of_other_bots(str(path.parent)):
                loader.exec_module(module)
        except BaseException:
            _forget([name, package])
            raise
        return module


def own_modules(module_name: str) -> list[ModuleType]:
    """If `load_file` made this module: the file's module, and the package of its neighbours."""
    package = _package_of(module_name)
    names = (package.removesuffix(_NEIGHBOURS), package) if package in _sources else ()
    return [sys.modules[name] for name in names if name in sys.modules]


def shared_import_path() -> tuple[str, ...]:
    """`sys.path` without any bot's folder."""
    return tuple(str(entry) for entry in sys.path if entry not in _added_paths)


def library_folders() -> tuple[str, ...]:
    """Where code that is not the user's own lives."""
    borrowed = [str(entry) for entry in sys.path if str(entry).endswith(_PACKAGE_FOLDERS)]
    return (str(Path(os.__file__).parent), *_installed_folders(), *borrowed)


@functools.cache
def _installed_folders() -> tuple[str, ...]:
    return (*site.getsitepackages(), site.getusersitepackages())


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """From the source, as cached bytecode misses an edit made within the same second."""
        source = _sources[_package_of(self.name)][Path(self.path)] = self.get_data(self.path)
        return self.source_to_code(source, self.path)

    def exec_module(self, module: ModuleType) -> None:
        importer = functools.partial(_import, _package_of(self.name))
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
        super().exec_module(module)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in _sources:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


def _import(
    package: str,
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Any = None,
    level: int = 0,
) -> ModuleType:
    top = name.partition(".")[0]
    # C code passes an empty list, and then looks in sys.modules for the very name that it gave.
    if level or fromlist == [] or not _is_neighbour(sys.modules.get(package), top):
        return builtins.__import__(name, globals, locals, fromlist, level)
    module = builtins.__import__(f"{package}.{name}", globals, locals, fromlist)
    return module if fromlist else sys.modules[f"{package}.{top}"]


@functools.lru_cache(maxsize=4096)
def _is_neighbour(package: ModuleType | None, name: str) -> bool:
    """A neighbour hides nothing that is installed, so a bot may be called `random.py`."""
    if package is None or name == "gops" or name in sys.stdlib_module_names:
        return False
    importlib.invalidate_caches()
    found = PathFinder.find_spec(name, package.__path__)
    if found is None or PathFinder.find_spec(name, _installed_folders()):
        return False
    # Any folder can pass for a package, so one with no `__init__.py` gives way to a real one.
    elsewhere = None if found.loader else PathFinder.find_spec(name, shared_import_path())
    return not (elsewhere and elsewhere.loader)


@contextmanager
def _ahead_of_other_bots(folder: str) -> Iterator[None]:
    """For imports that bypass `__import__`, such as importlib's and pickle's, or use `sys.path`."""
    earlier = [entry for entry in _added_paths if entry in sys.path]
    sys.path[:] = shared = [entry for entry in sys.path if entry not in earlier]
    _forget([name for name, module in sys.modules.copy().items() if _lies_in(module, earlier)])
    sys.path += [folder] * (folder not in shared)
    try:
        yield
    finally:
        added = [entry for entry in sys.path if entry not in shared]
        sys.path += [entry for entry in earlier if entry not in added]
        _added_paths[:] = [entry for entry in sys.path if entry not in shared]


def _lies_in(module: object, folders: list[str]) -> bool:
    """Whether this is a single file of Python that was imported by name from one of them."""
    loader = vars(module).get("__loader__") if type(module) is ModuleType else None
    return type(loader) is SourceFileLoader and str(Path(loader.path).parent) in folders


def _package_of(module_name: str) -> str:
    return module_name.partition(".")[0].removesuffix(_NEIGHBOURS) + _NEIGHBOURS


def _is_unchanged(package: str) -> bool:
    try:
        return all(path.read_bytes() == code for path, code in _sources[package].copy().items())
    except OSError:
        return False


def _forget(names: list[str]) -> None:
    for name in sys.modules.copy():
        if name.partition(".")[0] in names:
            del sys.modules[name]
