from gops._core cimport Cards, Position, RuleSet


cdef Cards winning_cards(const RuleSet* rules, const Position* position, int seat) noexcept nogil
