"""A checkpoint: what it holds, and whether it is from the run that is to be resumed."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Final

from gops._core import restore_game
from gops.arena.luck.sums import has_sound_luck
from gops.arena.resuming import fingerprints, old_checkpoints
from gops.arena.resuming.bot_files import BotFiles
from gops.arena.settings import Settings
from gops.arena.statistics.tally import Tally, is_sound, kept_games
from gops.bots.registry import BUILTINS
from gops.errors import CheckpointError, GopsError
from gops.runners.names import definition_of, without_cap
from gops.runners.runner import Entrant
from gops.storage.formats import Document, Format, stored_rules

CHECKPOINT: Final = Format("gops-checkpoint", 3, "checkpoint", CheckpointError, 100_000_000)


@dataclass(frozen=True)
class Totals:
    """How far a run has come. It is replaced whole, so Ctrl-C cannot leave its parts out of step.

    Attributes:
        record_bytes: How much of the file of records the counted games fill.
        record_crc: The CRC-32 of those bytes. Version 1 has none.
    """

    tallies: tuple[Tally, ...]
    games: int = 0
    record_bytes: int = 0
    record_crc: int | None = 0


def read(path: Path) -> Document | None:
    """The checkpoint in a file, or None if the file is missing or empty."""
    if path.exists() and not path.is_file():
        raise CheckpointError(f"{path} is not a checkpoint")
    if not path.exists() or not path.stat().st_size:
        return None
    saved = CHECKPOINT.read(path)
    if not isinstance(saved.get("settings"), dict):
        raise _damaged(path)
    return saved


def write(
    path: Path, described: Document, totals: Totals, files: BotFiles, notes: tuple[str, ...]
) -> None:
    keys = [field.name for field in fields(Tally)]
    tallies = [{key: getattr(tally, key) for key in keys} for tally in totals.tallies]
    records = {"record_bytes": totals.record_bytes, "record_crc": totals.record_crc}
    bots = {"folder": str(files.folder), "files": files.digests()}
    body = {"settings": described, "tallies": tallies, **records, **bots, "notes": notes}
    CHECKPOINT.write(path, body)


def describe(settings: Settings, given: list[Entrant]) -> Document:
    """All that the results depend on."""
    described = {
        "bots": [entrant.name for entrant in settings.entrants],
        "pairings": settings.lineups,
        "rules": stored_rules(settings.rules),
        "games": settings.games,
        "seed": settings.seed,
        "visit": settings.visit,
        "sprt": settings.sprt,
        "kind": "tournament" if settings.count_bids else "match",
        "records": settings.keep_records,
        "adjustment": settings.adjust or None,
        "entrants": list(map(_identity, given)),
    }
    return dict(json.loads(json.dumps(described)))


def resume(
    path: Path,
    saved: Document,
    described: Document,
    settings: Settings,
    given: list[Entrant],
    files: BotFiles,
) -> tuple[Totals, tuple[str, ...]]:
    """What a checkpoint has counted, and the notes that its result must carry."""
    for key, value in described.items():
        if key != "entrants" and saved["settings"].get(key) != value:
            raise _from_another_run(path, f"its {key}")
    try:
        totals, notes = _totals(saved, settings), [str(note) for note in saved.get("notes", ())]
        if saved["version"] < 3:
            before = old_checkpoints.entrants(saved, described["entrants"], given)
            changed = old_checkpoints.changed_file(saved, files.digests())
        else:
            before, changed = (
                saved["settings"]["entrants"],
                files.first_change(_files(saved, files)),
            )
        bots = [
            (name, old["spec"], old["state"], old["revision"], new)
            for name, old, new in zip(described["bots"], before, described["entrants"], strict=True)
        ]
    except (LookupError, TypeError, ValueError, AttributeError, GopsError):
        raise _damaged(path) from None
    if changed:
        raise _from_another_run(path, f"the source code or data of a bot ({changed})")
    for name, spec, state, revision, new in bots:
        # A built-in bot of another revision may well hold other things.
        revised = revision and new["revision"] and revision != new["revision"]
        if spec != new["spec"] or (state != new["state"] and not revised):
            raise _from_another_run(path, f"what {name} is, or how it is set up")
        if revised and totals.games:
            notes.append(
                f"The built-in bot {name} has changed since the first {totals.games:,} games of "
                "this run, which were played with its earlier self."
            )
    return totals, tuple(notes)


def _identity(entrant: Entrant) -> Document:
    bot, revision = entrant.bot, 0
    if entrant.builtin:
        name = bot.partition(":")[0] if isinstance(bot, str) else definition_of(bot).__name__
        revision = BUILTINS[name.lower()].revision
    if isinstance(bot, str):
        return {"spec": without_cap(bot), "state": None, "revision": revision}
    return {"spec": None, "state": fingerprints.state_of(bot), "revision": revision}


def _files(saved: Document, now: BotFiles) -> dict[str, str]:
    """The saved digests. If the bots are not where they were, the run's whole folder has moved."""
    files, folder = dict(saved["files"]), Path(saved["folder"])
    inside = [file for file in files if Path(file).is_relative_to(folder)]
    if now.digests().keys().isdisjoint(inside):
        files |= {str(now.folder / Path(f).relative_to(folder)): files.pop(f) for f in inside}
    return files


def _totals(saved: Document, settings: Settings) -> Totals:
    tallies = CHECKPOINT.convert(saved["tallies"], tuple[Tally, ...], "it")
    if saved["version"] < 3:
        tallies = tuple(map(old_checkpoints.with_shares, tallies))
    size, crc = saved["record_bytes"], saved.get("record_crc")
    sound = len(tallies) == len(settings.lineups) and type(size) is int and size >= 0
    if (
        not sound
        or not isinstance(crc, int | None)
        or not all(_fits(tally, settings) for tally in tallies)
    ):
        raise ValueError
    return Totals(tallies, sum(tally.games for tally in tallies), size, crc)


def _fits(tally: Tally, settings: Settings) -> bool:
    for kept in kept_games(tally):
        restore_game(settings.rules, 0, kept[2], kept[3])
    return (
        is_sound(tally, settings.rules, settings.count_bids)
        and has_sound_luck(tally, settings.adjust)
        and tally.games <= settings.games
    )


def _from_another_run(path: Path, difference: str) -> CheckpointError:
    return CheckpointError(
        f"{path} is from a run that differs in {difference}: "
        "repeat that run's arguments, or use another file"
    )


def _damaged(path: Path) -> CheckpointError:
    return CheckpointError(f"{path} is damaged: its contents do not fit together")
