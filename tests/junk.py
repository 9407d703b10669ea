"""Values of the wrong type, range or size, for almost any argument."""

import numpy as np
from hypothesis import strategies as st

import gops

# Around each limit of the game and of C's integer types.
SMALL = [-(2**63) - 1, -(2**31) - 1, -1, 0, 1, 2, 3, 4, 13, 14, 33, 92, 2**64, 10**400]
LARGE = [255, 256, 2**15, 2**16 + 1, 2**31 - 1, 2**31, 2**32 + 1, 2**63 - 1, 2**63, 2**64 - 1]
OTHER = [
    *(None, True, 1.5, -1.0, float("nan"), float("inf"), 1j, object(), ..., int),
    *("", "3", "\0", "\ud800", "x" * 5000, b"", b"\xff" * 64),
    *([], [0], [1, 1], [14], [None], [[1]], [2**64], (1.0, 2.0), {}, {1: 2}, {1, 2}, range(10**5)),
    *(np.int8(-1), np.float32(2), np.zeros((1, 2)), np.arange(20), np.array([], dtype=object)),
    gops.Rng(1),
    gops.Game(seed=1),
]

# Any count of these is valid or nearly so, and a large one would only make a test slow.
AMOUNTS_OF_WORK = {"games", "iterations", "jobs", "rollouts", "simulations"}


def junk_for(parameter):
    return SMALL + OTHER + ([] if parameter in AMOUNTS_OF_WORK else LARGE)


def any_junk_for(parameter):
    numbers = st.integers(-2, 15)
    return st.sampled_from(junk_for(parameter)) | numbers | st.lists(numbers, max_size=15)
