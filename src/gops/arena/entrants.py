"""From the bots that a caller gives to entrants with names, which can travel to other processes."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from gops.engine.checks import show
from gops.errors import ArgumentError, UnknownBotError
from gops.runners import folders
from gops.runners.names import (
    BotSource,
    definition_of,
    is_builtin,
    model_named,
    split_name,
    without_cap,
)
from gops.runners.python import pickled
from gops.runners.runner import Entrant

Bots = Iterable[BotSource] | Mapping[str, BotSource] | str | Path


@dataclass
class Field:
    """The entrants of a run, each with a name of its own.

    Attributes:
        skipped: A note on each other file of a class's folder.
    """

    entrants: list[Entrant] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)

    def enter(self, bot: BotSource) -> None:
        """Under its own name, or the one that text gives as `NAME=BOT`."""
        bot = _as_text(bot)
        self.enter_as(*(split_name(bot) if isinstance(bot, str) else (name_of(bot), bot)))

    def enter_as(self, name: str, bot: Any, folder: Path | None = None) -> None:
        """A name that is taken gets a number."""
        if not isinstance(name, str):
            raise ArgumentError(f"a bot's name must be text, not {show(name)}")
        if not (isinstance(bot, str) or callable(bot) or hasattr(bot, "bid")):
            raise UnknownBotError(f"{show(bot)} is not a bot: it has no bid(view, rng) method")
        name = without_cap(name)
        unique, number, taken = name, 1, {entrant.name for entrant in self.entrants}
        while unique in taken:
            number += 1
            unique = f"{name} #{number}"
        self.entrants.append(Entrant(unique, bot, is_builtin(bot), folder))

    def enter_class(self, folder: str, most: int) -> None:
        bots, skipped = folders.list_class(Path(folder))
        if not bots:
            raise UnknownBotError(f"the folder {folder} holds no bots")
        self.skipped |= {path: f"Skipped {path}: {why}." for path, why in sorted(skipped)}
        for name, path in bots[: most + 1]:
            # Unlike a Path, this keeps the `./` that tells a file `hard` from the built-in bot.
            bot = os.path.join(folder, path.name)  # noqa: PTH118
            self.enter_as(name, bot, Path(folder).absolute())

    def packed(self, isolate: bool, remote: bool) -> tuple[Entrant, ...]:
        """Ready for other processes, if need be. `remote` says that the referee may be in one."""
        travel = remote or (isolate and not all(entrant.builtin for entrant in self.entrants))
        return tuple(_packed(entrant, travel, remote) for entrant in self.entrants)


def field_of(bots: Bots, most: int) -> Field:
    """The bots of a list, a dict or a folder. It stops soon after it has more than `most`."""
    found, bots = Field(), _as_text(bots)
    if isinstance(bots, Mapping):
        for name, bot in islice(bots.items(), most + 1):
            found.enter_as(name, _as_text(bot))
    elif isinstance(bots, str) and _is_folder(bots):
        found.enter_class(bots, most)
    elif isinstance(bots, str) or not isinstance(bots, Iterable):
        raise ArgumentError(f"bots must be a list, a dict or a folder of bots, not {show(bots)}")
    else:
        for bot in map(_as_text, bots):
            if isinstance(bot, str) and _is_folder(bot) and not folders.is_one_bot(Path(bot)):
                found.enter_class(bot, most)
            else:
                found.enter(bot)
            if len(found.entrants) > most:
                break
    return found


def name_of(bot: BotSource) -> str:
    text = _as_text(bot)
    return text if isinstance(text, str) else str(definition_of(bot).__name__)


def _packed(entrant: Entrant, travel: bool, remote: bool) -> Entrant:
    if model := model_named(entrant.bot):  # One for the whole run, which counts its requests.
        if remote and model.max_requests is not None:
            raise ArgumentError("max_requests is counted in one process: use jobs, not a cluster")
        return replace(entrant, bot=model)
    if travel and not isinstance(entrant.bot, str):
        return replace(entrant, bot=pickled(entrant.name, entrant.bot))
    return entrant


def _is_folder(text: str) -> bool:
    return os.path.isdir(text) and not is_builtin(text)  # noqa: PTH112 - Path's may raise.


def _as_text(bot: Any) -> Any:
    return os.fspath(bot) if isinstance(bot, Path) else bot
