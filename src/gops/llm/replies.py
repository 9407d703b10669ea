"""Finds the bid in what a language model wrote, or says why there is none.

A wrong reading spoils a game, while a refusal only costs one more request. So a bid counts only in
a known form, and any card that is named after it must plainly be about something else.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from gops._core import View, checked_view
from gops.cards import parse_card
from gops.engine.checks import show
from gops.errors import ArgumentError, IllegalBidError

MAX_LENGTH: Final = 1_000_000
READ_LENGTH: Final = 20_000  # Of the end of a reply. Anything before that is reasoning.


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def _any_word(words: str) -> re.Pattern[str]:
    return _pattern(rf"\b(?:{words.replace(', ', '|')})\b")


_THINKING: Final = _pattern(r"[<\[](/?)(?:think|thinking|reasoning)[>\]]|<\|(channel)\|>final")
# Markdown, LaTeX, emoji and a model's special tokens.
_DRESSING: Final = _pattern(
    r"\\(?:text\w*|math\w+)\{([^{}]*)\}|```\w*|[*`$]|\\[()\[\]]|<\|\w+\|>|\b_+|_+\b"
    r"|[\u2700-\u27bf\U0001f000-\U0001faff]"
)
_UNDER_HEADING: Final = _pattern(r"(:|(?<=\n)[-•] \w+)\s*\n\s*(?=(?:[-•] )?\w{1,2}\s*(?:\n|$))")
_SENTENCE_END: Final = _pattern(r"(?<=[.!?;])\s+|,? (?=(?:so|but) )")

_NAMES: Final = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_SUIT: Final = r"(?:\s*[♥♠♣♦]\ufe0f?|\s+of\s+(?:heart|spade|club|diamond)s)?"
_CARD: Final = rf"(?<![\w-])(\d{{1,4}}|{_NAMES}|[JQK]|A(?!\s+[a-z]))\b{_SUIT}"
_OPEN: Final = r"""[\s:="'(\[{]*(?:(?:the|my|an?|card|number|value|of|with)\s+){0,3}["'(\[{]*"""
# What may follow a bid. Anything else, as in "2 more than" or "7 or 8", makes it something else.
_CLOSE: Final = (
    rf"""(?:\s*\])?["')}}]*(?:\s*\((?:the |an? )?{_CARD}\))?(?:\s+(?:card|points?))?"""
    r"(?=\s*$|\s*[.!;,](?!\d)|\s*[-—(]\s*[a-z]{2}|\s+(?:because|since|as|to|for|on|in|this|here"
    r"|now|which|while|against|instead|and)\b)"
)
_LABEL: Final = "(?:bid|answer|move|choice|play|action|card|decision)"

_ANY_CARD: Final = _pattern(_CARD)
_ALONE: Final = _pattern(rf"(?:[#>]+ )?{_OPEN}{_CARD}{_CLOSE}[.!]?")
_JSON_KEY: Final = _pattern(f"(?:my_|final_|chosen_)?{_LABEL}")
_STATED: Final = _pattern(
    r"(?:\b(?:I|I'll|I'd|I'm|let's|let me|you should)\s+"
    r"(?:(?:will|shall|would|am|should|going to|choose to|decide to|recommend|now)\s+){0,3}"
    r"(?:bid|play|choose|pick|lay|select|use|go(?:ing)? with|sacrifice|throw away)(?:d?ing)?"
    rf"|(?:^(?:[#>]+ |- (?=\w+:))?|\b(?:my|final|the|the best|the optimal|so|therefore),? ){_LABEL}"
    r"(?: for (?:this round|round \d+))?(?: is| will be|: bid)?"
    r"|^(?:bidding|playing)|\\boxed(?=\{)|<(?:answer|bid|action)>"
    r"|\b(?:(?:the|a) (?:best|right|optimal|correct|good) \w+(?: to (?:bid|play))?|my pick"
    r"|the card (?:to|I|I will) (?:bid|play|choose))(?: here| now)? is (?=\[\w+\]))"
    rf"{_OPEN}{_CARD}(?:(?=</)|(?<=\w)\}}|{_CLOSE})"
)
# Before a bid, these make it a thought, another round's or another's.
_NOT_FIRM: Final = _any_word(
    r"if, suppose, assum\w+, unless, whether, maybe, perhaps, not, never, \w+n't, normally, "
    r"usually, next, later, when, last, earlier, previous\w*, before, at first, in round \d+, "
    r"thinks, or$, expect\w*, prize$, value, probability, "
    r"(?:their|opponent's)(?! \d)"
)
_CONDITION: Final = _pattern(r"\?|^\W*(?:if|unless|or)\b|\b(?:last|next) (?:time|round)")
# After a bid, these show that another card is no second thought.
_OTHER_MATTER: Final = _any_word(
    r"prizes?, opponent\S*, they, their, keep\w*, sav\w+, leav\w+, later, next, when, hand, "
    r"remain\w*, points?, against, instead of, than, beats?, confidence, value, source, why"
)
_SECOND_THOUGHT: Final = _any_word(r"actually, wait, instead(?! of), better, rather(?! than), or")


def read_bid(reply: str, view: View) -> int:
    """The card that a reply bids, which is in the view's hand.

    A bid on the last line decides. Otherwise all the bids that the reply names must agree. Raises
    ArgumentError with a reason that can be sent back to the model; for a card that it does not
    hold, that is an IllegalBidError.
    """
    hand = checked_view(view).hand
    if not isinstance(reply, str) or len(reply) > MAX_LENGTH:
        raise ArgumentError(f"a reply is text of at most {MAX_LENGTH:,} characters: {show(reply)}")
    answer = _DRESSING.sub(r"\1", _after_thinking(reply)[-READ_LENGTH:]).strip()
    bids = _bids_in_json(answer) or _bids_in_prose(answer.replace("\u2019", "'"))
    if not bids:
        raise ArgumentError("the reply names no bid")
    if len(bids) > 1:
        raise ArgumentError(f"the reply could mean more than one bid: {_listed(bids)}")
    if (card := bids.pop()) not in hand:
        raise IllegalBidError(f"{card} is not in your hand, which is {_listed(hand)}")
    return card


def _after_thinking(reply: str) -> str:
    """Some servers give the thinking without its opening tag."""
    tags = list(_THINKING.finditer(reply))
    if tags and not any(tags[-1].groups()):
        raise ArgumentError("the reply ends in the middle of its thinking")
    return reply[tags[-1].end() :] if tags else reply


def _bids_in_json(answer: str) -> set[int]:
    """Of an object that ends the reply. Only its outermost keys count."""
    for start in re.finditer(r"(?m)(?:^|(?<=: ))\{", answer):
        with suppress(ValueError, RecursionError):
            entries = json.loads(answer[start.start() :]).items()
            values = (str(value) for key, value in entries if _JSON_KEY.fullmatch(key))
            bids = [_bids_in_prose(value) for value in values]
            if all(bids) and bids:
                return set().union(*bids)
    return set()


def _bids_in_prose(answer: str) -> set[int]:
    lines = _UNDER_HEADING.sub(r"\1 ", answer).splitlines()
    lines = [" ".join(line.split()) for line in lines if re.search(r"\w", line)]
    bids: set[int] = set()
    for number, line in enumerate(lines, 1):
        if len(lines) > 1 and re.fullmatch(r"\d+\.", line):  # It begins a numbered list.
            continue
        stated, doubts = _read_line(line)
        if stated and number == len(lines):
            return stated | doubts
        bids |= stated | doubts if stated or bids else set()
    return bids


def _read_line(line: str) -> tuple[set[int], set[int]]:
    """Its bids, and any other cards from the first of those on that may be second thoughts."""
    stated: set[int] = set()
    doubts: set[int] = set()
    for sentence in _SENTENCE_END.split(line):
        alone = _ALONE.fullmatch(sentence) if sentence == line or "[" in sentence else None
        found = [alone] if alone else list(filter(_is_firm, _STATED.finditer(sentence)))
        if found and not stated:
            doubts = set()
        stated |= _cards(found)
        rest = sentence[found[0].end() :] if found else sentence
        if _SECOND_THOUGHT.search(rest) or not _OTHER_MATTER.search(rest):
            doubts |= _cards(_ANY_CARD.finditer(rest))
    return stated, doubts


def _is_firm(statement: re.Match[str]) -> bool:
    before, after = statement.string[: statement.start()], statement.string[statement.end() :]
    return not _NOT_FIRM.search(before.rstrip().removesuffix(" is")) and not _CONDITION.search(
        after
    )


def _cards(matches: Iterable[re.Match[str]]) -> set[int]:
    words = (word for found in matches for word in found.groups() if word)
    return {int(word) if word.isdecimal() else parse_card(word) for word in words}


def _listed(cards: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(cards)))
