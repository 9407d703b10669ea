"""Which bids win by force, in whole numbers, so that every machine agrees."""

cimport cython
from libc.stdint cimport uint64_t

from gops._core cimport (
    MAX_CARDS, MAX_POINTS, Played, Position, RuleSet, View, lead_of, nth_card, rank_of, resolve,
    sum_cards, turn_up,
)

cdef enum:
    SLOTS = 16381  # A prime, so that every card moves a position's slot.


cdef struct Known:  # A greater lead never hurts, so two leads tell all that is known of a position.
    uint64_t key
    int won_from
    int not_won_up_to


@cython.final
cdef class Search:
    """For seat 0 with a small hand, under the standard rules. It remembers what it has proved."""

    cdef Known known[SLOTS]
    cdef RuleSet rules

    def wins_by_force(self, View view not None, int card):
        """Whether this card in hand wins whatever the opponent lays and however the prizes fall."""
        self.rules = view.state.rules
        return self.wins(&view.state.position, card)

    cdef bint wins(self, const Position* position, int bid) noexcept:
        cdef Position after
        cdef Played played
        cdef int step, just_above = rank_of(position.hands[1], bid + 1)  # The likeliest refutation.
        cdef int later = sum_cards(position.later), lead
        for step in range(position.left):
            after = position[0]
            played.bids[0] = bid
            played.bids[1] = nth_card(position.hands[1], (just_above + step) % position.left)
            resolve(&self.rules, &after, &played)
            lead = lead_of(&after, 0)
            if after.left == 0 or abs(lead) > later + after.pot:
                if lead <= 0:
                    return False
            elif not self.is_won(&after, lead):
                return False
        return True

    cdef bint is_won(self, const Position* position, int lead) noexcept:
        """Whichever prize is turned up next."""
        cdef uint64_t key = <uint64_t>position.pot << MAX_CARDS | position.later
        key = (key << MAX_CARDS | position.hands[0]) << MAX_CARDS | position.hands[1]
        cdef Known known = self.known[key % SLOTS]
        if known.key != key:
            known = Known(key, MAX_POINTS + 1, -MAX_POINTS - 1)
        if known.not_won_up_to < lead < known.won_from:
            if self.has_answer_to_every_prize(position):
                known.won_from = lead
            else:
                known.not_won_up_to = lead
            self.known[key % SLOTS] = known
        return lead >= known.won_from

    cdef bint has_answer_to_every_prize(self, const Position* position) noexcept:
        cdef int left = position.left, place, step
        cdef Position dealt
        for place in reversed(range(left)):
            dealt = position[0]
            turn_up(&dealt, nth_card(position.later, place))
            for step in range(left):  # From the card of the prize's rank, which is the likeliest.
                if self.wins(&dealt, nth_card(dealt.hands[0], (place + step) % left)):
                    break
            else:
                return False
        return True
