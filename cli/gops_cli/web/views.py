"""All that a seat is sent of a table: its `Seen`, who is there, and sentences made from those."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Final

import gops
from gops.play import Seen, Statistics, guidance
from gops.play.seats import OWNER, own_name
from gops.play.tables import Table, TableSetup
from gops_cli.text import wording
from gops_cli.text.console import printable

MOST_NAMED: Final = 2  # In one sentence. More long names would crowd the table off a phone.


def view_of(table: Table, account: str) -> dict[str, Any]:
    setup, seen = table.setup, table.seen_by(account)
    mine, seats = setup.seats_of(account), range(len(setup.seats))
    here = {account, *table.present}
    away = [seat for seat, person in setup.people.items() if person.account not in here]
    company: dict[str, object] = {
        "revision": table.revision,
        "kind": table.kind,
        "room": setup.room,
        "mine": mine,
        "away": [seat in away for seat in seats],
        "rematch": [seat in setup.rematch for seat in seats],
    }
    if seen is None:
        return describe_seats(setup) | company | {"seat": mine[0], "match": 0, "over": False}
    if failure := seen["failure"]:  # The cause, after the colon, may quote the owner's files.
        seen["failure"] = printable(failure if account == OWNER else failure.partition(": ")[0])
    names = as_addressed(seen["names"], mine)
    words = _words(seen, setup.rules, names)
    match, round, late = table.timed_out
    if not (setup.rules.open_bids or seen["over"]):  # Then "the lowest card" is a secret too.
        late = [seat for seat in late if mine == [seat]]
        if len(mine) > 1:  # All who share the device read this.
            words["bids"] = ""
    if late and match == seen["match"] and round in (seen["round"] - 1, seen["round"]):
        words["late"] = wording.describe_timeout(_few([names[seat] for seat in late]), round)
    words["resigning"] = wording.explain_resigning(seen, table.kind == "saved")
    overdue, gone = table.overdue(), table.gone()
    company |= {
        "clock": setup.clock,
        "seconds_left": table.seconds_left(),
        "overdue": [seat in overdue for seat in seats],
        "gone": [seat in gone for seat in seats],
    }
    guide = guidance(seen)._asdict() if table.kind == "guided" else None
    if table.kind == "practice":
        words["note"] = wording.PRACTICE
    return {**seen, **company, "goal": wording.goal(setup.rules), "words": words, "guide": guide}


def log(trouble: str) -> None:
    """Tell whoever runs the server."""
    logging.getLogger("gops").error("gops: %s", printable(trouble))


def describe_seats(setup: TableSetup) -> dict[str, Any]:
    """What anyone who has the invitation may know. A free seat has no name."""
    return {
        "names": [sitter and own_name(sitter) for sitter in setup.seats],
        "bots": [sitter if isinstance(sitter, str) else None for sitter in setup.seats],
        "rules": asdict(setup.rules),
        "clock": setup.clock,
        "host": setup.seats_of(setup.host)[0],
        "words": {"rules": wording.rule_phrases(setup.rules, setup.lots)},
    }


def describe_statistics(statistics: Statistics) -> dict[str, Any]:
    return {
        "heading": wording.describe_opponents(statistics),
        "rules": wording.describe_rules(statistics.rules),
        "figures": wording.figures(statistics),
    }


def as_addressed(names: Sequence[str], mine: Sequence[int]) -> list[str]:
    """Whoever has a device to themselves is "You" on it, and nobody else is."""
    if len(mine) != 1:
        return list(names)
    others = [f'"{name}"' if name == wording.YOU else name for name in names]
    return [wording.YOU if seat in mine else name for seat, name in enumerate(others)]


def _few(names: list[str]) -> list[str]:
    if len(names) <= MOST_NAMED:
        return names
    first = wording.YOU if wording.YOU in names else names[0]
    return [first, f"{len(names) - 1} others"]


def _words(seen: Seen, rules: gops.Rules, names: list[str]) -> dict[str, Any]:
    addressed: Seen = {**seen, "names": names}
    words: dict[str, Any] = {"rules": wording.rule_phrases(rules, seen["lots"])}
    if last := seen["last"]:
        played = gops.Round(last["prize"], last["stake"], (*last["bids"],), last["winner"], None)
        words["bids"] = wording.describe_bids(played, names)
        words["outcome"] = wording.describe_outcome(played, addressed)
    if seen["clinched"] is not None:
        words["clinch"] = wording.describe_clinch(names[seen["clinched"]])
    if seen["over"]:
        words["result"] = wording.describe_ending(addressed)
        words["note"] = wording.describe_failure(seen) or wording.explain_finish(addressed)
    if seen["failure"] and not seen["results"]:  # The whole ending is too long for a heading.
        words["result"], words["note"] = "The match cannot go on", f"{words['result']}."
    return words
