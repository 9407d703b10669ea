"""What every stored file shares: a name and version, a checksum, and safe writing."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, TypeVar

from gops.engine.checks import printable, show
from gops.engine.rules import Rules
from gops.errors import GopsError, RulesError
from gops.storage.text import open_text

Document = dict[str, Any]
Typed = TypeVar("Typed")

# Every file has the first of these rules. The others are stored only away from their defaults.
_RULE_KEYS: Final = ("cards", "players", "ties", "first_to_target", "open_discards")
_RULE_DEFAULTS: Final = {"prize_order": "shuffled", "open_bids": True}
_LONGEST_CAUSE: Final = 300  # Characters. A cause may quote the file.


def stored_rules(rules: Rules) -> Document:
    changed = [key for key, default in _RULE_DEFAULTS.items() if getattr(rules, key) != default]
    return {key: getattr(rules, key) for key in (*_RULE_KEYS, *changed)}


def restored_rules(stored: object) -> Rules:
    whole = {**_RULE_DEFAULTS, **stored} if isinstance(stored, Mapping) else stored
    check_keys("the rules", whole, (*_RULE_KEYS, *_RULE_DEFAULTS), RulesError)
    assert isinstance(whole, Mapping)
    return Rules(**whole)


def check_keys(where: str, entry: object, keys: tuple[str, ...], error: type[GopsError]) -> None:
    if not isinstance(entry, Mapping):
        raise error(f"{where} must be a JSON object, not {show(entry)}")
    if missing := [key for key in keys if key not in entry]:
        raise error(f"{where} lacks {', '.join(missing)}")
    if unknown := [key for key in entry if key not in keys]:
        raise error(f"{where} has an unknown key, {show(unknown[0])}")


# Made once: json.dumps would make one at each call, which takes longer than encoding a short list.
_COMPACT: Final = json.JSONEncoder(separators=(",", ":"))
_SORTED: Final = json.JSONEncoder(separators=(",", ":"), sort_keys=True)


def compact_json(value: object, *, sort_keys: bool = False) -> str:
    return (_SORTED if sort_keys else _COMPACT).encode(value)


def short_sha256(document: Document) -> str:
    return hashlib.sha256(compact_json(document, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Format:
    """One kind of checksummed JSON document.

    Attributes:
        version: What is written. Every version up to this one is read.
        noun: What messages call it.
        error: What a bad one raises.
    """

    name: str
    version: int
    noun: str
    error: type[GopsError]
    max_bytes: int
    checksum: Callable[[Document], object] = short_sha256

    def seal(self, body: Document) -> Document:
        document = {"format": self.name, "version": self.version} | body
        return document | {"checksum": self.checksum(document)}

    def write(self, path: Path, body: Document) -> None:
        replace_file(path, f"{json.dumps(self.seal(body))}\n".encode())

    def read(self, path: Path) -> Document:
        """The document in a file, with its version and checksum checked."""
        return self.unseal(self.parse(path), path)

    def unseal(self, parsed: object, path: Path) -> Document:
        """As `read`, for JSON that has been taken from the file already."""
        document = self.check_version(parsed, str(path))
        if document.pop("checksum", None) != self.checksum(document):
            raise self.error(f"{path} was edited or damaged: its checksum does not match")
        return document

    def convert(self, document: object, kind: type[Typed], where: object) -> Typed:
        """The document as a dataclass, or any other type that msgspec can check.

        A `__post_init__` adds checks of its own by raising ValueError.
        """
        import msgspec  # Late, so that `import gops` stays quick.

        try:
            return msgspec.convert(document, kind)
        except (msgspec.ValidationError, UnicodeError) as error:
            cause = printable(str(error)[:_LONGEST_CAUSE])
            raise self.error(f"{where} is not a valid {self.noun}: {cause}") from None

    def parse(self, path: Path) -> object:
        """The JSON in a file, unchecked."""
        try:
            with open_text(path) as file:
                text = file.read(self.max_bytes + 1)
        except OSError as error:
            raise self.error(f"cannot read {path}: {error.strerror}") from None
        except UnicodeError:
            raise self.error(f"{path} is not valid JSON: it is not UTF-8 or UTF-16 text") from None
        if len(text) > self.max_bytes:
            megabytes = self.max_bytes / 1e6
            raise self.error(f"{path} is over {megabytes:g} MB, too large for a {self.noun}")
        return self.decode(text, path)

    def decode(self, text: str | bytes, where: object) -> object:
        """The JSON in some text, unchecked."""
        if not text.strip():
            raise self.error(f"{where} is empty")
        try:
            return json.loads(text, object_pairs_hook=_unique_keys)
        except (ValueError, RecursionError) as error:
            cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
            raise self.error(
                f"{where} is damaged or is not a {self.noun}, as it is not valid JSON: {cause}"
            ) from None

    def check_version(self, document: object, where: str) -> Document:
        """A copy of the document, if it is of this kind and not from a later release."""
        if not isinstance(document, Mapping) or document.get("format") != self.name:
            raise self.error(
                f'{where} is not a {self.noun}: expected a JSON object with "format": "{self.name}"'
            )
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise self.error(f"{where} has no valid version: {show(version)}")
        if version > self.version:
            raise self.error(f"{where} has version {show(version)}, from a newer gops: upgrade")
        return dict(document)


def replace_file(path: Path, *data: bytes | memoryview) -> None:
    """Put the data in place whole or not at all, whenever the machine stops."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.writelines(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _unique_keys(pairs: list[tuple[str, Any]]) -> Document:
    entries: Document = {}
    for key, value in pairs:
        if key in entries:
            raise ValueError(f"the key {show(key)} appears twice")
        entries[key] = value
    return entries
