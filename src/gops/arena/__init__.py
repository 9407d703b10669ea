"""Measure bots: matches, tournaments and best responses."""

from gops.arena.matches import MatchResult, SprtResult, match
from gops.arena.schedule import Interrupted

__all__ = ["Interrupted", "MatchResult", "SprtResult", "match"]
