"""Advice for two-player games: hints, reviews, habits, ratings and puzzles.

A `chance` is an expected score from 0 to 1: the chance of winning, with a draw counted as half a
win, if both sides play best from there on. Gains and losses are in the same unit.
"""

from gops.coach.endgames import Puzzle, puzzles
from gops.coach.hints import Hint, hint
from gops.coach.ratings import Rating
from gops.coach.reader import Readability, readability
from gops.coach.reviews import Review, RoundReview, review
from gops.coach.tendencies import MAX_HABIT_GAMES, MIN_HABIT_GAMES, Habit, habits

__all__ = [
    "MAX_HABIT_GAMES",
    "MIN_HABIT_GAMES",
    "Habit",
    "Hint",
    "Puzzle",
    "Rating",
    "Readability",
    "Review",
    "RoundReview",
    "habits",
    "hint",
    "puzzles",
    "readability",
    "review",
]
