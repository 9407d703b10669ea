"""A checkpoint: what it holds, and whether it is from the run that is to be resumed."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Final

from gops._core import restore_game
from gops.arena.entrants import fingerprints
from gops.arena.entrants.entrant import Traits
from gops.arena.entrants.sources import BotSource
from gops.arena.luck.sums import has_sound_luck
from gops.arena.running.settings import Settings
from gops.arena.statistics.tally import Tally, is_sound
from gops.errors import CheckpointError, GopsError
from gops.storage.formats import Document, Format, stored_rules

CHECKPOINT: Final = Format("gops-checkpoint", 2, "checkpoint", CheckpointError, 100_000_000)
SMALL_BYTES: Final = 1_000_000  # A larger file must begin like a checkpoint to be worth parsing.
HEAD_BYTES: Final = 200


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
    if not path.exists() or not (size := path.stat().st_size):
        return None
    if size > SMALL_BYTES and CHECKPOINT.name.encode() not in _head(path):
        raise CheckpointError(f"{path} is not a checkpoint: it does not begin like one")
    saved = CHECKPOINT.read(path)
    if not isinstance(saved.get("settings"), dict):
        raise _damaged(path)
    return saved


def write(path: Path, described: Document, totals: Totals, notes: tuple[str, ...]) -> None:
    keys = [field.name for field in fields(Tally)]
    tallies = [{key: getattr(tally, key) for key in keys} for tally in totals.tallies]
    records = {"record_bytes": totals.record_bytes, "record_crc": totals.record_crc}
    CHECKPOINT.write(path, {"settings": described, "tallies": tallies, **records, "notes": notes})


def describe(settings: Settings, sources: list[BotSource], traits: list[Traits]) -> Document:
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
        "entrants": list(map(_identity, sources, traits)),
    }
    return dict(json.loads(json.dumps(described)))


def resume(
    path: Path, saved: Document, described: Document, settings: Settings, traits: list[Traits]
) -> tuple[Totals, tuple[str, ...]]:
    """What a checkpoint has counted, and the notes that its result must carry."""
    before = saved["settings"]
    for key, value in described.items():
        if key != "entrants" and before.get(key) != value:
            raise _from_another_run(path, f"its {key}")
    try:
        if saved["version"] == 1:
            before = before | {"entrants": _from_version_1(before["code"], described, traits)}
        totals = _totals(saved, settings)
        notes = [str(note) for note in saved.get("notes", ())]
        for name, old, new in zip(
            described["bots"], before["entrants"], described["entrants"], strict=True
        ):
            notes += _compare(path, name, old, new, totals.games)
    except CheckpointError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, GopsError):
        raise _damaged(path) from None
    return totals, tuple(notes)


def _identity(source: BotSource, traits: Traits) -> Document:
    identity = {"spec": None, "state": None, "code": traits.code, "revision": traits.revision}
    if isinstance(source, str):
        return identity | {"spec": source}
    state, code = fingerprints.object_print(source)
    return identity | {"state": state, "code": code}


def _from_version_1(crcs: list[int], described: Document, traits: list[Traits]) -> list[Document]:
    """It knew only the file of a named bot's class, and each built-in bot's first revision."""
    return [
        identity
        | {"revision": min(found.revision, 1)}
        | ({} if crc == found.class_crc else {"code": [["its file", crc]]})
        for crc, identity, found in zip(crcs, described["entrants"], traits, strict=True)
    ]


def _compare(path: Path, name: str, old: Document, new: Document, games: int) -> list[str]:
    if edited := set(map(tuple, old["code"])) ^ set(map(tuple, new["code"])):
        raise _from_another_run(path, f"the source code of {name} ({min(edited)[0]})")
    changed = old["revision"] != new["revision"]
    # A built-in bot of another revision may well hold other things.
    revised = changed and old["revision"] and new["revision"]
    if old["spec"] != new["spec"] or (old["state"] != new["state"] and not revised):
        raise _from_another_run(path, f"what {name} is, or how it is set up")
    if changed and games:
        return [
            f"The built-in bot {name} has changed since the first {games:,} games of this run, "
            "which were played with its earlier self."
        ]
    return []


def _totals(saved: Document, settings: Settings) -> Totals:
    tallies = tuple(Tally(**tally) for tally in saved["tallies"])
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
    for kept in (game for games in tally.firsts for game in games if game):
        restore_game(settings.rules, 0, kept[2], kept[3])
    return (
        is_sound(tally, settings.rules, settings.count_bids)
        and has_sound_luck(tally, settings.adjust)
        and tally.games <= settings.games
    )


def _head(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(HEAD_BYTES).replace(b"\0", b"")  # It may have been saved as UTF-16.
    except OSError as error:
        raise CheckpointError(f"cannot read {path}: {error.strerror}") from None


def _from_another_run(path: Path, difference: str) -> CheckpointError:
    return CheckpointError(
        f"{path} is from a run that differs in {difference}: "
        "repeat that run's arguments, or use another file"
    )


def _damaged(path: Path) -> CheckpointError:
    return CheckpointError(f"{path} is damaged: its contents do not fit together")
