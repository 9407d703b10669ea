"""A match as printed lines: the position, the reveal and the results."""

import gops
from gops.cards import symbol
from gops.play import Seen
from gops_cli.text import wording
from gops_cli.text.columns import say_rows
from gops_cli.text.console import say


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
    rows = {"Score": ", ".join(map("{} {}".format, names, seen["scores"]))}
    if seen["later"] is not None and seen["hands"] is not None:
        rows["Prizes to come"] = wording.card_list(seen["later"])
        for seat, hand in enumerate(seen["hands"]):
            if seat != seen["seat"]:
                rows[wording.does(names[seat], "hold")] = wording.card_list(hand)
    say_rows(rows | _own_hand(seen))


def show_hand(seen: Seen) -> None:
    say_rows(_own_hand(seen))


def show_reveal(played: gops.Round, after: Seen) -> None:
    colour = "yellow"
    if played.winner is not None:
        colour = "red" if after["bots"][played.winner] else "green"
    bids = wording.describe_bids(played, after["names"])
    say(f"{bids} {wording.describe_outcome(played, after)}", fg=colour)


def show_rounds(seen: Seen) -> None:
    rounds = seen["rounds"]
    if not rounds:
        say(wording.explain_no_rounds(seen))
        return
    rows = [("Prize", [f"{symbol(played['prize']):>2} " for played in rounds])]
    for seat, name in enumerate(seen["names"]):
        bids = (
            f"{symbol(r['bids'][seat]):>2}{'*' if r['winner'] == seat else ' '}" for r in rounds
        )
        rows.append((f"{name} bid", list(bids)))
    say_rows({label: " ".join(cells).rstrip() for label, cells in rows})
    say("  * marks the bid that took the prize.")


def show_results(seen: Seen) -> None:
    say(f"\n{wording.describe_ending(seen)}.", bold=True)
    if not seen["results"]:
        return
    rows = {
        name: f"{wording.plural(score, 'point')}, {wording.plural(len(pile), 'prize')} taken"
        + (f": {wording.card_list(sorted(pile))}" if pile else "")
        for name, score, pile in zip(seen["names"], seen["scores"], seen["piles"], strict=True)
    }
    say_rows(rows | {"Ties": str(wording.count_ties(seen["rounds"]))})
    for remark in filter(None, (wording.describe_failure(seen), wording.describe_wins(seen))):
        say(remark)


def _own_hand(seen: Seen) -> dict[str, str]:
    return {wording.does(seen["names"][seen["seat"]], "hold"): wording.card_list(seen["hand"])}
