"""Cards as people type and read them."""

import re
import unicodedata
from typing import Final

from gops.engine.checks import show, whole_number
from gops.engine.rules import CARD_SYMBOLS, MAX_CARDS
from gops.errors import ArgumentError

__all__ = ["PRIZE_SUIT", "SEAT_SUITS", "parse_card", "parse_cards", "symbol"]

SEAT_SUITS: Final = "♥♠♣♡♤♧"  # Seats past the third use a second deck, with suits in outline.
PRIZE_SUIT: Final = "♦"

_MAX_LENGTH: Final = 1000  # Thirteen cards with their suits spelled out take about 250.
_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_SPELLINGS = {"t": 10, "one": 1} | {
    spelling: card
    for card, (symbol, name) in enumerate(zip(CARD_SYMBOLS, _NAMES.split(), strict=True), 1)
    for spelling in (symbol.lower(), name, str(card))
}
_PUNCTUATION = {"。": ".", "、": ",", "\ufeff": ""}  # The last is a pasted byte order mark.
_VERB = re.compile(r"^(?:bid|play|lay):?\s*(?:the\s+|my\s+)?")
_SUIT = re.compile(r"(?:[♥♠♣♦♡♤♧♢]\ufe0f?|(?:of\s+)?(?:heart|spade|club|diamond)s?)[.!]?")
_SEPARATOR = re.compile(r"""[\s,;/|'"]+|\band\b""")
_CARD = re.compile(rf"(?:0+(?=\d))?({'|'.join(_SPELLINGS)})[hscd]?")
# Among cards written without spaces, a 1 could be an ace or begin 11, 12 or 13.
_UNSPACED_CARD = re.compile(r"(10|[2-9atjqk])[hscd]?")


def symbol(card: int) -> str:
    """A, 2 to 10, J, Q or K."""
    return CARD_SYMBOLS[whole_number("card", card, 1, MAX_CARDS) - 1]


def parse_card(text: str) -> int:
    """The card in text such as K, k, 13, king, T, Q♥ or `bid 7`. Raises ArgumentError."""
    words = _words(_VERB.sub("", _plain(text)))
    if len(words) != 1 or not (match := _CARD.fullmatch(words[0])):
        raise _not_a_card(text.strip())
    return _SPELLINGS[match[1]]


def parse_cards(text: str) -> list[int]:
    """The cards in text such as `2 4 K`, `2;4`, `AKQ` or `[2, 4]`. Raises ArgumentError."""
    plain = _plain(text)
    words = _words(plain)
    if not words and _SUIT.search(plain):
        raise _not_a_card(text.strip())
    return [card for word in words for card in _cards_in(word)]


def _plain(text: str) -> str:
    """In lower case, with ASCII for full-width characters and for the digits of other scripts."""
    if not isinstance(text, str):
        raise ArgumentError(f"text must be a string, not {show(text)}")
    if len(text) > _MAX_LENGTH:
        raise ArgumentError(
            f"{text[:20]!r}... is not a card: it is over {_MAX_LENGTH:,} characters"
        )
    return "".join(map(_plain_character, text)).strip().lower()


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    # Only these: normalising everything would turn 1² into 12.
    if unicodedata.east_asian_width(character) == "F":
        return unicodedata.normalize("NFKC", character)
    return _PUNCTUATION.get(character, character)


def _words(plain: str) -> list[str]:
    """What is left between the brackets, suits and separators, less a closing full stop."""
    listed = _SUIT.sub(" ", plain.strip("[](){}"))
    return [word.rstrip(".!") or word for word in _SEPARATOR.split(listed) if word]


def _cards_in(word: str) -> list[int]:
    if match := _CARD.fullmatch(word):
        return [_SPELLINGS[match[1]]]
    cards = [_SPELLINGS[spelling] for spelling in _UNSPACED_CARD.findall(word)]
    if _UNSPACED_CARD.sub("", word) or len(set(cards)) < len(cards):
        raise _not_a_card(word, ", with spaces between cards")
    return cards


def _not_a_card(text: str, advice: str = "") -> ArgumentError:
    return ArgumentError(f"{text[:20]!r} is not a card: use A, 2 to 10, J, Q or K{advice}")
