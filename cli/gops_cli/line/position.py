"""A match as printed lines: the position, the reveal and the results."""

import os
import sys

import gops
from gops.cards import symbol
from gops.play import Seen
from gops_cli.line.prompts import read_line
from gops_cli.text import wording
from gops_cli.text.columns import say_rows
from gops_cli.text.console import LINE_WIDTH, say, say_paragraph

_SCORES_A_LINE = 3
_RUB_OUT_TWO_LINES = "\x1b[2A\x1b[J"


def show_round(seen: Seen) -> None:
    names, prize, pot = seen["names"], seen["prize"], seen["pot"]
    if seen["clinched"] is not None:
        clinch = wording.describe_clinch(names[seen["clinched"]])
        say(f"{clinch} Type finish to skip to the end, or play on.", fg="cyan")
    say(
        f"\nRound {seen['round']} of {seen['rules']['cards']}: "
        f"prize {symbol(prize)}, pot {pot}, stake {prize + pot}",
        bold=True,
    )
    rows = {"Score": wording.tally(names[:_SCORES_A_LINE], seen["scores"][:_SCORES_A_LINE])}
    if more := names[_SCORES_A_LINE:]:
        rows[""] = wording.tally(more, seen["scores"][_SCORES_A_LINE:])
    if seen["later"] is not None and seen["hands"] is not None:
        rows["Prizes to come"] = wording.list_prizes(seen["later"], seen["rules"]["prize_order"])
        for seat, hand in enumerate(seen["hands"]):
            if hand and seat != seen["seat"]:
                rows[wording.does(names[seat], "hold")] = wording.card_list(hand)
    say_rows(rows | _own_hand(seen))


def show_hand(seen: Seen) -> None:
    say_rows(_own_hand(seen))


def show_hand_briefly(seen: Seen) -> None:
    """To one of the people at the keyboard. Nothing of it stays on the screen."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        say("A line cannot be rubbed out here, so you must remember your cards.")
        return
    say(f"  {wording.card_list(seen['hand'])}")
    try:
        read_line("Press Enter to hide them.", secret=True)
    finally:
        say(_RUB_OUT_TWO_LINES, nl=False)


def show_reveal(played: gops.Round, after: Seen) -> None:
    played, colour = wording.as_shown(played, after), "yellow"
    if played.winner is not None:
        colour = "red" if after["bots"][played.winner] else "green"
    bids = wording.describe_bids(played, after["names"])
    outcome = wording.describe_outcome(played, after)
    together = f"{bids} {outcome}".lstrip()
    for text in [together] if len(together) <= LINE_WIDTH else [bids, outcome]:
        say_paragraph(text, fg=colour)


def show_rounds(seen: Seen) -> None:
    rounds, ties = seen["rounds"], seen["rules"]["ties"]
    if not rounds:
        say(wording.explain_no_rounds(seen))
        return
    rows = [("Prize", [f"{symbol(played['prize']):>2} " for played in rounds])]
    for seat, name in enumerate(seen["names"]):
        rows.append((f"{name} bid", [wording.marked_bid(played, seat, ties) for played in rounds]))
    say_rows({label: " ".join(cells).rstrip() for label, cells in rows})
    say(f"  {wording.explain_marks(ties)}")


def show_results(seen: Seen) -> None:
    say(f"\n{wording.describe_ending(seen)}.", bold=True)
    if not seen["results"]:
        return
    if not seen["rules"]["open_bids"] and seen["rounds"]:
        show_rounds(seen)
    rows = {
        name: f"{wording.plural(score, 'point')}, {wording.plural(len(pile), 'prize')} taken"
        + (f": {wording.card_list(sorted(pile))}" if pile else "")
        for name, score, pile in zip(seen["names"], seen["scores"], seen["piles"], strict=True)
    }
    say_rows(rows | {"Ties": str(wording.count_ties(seen["rounds"]))})
    for remark in filter(None, (wording.describe_failure(seen), wording.describe_wins(seen))):
        say(remark)


def _own_hand(seen: Seen) -> dict[str, str]:
    if seen["covered"]:
        return {}
    return {wording.does(seen["names"][seen["seat"]], "hold"): wording.card_list(seen["hand"])}
