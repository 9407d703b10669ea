"""Goofspiel with hidden bids, the benchmark of the research literature: see docs/hidden.md."""

from gops.hidden.cfr import resume, solve
from gops.hidden.game import HiddenGame, memory_needed
from gops.hidden.information import State, state_of, states, view_of
from gops.hidden.measures import best_response, exploitability, value
from gops.hidden.methods import Method
from gops.hidden.policies import Policy, to_array, to_openspiel
from gops.hidden.solution import Solution
from gops.hidden.tensors import Batch, batches

__all__ = [
    "Batch",
    "HiddenGame",
    "Method",
    "Policy",
    "Solution",
    "State",
    "batches",
    "best_response",
    "exploitability",
    "memory_needed",
    "resume",
    "solve",
    "state_of",
    "states",
    "to_array",
    "to_openspiel",
    "value",
    "view_of",
]
