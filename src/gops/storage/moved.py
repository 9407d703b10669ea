"""A pickle names each class by its module, so the modules of released pickles must still import."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Final

# Each module that a released pickle can name, and where its contents are now.
MOVED: Final = {
    "gops.bots.naming": "gops.runners",
    "gops.bots.naming.neighbours": "gops.runners.old_pickles",
    "gops.bots.naming.spec": "gops.runners.old_pickles",
    "gops.bots.processes": "gops.runners",
    "gops.bots.processes.programs": "gops.runners.old_pickles",
    "gops.rules": "gops.engine.rules",
    "gops._position": "gops.engine._position",
    "gops._rng": "gops.engine._rng",
}


class MovedModules:
    """A finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The default module will do, as `exec_module` replaces it."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])
