"""Visits for the tests of gops.play."""

import gops
from gops.play import Person, Visit

RULES = gops.Rules(cards=6)
NORTH, SOUTH = Person("North"), Person("South")


def people(rules):
    """Someone for each seat, all at one device."""
    return [Person(f"P{seat}") for seat in range(rules.players)]


def dealt(seats, rules=None, **options):
    visit = Visit(seats, rules or gops.Rules(cards=6, players=len(seats)), **options)
    visit.deal()
    return visit


def play_round(visit, choose=min):
    for seat, sitter in enumerate(visit.seats):
        if isinstance(sitter, Person):
            played = visit.bid(seat, choose(visit.seen_by(seat)["hand"]))
    return played


def play_out(visit, choose=min):
    while not visit.seen_by(0)["over"]:
        play_round(visit, choose)
    return visit.seen_by(0)


def resumed(saves, **options):
    visit = Visit(saves=saves, **options)
    visit.resume(saves.unfinished()[0].id)
    return visit
