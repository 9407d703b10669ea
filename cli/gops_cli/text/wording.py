"""What line mode and the table both say about a game. Only people's names go beyond ASCII."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import gops
from gops.cards import symbol
from gops.play import Match, Person, Result, Seen, SeenRound, Statistics
from gops.play.seen import FACE_DOWN
from gops_cli.text.console import printable

YOU = Person().name  # The one name that takes verbs in the second person.
PRACTICE = "This was practice, so it is not in your history or statistics."
OWN_BOT = "Your own bot."
NOT_HELD = "That is not one of your cards."

DIFFICULTIES = {
    "easy": "Bids on a whim. A gentle first opponent.",
    "normal": "Spends big cards on big prizes, and rarely slips.",
    "hard": "Studies how you bid in this match, and thinks ahead.",
    "crazy": "Calculates, bluffs, and remembers you between matches.",
    "perfect": "Plays the solved game. No strategy beats it on average.",
}
PRIZE_ORDERS = {"descending": "highest first", "ascending": "lowest first"}

_LETTERED = (1, 11, 12, 13)
_TIE_RULES = {
    "carry": "When the highest bids tie, the prize stays in the pot and goes with the next "
    "prize. After a tie in the last round, nobody scores the pot.",
    "discard": "When the highest bids tie, nobody scores the prize.",
    "first": "When the highest bids tie, the card laid first wins. At a table that is a race, "
    "unless you draw lots. A pause or a hint gives up the round's race. People who share a device "
    "always draw lots.",
    "cancel": "Equal bids cancel each other, and the highest bid that is left takes the prize. If "
    "none is left, the prize stays in the pot and goes with the next one. After the last round, "
    "nobody scores the pot.",
}


def explain_rules(rules: gops.Rules) -> list[str]:
    """How to play under these rules, a paragraph at a time."""
    ending = "The most points wins, and equal best scores draw."
    if rules.first_to_target:
        ending = f"The first to {rules.target} points wins. If nobody gets there, the most wins."
    values = ", ".join(f"{symbol(card)} is {card}" for card in _LETTERED if card <= rules.cards)
    paragraphs = [
        f"Each player holds one suit of {plural(rules.cards, 'card')}. The diamonds are the "
        f"prizes, {plural(rules.total, 'point')} in all: {values}.",
        "Each round, one prize is turned up and everyone bids a card face down. The highest bid "
        "takes the prize. Every card that was bid is gone for good.",
        _TIE_RULES[rules.ties],
        ending,
    ]
    if order := PRIZE_ORDERS.get(rules.prize_order):
        paragraphs.append(f"The prizes are not shuffled: they come in order, the {order}.")
    if not rules.open_bids:
        paragraphs.append(
            "The bids stay hidden until the match is over. You learn only who took each prize."
        )
    if not rules.open_discards:
        paragraphs.append("Spent cards lie face down, so you must remember them.")
    return paragraphs


def describe_rules(rules: gops.Rules, lots: bool = False) -> str:
    seats = [f"{rules.players} players"] if rules.players > 2 else []
    return ", ".join([plural(rules.cards, "card"), *seats, *rule_phrases(rules, lots)])


def rule_phrases(rules: gops.Rules, lots: bool = False, brief: bool = False) -> list[str]:
    """The rules that a glance at the table does not give away."""
    first = "ties by lot" if lots else "first wins ties" if brief else "first laid wins ties"
    parts = (
        first if rules.ties == "first" else f"ties {rules.ties}",
        f"{'' if brief else 'first '}to {rules.target}" if rules.first_to_target else "",
        "" if rules.prize_order == "shuffled" else rules.prize_order,
        "" if rules.open_bids else "hidden" if brief else "hidden bids",
        "" if rules.open_discards else "face down",
    )
    return list(filter(None, parts))


def describe_players(names: Sequence[str]) -> str:
    """To follow "match 3"."""
    if YOU in names:
        return f"against {listing([name for name in names if name != YOU])}"
    return f"between {listing(names)}"


def describe_saved(match: Match) -> str:
    game = match.game
    return (
        f"match {match.id} {describe_players(match.names)}, "
        f"round {len(game.rounds) + 1} of {game.rules.cards}, score {score_line(game.scores)}"
    )


def describe_abandoned(match: Match) -> str:
    rest = (
        "It counts as a loss in your rating" if costs_rating(match) else "It stays in gops history"
    )
    return f"Unfinished match {match.id} was abandoned. {rest}."


def costs_rating(match: Match) -> bool:
    """Whether abandoning it counts as a loss in the rating."""
    return match.rated and bool(match.game.rounds)


def explain_abandoning(match: Match) -> str:
    cost = "a loss in your rating" if costs_rating(match) else "neither a win nor a loss"
    return f"If you abandon it, it counts as {cost}."


def describe_playing_on(round_number: int, rules: gops.Rules) -> str:
    again = f"Round {round_number} again, outside your statistics."
    return again if rules.fixed_prizes else f"{again} Later prizes are reshuffled."


def as_shown(played: gops.Round, after: Seen) -> gops.Round:
    """A round that was just played, without any card that is covered on a shared screen."""
    return replace(played, bids=(FACE_DOWN,) * len(played.bids)) if after["covered"] else played


def describe_bids(played: gops.Round, names: Sequence[str]) -> str:
    """Those that can be seen. It is empty if none can."""
    seen = [(name, bid) for name, bid in zip(names, played.bids, strict=True) if bid != FACE_DOWN]
    bids = [
        f"{name.lower() if name == YOU and place else name} bid {symbol(bid)}"
        for place, (name, bid) in enumerate(seen)
    ]
    return f"{', '.join(bids)}." if bids else ""


def describe_outcome(played: gops.Round, after: Seen) -> str:
    points = plural(played.stake, "point")
    if played.winner is None:
        if after["pot"] and not after["over"]:
            return f"A tie: {points} carried over."
        return f"A tie: nobody takes the {points}."
    is_raced = after["hand"] and not after["lots"]  # The last card never is.
    return f"{describe_taking(played, after['names'], 'laid first' if is_raced else 'by lot')}."


def describe_taking(played: gops.Round, names: Sequence[str], how: str = "winning the tie") -> str:
    """A record does not say `how` a tie was settled."""
    assert played.winner is not None
    taking = f"{does(names[played.winner], 'take')} {plural(played.stake, 'point')}"
    if not is_tie(played.bids):
        return taking
    higher = sorted({bid for bid in played.bids if bid > played.bids[played.winner]})
    if higher:
        return f"{taking}, as the {listing([f'{symbol(bid)}s' for bid in higher[::-1]])} cancel"
    return f"{taking}, {how}"


def describe_timeout(names: Sequence[str], round_number: int) -> str:
    late = listing([name.lower() if name == YOU else name for name in names])
    return f"The clock laid the lowest card for {late} in round {round_number}."


def explain_finish(seen: Seen) -> str:
    """Why the last cards played themselves, to those who did not ask for it."""
    if seen["finished_by"] is None or seen["finished_by"] == seen["seat"]:
        return ""
    name = seen["names"][seen["finished_by"]]
    return (
        f"The match was decided, so {name} chose Finish now, and the last cards played themselves."
    )


def explain_resigning(seen: Seen, is_saved: bool) -> str:
    cost = "It counts as a loss." if is_saved else "This match is not in your statistics."
    others = len(seen["names"]) - seen["absences"].count("resigned") - 1
    return f"{cost} The others play on, with Normal in this seat." if others > 1 else cost


def goal(rules: gops.Rules) -> int | None:
    """The points to aim for. Among several rivals no score is both needed and enough."""
    return rules.target if rules.first_to_target or rules.players == 2 else None


def explain_no_rounds(seen: Seen) -> str:
    face_up = seen["rules"]["open_discards"]
    return "No round has been played yet." if face_up else "Spent cards lie face down."


def describe_clinch(name: str) -> str:
    return f"{name} can no longer be caught."


def describe_result(
    names: Sequence[str],
    scores: Sequence[int],
    results: Sequence[Result],
    absences: Mapping[int, str | None],
) -> str:
    """The winner's score comes first."""
    best = [name for name, result in zip(names, results, strict=True) if result != "loss"]
    verdict = (
        f"{listing(best)} share first place" if best[1:] else does([*best, "Nobody"][0], "win")
    )
    causes = [
        f"{listing(gone)} {verb}. "
        for why, verb in (("resigned", "resigned"), ("absent", "did not come back"))
        if (gone := [names[seat] for seat in absences if absences[seat] == why])
    ]
    if causes:
        return "".join([*causes, verdict])
    verdict = "A draw" if len(best) == len(names) else verdict
    return f"{verdict}, {score_line(sorted(scores, reverse=True))}"


def describe_ending(seen: Seen) -> str:
    """Of a match that is over, for whatever reason."""
    if seen["results"]:
        absences = dict(enumerate(seen["absences"]))
        return describe_result(seen["names"], seen["scores"], seen["results"], absences)
    if seen["failure"]:
        return f"{describe_failure(seen)} The match counts as neither a win nor a loss"
    return "This match was abandoned"


def describe_failure(seen: Seen) -> str:
    """What went wrong with an outside bot, if anything did."""
    return f"{printable(seen['failure']).rstrip('.')}." if seen["failure"] else ""


def describe_wins(seen: Seen) -> str:
    """The tally of a visit, from its second match."""
    if seen["match"] == 1 or not any(seen["wins"]):
        return ""
    return f"Matches won: {tally(seen['names'], seen['wins'])}"


def describe_match_result(match: Match) -> str:
    return describe_result(match.names, match.game.scores, match.results or (), match.absences)


def describe_opponents(statistics: Statistics) -> str:
    opponents = listing(statistics.opponents)
    if statistics.player:
        return f"{statistics.player} against {opponents}"
    return f"Against {listing(levels(statistics))}"


def levels(statistics: Statistics) -> list[str]:
    """Each bot once. In a mixed field, one that took several seats has their number."""
    counts = Counter(statistics.opponents)
    return [f"{n} {bot}" if n > 1 and len(counts) > 1 else bot for bot, n in counts.items()]


def figures(statistics: Statistics) -> dict[str, str]:
    return {
        "wins": str(statistics.wins),
        "losses": str(statistics.losses),
        "draws": str(statistics.draws),
        "win rate": f"{statistics.win_rate:.0%}",
        "streak": str(statistics.streak),
        "best streak": str(statistics.best_streak),
    }


def in_order(statistics: Iterable[Statistics]) -> list[Statistics]:
    """From the easiest level to the hardest, then mixed levels, and then people."""
    ranks = {level: rank for rank, level in enumerate(DIFFICULTIES)}
    return sorted(statistics, key=lambda s: (not s.level, ranks.get(s.level or "", len(ranks))))


def count_ties(rounds: Iterable[SeenRound]) -> int:
    return sum(is_tie(played["bids"]) for played in rounds)


def is_tie(bids: Sequence[int]) -> bool:
    """Whether the highest bid is seen to be matched."""
    return FACE_DOWN not in bids and bids.count(max(bids)) > 1


def cancelled(played: SeenRound, ties: str) -> list[int]:
    """The seats whose bids cancelled."""
    return played["tied"] if ties == "cancel" else []


def marked_bid(played: SeenRound, seat: int, ties: str) -> str:
    mark = "x" if seat in cancelled(played, ties) else " "
    return f"{shown(played['bids'][seat]):>2}{'*' if played['winner'] == seat else mark}"


def explain_marks(ties: str) -> str:
    crosses = ", and x one that cancelled" if ties == "cancel" else ""
    return f"* marks the bid that took the prize{crosses}."


def does(name: str, verb: str) -> str:
    """Such as "You win" or "North wins"."""
    return f"{name} {verb}{'' if name == YOU else 's'}"


def listing(names: Sequence[str], last_joined_by: str = "and") -> str:
    *others, last = names
    return f"{', '.join(others)} {last_joined_by} {last}" if others else last


def card_list(cards: Iterable[int]) -> str:
    return " ".join(map(symbol, cards)) or "none"


def list_prizes(later: Iterable[int], order: str) -> str:
    """As they will come, if that is known, and otherwise from the lowest."""
    return card_list(sorted(later, reverse=order == "descending"))


def shown(card: int) -> str:
    return "?" if card == FACE_DOWN else symbol(card)


def tally(names: Sequence[str], counts: Sequence[int]) -> str:
    between = ": " if any(name[-1].isdigit() for name in names) else " "
    return ", ".join(f"{name}{between}{count}" for name, count in zip(names, counts, strict=True))


def score_line(scores: Iterable[int]) -> str:
    return "-".join(map(str, scores))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(message: object) -> str:
    """An error's text as a sentence."""
    text = str(message)
    return printable(f"{text[:1].upper()}{text[1:]}.")
