"""Finds the bid in what a language model wrote, or says why there is none."""

import re
from typing import Final

from gops._core import View, checked_view
from gops.cards import parse_card
from gops.engine.checks import show
from gops.errors import ArgumentError, IllegalBidError

MAX_LENGTH: Final = 1_000_000
MAX_LINE: Final = 2000  # An answer in a longer line is looked for only in the last of it.


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_THINKING: Final = _pattern(r"<(/?)(?:think|thinking|reasoning)>")
# Markdown and LaTeX that only dress a card up.
_DRESSING: Final = _pattern(r"\\(?:text\w*|math\w+)\{([^{}]*)\}|[*_`$]|\\[()\[\]]")
_SENTENCE_END: Final = _pattern(r"(?<=[.!?;])\s+")

_NAMES: Final = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_SUIT: Final = r"(?:\s*[♥♠♣♦]\ufe0f?|\s+of\s+(?:heart|spade|club|diamond)s)?"
_CARD: Final = rf"\b(\d{{1,4}}|{_NAMES}|[AJQK])\b{_SUIT}"
_ANY_CARD: Final = _pattern(rf"\b(\d{{1,4}}|{_NAMES}|(?-i:[AJQK](?!\s+[a-z])))\b")
_OPEN: Final = r"""[\s:=>"'(\[{]*(?:(?:the|my|an?|card|number|value|of|with)\s+)*["'(\[{]*"""
# What may follow a bid. Anything else, as in "2 more than" or "7 or 8", makes it something else.
_CLOSE: Final = (
    rf"""["'\])}}]*(?:\s*\((?:the |an? )?{_CARD}\))?(?:\s+(?:card|points?))?"""
    r"(?=\s*$|\s*[.!;,:](?!\s*(?:or\b|[\dJQK]+\b))|\s*[-–—(]\s*(?!or\b)[a-z]{2}"
    r"|\s+(?:because|since|as|so|to(?!\s+\d)|for|on|in|this|here|now|which|and\s+[a-z]{4})\b)"
)

_ALONE: Final = _pattern(rf"(?:[-#>]+ )?{_OPEN}{_CARD}{_CLOSE}[.!]?")
_MARKED: Final = _pattern(
    rf"""(?:\\boxed\{{|<(?:answer|bid|action)>|["'](?:bid|card|action|answer|move|play)["']\s*:)"""
    rf"""[\s"'\[]*{_CARD}(?=["'\]\s]*(?:[}}<]|,\s*(?:["']\w+["']\s*:|$)|$))"""
)
_BRACKETED: Final = _pattern(rf"\[\s*{_CARD}\s*\]")
_STATED: Final = _pattern(
    r"(?:\b(?:I|I'll|I'd|I'm|let's|let me)\s+"
    r"(?:(?:will|shall|would|am|should|going to|choose to|decide to|want to|now|therefore)\s+)*"
    r"(?:bid|play|choose|pick|lay|select|use|go with)(?:ding|ing)?"
    r"|(?:^|\b(?:my|final|best)\s+)(?:bid|answer|move|choice|play|action|card)"
    r"(?:\s+(?:is|will be))?"
    r"|\bthe answer is|^(?:bidding|playing))"
    rf"{_OPEN}{_CARD}{_CLOSE}"
)
_UNDECIDED: Final = _pattern(
    r"\?|\b(?:if|suppose|assume|unless|whether|maybe|perhaps|might|could|either|not|never)\b|n't\b"
)
_PAST: Final = _pattern(r"\b(?:round \d|last|earlier|previous|before|at first)")
_CONDITION: Final = _pattern(r"\?|\b(?:if|unless|or)\b")
_OTHER_CARDS: Final = _pattern(r"\b(?:prize|opponent|hand|they|their|left|remain)")
_SECOND_THOUGHT: Final = _pattern(r"^(?:no|or|but)\b|\b(?:actually|wait|instead|second thought)")


def read_bid(reply: str, view: View) -> int:
    """The card that a reply bids, which is in the view's hand.

    The last line decides if it names a bid. Otherwise all the bids that the reply names must agree.
    Raises ArgumentError with a reason that can be sent back to the model; for a card that it does
    not hold, that is an IllegalBidError.
    """
    hand = checked_view(view).hand
    if not isinstance(reply, str) or len(reply) > MAX_LENGTH:
        raise ArgumentError(f"a reply is text of at most {MAX_LENGTH:,} characters: {show(reply)}")
    lines = _answer_lines(reply)
    if not (answers := [number for number, line in enumerate(lines) if _bids_in(line)]):
        raise ArgumentError("the reply names no bid")
    if answers[-1] == len(lines) - 1:
        answers = answers[-1:]
    bids = {card for number in answers for card in _bids_in(lines[number])}
    bids |= _second_thoughts(". ".join(lines[answers[-1] :]))
    if len(bids) > 1:
        raise ArgumentError(f"the reply names more than one bid: {_listed(bids)}")
    if (card := bids.pop()) not in hand:
        raise IllegalBidError(f"{card} is not in your hand, which is {_listed(hand)}")
    return card


def _answer_lines(reply: str) -> list[str]:
    """What follows the model's thinking, which some servers give without its opening tag."""
    if tags := list(_THINKING.finditer(reply)):
        if not tags[-1][1]:
            raise ArgumentError("the reply ends in the middle of its thinking")
        reply = reply[tags[-1].end() :]
    plain = _DRESSING.sub(r"\1", reply.replace("’", "'"))  # noqa: RUF001
    return [
        " ".join(line.split())[-MAX_LINE:] for line in plain.splitlines() if re.search(r"\w", line)
    ]


def _bids_in(line: str) -> set[int]:
    """By the plainest way in which this line names any."""
    if alone := _ALONE.fullmatch(line):
        return _cards(alone)
    if marked := list(_MARKED.finditer(line)):
        return _cards(*marked)
    bids: set[int] = set()
    for sentence in _SENTENCE_END.split(line):
        bracketed = _cards(*_BRACKETED.finditer(sentence))
        if stated := [found for found in _STATED.finditer(sentence) if _is_firm(found)]:
            bids |= _cards(*stated) | bracketed
        elif not _UNDECIDED.search(sentence) and not _OTHER_CARDS.search(sentence):
            bids |= bracketed and _cards_in(sentence)
    return bids


def _is_firm(statement: re.Match[str]) -> bool:
    before, after = statement.string[: statement.start()], statement.string[statement.end() :]
    return not (_UNDECIDED.search(before) or _PAST.search(before) or _CONDITION.search(after))


def _second_thoughts(text: str) -> set[int]:
    """The cards in any sentence that goes back on what was said."""
    sentences = _SENTENCE_END.split(text)[1:]
    return _cards_in(" ".join(filter(_SECOND_THOUGHT.search, sentences)))


def _cards(*matches: re.Match[str]) -> set[int]:
    return {_number(word) for found in matches for word in found.groups() if word}


def _cards_in(text: str) -> set[int]:
    return _cards(*_ANY_CARD.finditer(text))


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else parse_card(word)


def _listed(cards: set[int] | tuple[int, ...]) -> str:
    return ", ".join(map(str, sorted(cards)))
