"""Running a bot's file. Like a script it may import its neighbours, and change `sys.path`."""

import importlib.util
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Final

from gops.bots.naming.neighbours import (
    BotLoader,
    Neighbours,
    by_package,
    lock,
    neighbours_of,
    take_modules,
)

_PREFIX: Final = "gops_bot_"
_NEIGHBOURS: Final = "_neighbours"

_added_paths: list[str] = []  # What bots' files have put on sys.path, the latest first.


def load_file(path: Path) -> ModuleType:
    """The module for a file, which runs again only if it or a neighbour has been edited."""
    name = f"{_PREFIX}{zlib.crc32(bytes(path)):08x}"
    package = name + _NEIGHBOURS
    with lock:
        if earlier := by_package.get(package):
            if name in sys.modules and earlier.are_unchanged():
                return sys.modules[name]
            take_modules([name, *earlier.module_names()])
        neighbours = Neighbours(package, path.parent, shared_import_path())
        loader = BotLoader(name, str(path), package)
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        assert spec
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            with _ahead_of_other_bots(str(path.parent)), neighbours.in_front():
                loader.exec_module(module)
        except BaseException:
            take_modules([name, *neighbours.module_names()])
            raise
        return module


def own_modules(module_name: str) -> list[ModuleType]:
    """If `load_file` made this module: the file's module, and those that hold its neighbours."""
    neighbours = neighbours_of(sys.modules.get(module_name))
    if neighbours is None:
        return []
    names = (neighbours.package.removesuffix(_NEIGHBOURS), *neighbours.module_names())
    return [sys.modules[name] for name in names if name in sys.modules]


def shared_import_path() -> tuple[str, ...]:
    """`sys.path` without any bot's folder."""
    return tuple(str(entry) for entry in sys.path if entry not in _added_paths)


@contextmanager
def _ahead_of_other_bots(folder: str) -> Iterator[None]:
    """For modules that a bot reaches through `sys.path`, such as those of a folder that it adds."""
    earlier = [entry for entry in _added_paths if entry in sys.path]
    sys.path[:] = shared = [entry for entry in sys.path if entry not in earlier]
    take_modules([name for name, module in sys.modules.copy().items() if _lies_in(module, earlier)])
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
