"""An entrant, what is known of it, and the conditions that it plays under. All can be pickled."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final, NamedTuple

from gops.bots.naming.loading import shared_import_path
from gops.engine.checks import show
from gops.engine.rules import Rules
from gops.errors import ArgumentError

MAX_TIMEOUT: Final = 10**6

Code = tuple[tuple[str, str], ...]  # The name and digest of each file of a bot's code.


@dataclass(frozen=True)
class Entrant:
    """A bot's name, and what makes it: a spec, a factory, a bot to copy, or a pickle of one.

    Attributes:
        builtin: Such a bot is trusted: it neither hangs nor crashes, and learns only if it has
            `finish`. Any other is an outside bot.
        code: Once it has been examined, what every process that loads it must find.
        home: The folder with the neighbours of the file that a pickled bot came from.
    """

    name: str
    source: Any
    builtin: bool
    code: Code | None = None
    home: str | None = None

    def unpacked(self) -> Any:
        return pickle.loads(self.source) if isinstance(self.source, bytes) else self.source


class Traits(NamedTuple):
    """What was found out about an entrant by creating it."""

    learns: bool
    code: Code = ()  # Of a bot that is named by text.
    revision: int = 0  # Of a built-in bot.
    class_crc: int = 0  # All that a version 1 checkpoint knows of its code.


@dataclass(frozen=True)
class Conditions:
    """`isolate` gives each Python bot a process. A program always has one."""

    rules: Rules
    move_timeout: float
    isolate: bool = True
    folder: Path = field(default_factory=Path.cwd)
    import_path: tuple[str, ...] = field(default_factory=shared_import_path)

    def __post_init__(self) -> None:
        timeout = self.move_timeout
        if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
            raise ArgumentError(
                f"the move timeout must be above 0 and at most {MAX_TIMEOUT} seconds, "
                f"not {show(timeout)}"
            )

    @property
    def working_folder(self) -> Path:
        """Another machine may lack the folder that the run began in."""
        return self.folder if self.folder.is_dir() else Path.cwd()
