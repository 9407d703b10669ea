"""Cards as people type and read them."""

import re

from gops.errors import ArgumentError
from gops.rules import CARD_SYMBOLS

_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_SUIT = r"[♥♠♣♦♡♤♧♢]\ufe0f?"
_SUIT_WORD = r"\s*(?:of\s+)?(?:heart|spade|club|diamond)s?"
_CARD = re.compile(rf"(?:{_SUIT})?\s*0*(\w+?)(?:\s*{_SUIT}|{_SUIT_WORD}|[hscd])?")
_LISTED = re.compile(rf"(?:{_SUIT}\s+)?\S+(?:\s+{_SUIT}(?!\S)|{_SUIT_WORD})?", re.IGNORECASE)
_SPELLINGS = {"t": 10, "one": 1} | {
    spelling: card
    for card, (symbol, word) in enumerate(zip(CARD_SYMBOLS, _WORDS.split(), strict=True), 1)
    for spelling in (symbol.lower(), word, str(card))
}


def symbol(card: int) -> str:
    """A, 2 to 10, J, Q or K."""
    return CARD_SYMBOLS[card - 1]


def parse_card(text: str) -> int:
    """The card in text such as K, k, 13, king, T or Q♥."""
    match = _CARD.fullmatch(text.strip().lower())
    if not match or match[1] not in _SPELLINGS:
        raise ArgumentError(f"{text.strip()[:20]!r} is not a card: use A, 2 to 10, J, Q or K")
    return _SPELLINGS[match[1]]


def parse_cards(text: str) -> list[int]:
    """The cards in a list with spaces or commas, and perhaps brackets, as Python prints one."""
    items = text.strip().strip("[](){}").split(",")
    return [parse_card(card) for item in items for card in _LISTED.findall(item)]
