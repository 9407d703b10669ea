"""What checkpoints of versions 1 and 2 lack: the paths of bots' files, and shares of the wins."""

import glob
import zlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from gops import bots
from gops.arena.resuming.fingerprints import parts_of
from gops.arena.statistics.tally import WHOLE_WIN, Tally
from gops.runners.files import MISSING, content_digest
from gops.runners.runner import Entrant
from gops.storage.formats import Document


def entrants(saved: Document, now: list[Document], given: list[Entrant]) -> list[Document]:
    """What it knew of each entrant. What it cannot tell is taken to be as it is now."""
    if saved["version"] == 1:  # Every built-in bot was at its first revision.
        return [entrant | {"revision": min(entrant["revision"], 1)} for entrant in now]
    return [
        old | {"state": new["state"]} if old["state"] and _holds_crazy(entrant.bot) else old
        for old, new, entrant in zip(saved["settings"]["entrants"], now, given, strict=True)
    ]


def changed_file(saved: Document, digests: dict[str, str]) -> str | None:
    """What has changed, as far as the checkpoint can tell. `digests` are of the bots' files now."""
    files = [Path(file) for file in digests if digests[file] != MISSING and Path(file).is_file()]
    if saved["version"] == 1:  # It has a CRC of the file of each Python bot's class.
        crcs = {0, *(_crc(file) for file in files if file.suffix.lower() == ".py")}
        return None if crcs >= set(saved["settings"]["code"]) else "a bot's class"
    # It has only the last part of each path, and may list a file that is imported late.
    for entrant in saved["settings"]["entrants"]:
        for name, old in entrant["code"]:
            namesakes = list(_namesakes(name, files))
            if namesakes and old not in map(content_digest, namesakes):
                return str(name)
    return None


def with_shares(tally: Tally) -> Tally:
    """They had at most three players, so the draws tell how many were shared by all three."""
    drawn = tally.games - sum(wins for wins, _, _ in tally.outcomes)
    by_three = sum(draws for _, draws, _ in tally.outcomes) - 2 * drawn
    shares = [
        WHOLE_WIN * wins + WHOLE_WIN // 2 * (draws - by_three) + WHOLE_WIN // 3 * by_three
        for wins, draws, _ in tally.outcomes
    ]
    return replace(tally, shares=shares)


def _holds_crazy(bot: object) -> bool:
    """Its state was digested as the bytes of a C struct, which it no longer gives."""
    return any(isinstance(part, bots.Crazy) for part in parts_of(bot))


def _crc(file: Path) -> int:
    return zlib.crc32(file.read_text("latin-1").encode())


def _namesakes(name: str, files: list[Path]) -> Iterable[Path]:
    for folder in {file.parent for file in files}:
        for path in (folder / name, *folder.glob(f"*/{glob.escape(name)}")):
            if path.is_file():
                yield path
