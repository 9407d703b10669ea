"""The opening book: exact win values, ties carried, for the first two bids of the 13-card game.

The file is HEADER and then, deflated, the gap from each key to the next and a value for each key.
training/book.py makes it from the full table.
"""

cimport cython

from gops._core cimport CARRY, Position, count_cards
from gops.kernel._kernel cimport COMPACT_ONE
from gops.solver.induction._layers cimport checked_subgame, positions_after
from gops.solver.induction._patterns cimport key_of

import struct
import zlib

from gops.errors import GopsError

HEADER = struct.Struct("<8s2I")  # MAGIC, VERSION, positions.
MAGIC = b"gopsbook"
VERSION = 1
ENTRY_BYTES = 10


def child_keys(mine, theirs, later, int stake, int lead):
    """For making the book: the key and the side after each pair of bids, row by row."""
    cdef Subgame subgame = checked_subgame(mine, theirs, later, stake, lead)
    cdef Position after
    cdef int size = count_cards(subgame.mine), entry, side
    keys = []
    for entry in range(size * size):
        positions_after(CARRY, &subgame, entry // size, entry % size, &after)
        key = key_of(&after, &side)
        keys.append((key, side))
    return keys


@cython.final
cdef class Book:
    def __cinit__(self, bytes data not None):
        cdef int index
        magic, version, count = HEADER.unpack_from(data.ljust(HEADER.size))
        try:
            self.body = bytearray(zlib.decompress(data[HEADER.size:]))
        except zlib.error:
            self.body = bytearray()
        if (magic, version) != (MAGIC, VERSION) or not 0 < ENTRY_BYTES * count == len(self.body):
            raise GopsError("the opening book is damaged: reinstall gops")
        self.count, self.keys = count, <uint64_t*><char*>self.body
        self.values = <const int16_t*>(self.keys + self.count)
        for index in range(1, self.count):
            self.keys[index] += self.keys[index - 1]

    cdef bint fill_matrix(
        self, TieRule ties, const Subgame* subgame, Matrix* matrix
    ) noexcept nogil:
        """Fill in a subgame's matrix, and return whether the book has all of it."""
        cdef Position after
        cdef int size = count_cards(subgame.mine), entry, side, low, span
        cdef uint64_t key
        cdef double value
        if ties != CARRY:
            return False
        matrix.rows = matrix.columns = size
        for entry in range(size * size):
            positions_after(CARRY, subgame, entry // size, entry % size, &after)
            key, low, span = key_of(&after, &side), 0, self.count
            while span > 1:
                low += span // 2 if self.keys[low + span // 2] <= key else 0
                span -= span // 2
            if self.keys[low] != key:
                return False
            value = side * self.values[low] / <double>COMPACT_ONE
            matrix.payoff[entry // size][entry % size] = value
        return True
