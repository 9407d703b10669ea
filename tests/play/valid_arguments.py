"""What tests/safety/test_arguments.py needs to call everything in gops.play."""

import gops
from gops.play import Person, Saves, Visit

RULES = gops.Rules(cards=3)


def dealt():
    visit = Visit([Person(), "easy"], RULES, seed=1)
    visit.deal()
    return visit


VALID = {
    "account": lambda: "guest",
    "card": lambda: 1,
    "hand": lambda: [2, 1],
    "last": lambda: 1,
    "late": lambda: [0],
    "match_id": lambda: 1,
    "round": lambda: 1,
    "seats": lambda: [Person(), "easy"],
    "seen": lambda: Visit.guided().seen_by(0),
    "value": lambda: True,
    "visits": lambda: [dealt()],
}
OBJECTS = {"Visit": dealt, "Saves": lambda: Saves("saves.db")}
