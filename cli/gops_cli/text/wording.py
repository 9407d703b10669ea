"""What line mode and the table both say about a game, in plain ASCII."""

from collections.abc import Iterable, Sequence

import gops
from gops.cards import symbol
from gops_cli.saves import Match, Tally
from gops_cli.visit import YOU

DIFFICULTIES = {
    "easy": "Bids on a whim. A gentle first opponent.",
    "normal": "Spends big cards on big prizes, and rarely slips.",
    "hard": "Studies how you bid in this match, and thinks ahead.",
    "crazy": "Calculates, bluffs, and remembers you between matches.",
    "perfect": "Plays the solved game. No strategy beats it on average.",
}

TIPS = (
    "Win by a little and lose by a lot. Taking a prize by one pip is a bargain, and so is "
    "throwing your ace under their king.",
    "You need just over half the points, not every prize. Let some go.",
    "Count the high cards. Once their king is spent, yours cannot be beaten: save it for "
    "something worth having.",
    "Vary your bids. Any habit, even a sensible one, can be topped by one.",
)

_LETTERED = (1, 11, 12, 13)
_TIE_RULES = {
    "carry": "When the highest bids tie, the prize stays in the pot and goes with the next "
    "prize. After a tie in the last round, nobody scores the pot.",
    "discard": "When the highest bids tie, nobody scores the prize.",
    "first": "When the highest bids tie, the card laid first wins. At the full-screen table "
    "that is a race; in line mode it is drawn by lot.",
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
    if not rules.open_discards:
        paragraphs.append("Spent cards lie face down, so you must remember them.")
    return paragraphs


def describe_rules(rules: gops.Rules) -> str:
    seats = ["3 players"] if rules.players == 3 else []
    return ", ".join([plural(rules.cards, "card"), *seats, *rule_phrases(rules)])


def rule_phrases(rules: gops.Rules) -> list[str]:
    """The rules that a glance at the table does not give away."""
    ties = {"carry": "ties carry", "discard": "ties discard", "first": "first laid wins ties"}
    parts = (
        ties[rules.ties],
        f"first to {rules.target}" if rules.first_to_target else "",
        "" if rules.open_discards else "face down",
    )
    return list(filter(None, parts))


def describe_saved(match: Match) -> str:
    game = match.game
    return (
        f"match {match.id} against {str(match.difficulty).title()}, "
        f"round {len(game.rounds) + 1} of {game.rules.cards}, score {score_line(game.scores)}"
    )


def seat_names(difficulty: str, players: int) -> tuple[str, ...]:
    bot = difficulty.title()
    return ("You", bot) if players == 2 else ("You", f"{bot} 1", f"{bot} 2")


def describe_bids(played: gops.Round, names: Sequence[str]) -> str:
    bids = (f"{name} bid {symbol(bid)}" for name, bid in zip(names, played.bids, strict=True))
    return ", ".join(bids) + "."


def describe_outcome(played: gops.Round, after: gops.View, names: Sequence[str]) -> str:
    points = plural(played.stake, "point")
    if played.winner is None:
        if after.pot and not after.over:
            return f"A tie: {points} carried over."
        return f"A tie: nobody takes the {points}."
    return f"{describe_taking(played, names)}."


def describe_taking(played: gops.Round, names: Sequence[str]) -> str:
    assert played.winner is not None
    takes = "You take" if played.winner == YOU else f"{names[played.winner]} takes"
    return f"{takes} {plural(played.stake, 'point')}{', laid first' if is_tie(played) else ''}"


def verdict(view: gops.View, names: Sequence[str]) -> str:
    best = [seat for seat, score in enumerate(view.scores) if score == max(view.scores)]
    if YOU in best:
        return "You win" if len(best) == 1 else "A draw"
    return f"{names[best[0]]} wins" if len(best) == 1 else "The bots share first place"


def tally_figures(tally: Tally) -> dict[str, str]:
    return {
        "wins": str(tally.wins),
        "losses": str(tally.losses),
        "draws": str(tally.draws),
        "win rate": f"{tally.win_rate:.0%}",
        "streak": str(tally.streak),
        "best streak": str(tally.best_streak),
    }


def is_tie(played: gops.Round) -> bool:
    return played.bids.count(max(played.bids)) > 1


def prize_piles(view: gops.View) -> tuple[list[list[int]], list[int]]:
    """The prize cards that each seat has taken, and those in the pot."""
    piles: list[list[int]] = [[] for _ in view.scores]
    pot: list[int] = []
    for played in view.rounds:
        pot = [*pot, played.prize] if played.stake > played.prize else [played.prize]
        if played.winner is not None:
            piles[played.winner] += pot
    return piles, pot if view.pot else []


def card_list(cards: Iterable[int]) -> str:
    return " ".join(map(symbol, cards)) or "none"


def score_line(scores: Iterable[int]) -> str:
    return "-".join(map(str, scores))


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def sentence(message: object) -> str:
    """An error's text as a sentence."""
    text = str(message)
    return f"{text[:1].upper()}{text[1:]}."
