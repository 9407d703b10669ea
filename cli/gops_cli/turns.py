"""Whose turn it is at a keyboard that people may share."""

from gops.play import Person, Seen, Visit


def seen_in_turn(visit: Visit) -> Seen:
    """What the first person who has yet to lay sees, or the first person once the match is over."""
    seats = (seat for seat, sitter in enumerate(visit.seats) if isinstance(sitter, Person))
    return next(seen for seen in map(visit.seen_by, seats) if seen["bid"] is None or seen["over"])
