"""Views on their way to another process, at a fraction of the cost of a pickle or `View.rounds`."""

from libc.string cimport memcmp, memcpy

from gops._core cimport Played, PublicState, View, rounds_played, view_of

from gops.errors import ArgumentError


def pack_view(View view not None):
    """The view, less its rules, for a process that runs this same build."""
    return (<char*>&view.state)[:sizeof(PublicState)], view.seat


def unpack_view(rules, bytes packed not None, int seat):
    """Only the memory's size is checked, so it must come from `pack_view`."""
    cdef PublicState state
    if len(packed) != sizeof(PublicState):
        raise ArgumentError("this view was packed by another build of gops")
    memcpy(&state, <const char*>packed, sizeof(PublicState))
    return view_of(rules, &state, seat)


def round_between(View before not None, View after not None):
    """What happened between two views of one seat and game, if it was no more than a round.

    That is () for nothing, or the winner, -1 for nobody, and then the bids. Otherwise it is None.
    """
    cdef int index, told = rounds_played(&before.state), played = rounds_played(&after.state)
    cdef int players = after.state.rules.players
    cdef const Played* earlier = before.state.rounds
    cdef const Played* later = after.state.rounds
    if before.seat != after.seat or not 0 <= played - told <= 1:
        return None
    if before.rules is not after.rules and before.rules != after.rules:
        return None
    for index in range(told):
        if (
            earlier[index].prize != later[index].prize
            or earlier[index].winner != later[index].winner
            or memcmp(earlier[index].bids, later[index].bids, players)
        ):
            return None
    if played == told:
        return () if before.state.position.prize == after.state.position.prize else None
    if before.state.position.prize != later[told].prize:
        return None
    return (later[told].winner, *[later[told].bids[index] for index in range(players)])
