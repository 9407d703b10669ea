"""What every front end says of a person's rating, and of how readable they are."""

from gops import coach
from gops.coach.ratings import LEVEL_RATINGS
from gops.play import Match, Saves
from gops_cli.text import wording

RATING, READABILITY = "Your rating", "How readable you are"

_WHAT_COUNTS = "standard matches against one level, with no chosen seed"
_EASY_TO_READ = 0.05  # Of the chance of winning, with each bid.


def describe_rating(rating: coach.Rating | None) -> list[str]:
    """The figure and the advice, and then what they mean."""
    if rating is None:
        return ["You have none yet. Try Easy first.", f"It comes from {_WHAT_COUNTS}."]
    levels = [f"{level.title()} {elo}" for level, elo in LEVEL_RATINGS.items()]
    matches = "one match" if rating.matches == 1 else f"your last {rating.matches}"
    counted = f"It comes from {_WHAT_COUNTS}: {matches}."
    return [
        _state_rating(rating),
        f"The levels are {wording.listing(levels)}. {counted} One that you abandon after a bid "
        "counts as a loss. A hint in round 1 makes a match unrated, and after a later one "
        "it counts only if you lose.",
    ]


def after_match(match: Match, saves: Saves) -> str:
    """A line for the results. Empty unless the match counted."""
    rating = saves.rating() if match.rated else None
    return f"{RATING}: {_state_rating(rating)}" if rating else ""


def _state_rating(rating: coach.Rating) -> str:
    low, high = rating.interval
    return (
        f"{rating.elo}, very likely between {low} and {high}. Try {rating.next_level.title()} next."
    )


def describe_readability(found: coach.Readability | None) -> list[str]:
    """The verdict, and then the figures."""
    if found is None:
        return [
            "It is too soon to tell.",
            f"It takes {coach.MIN_HABIT_GAMES} matches against one bot, played out without a hint.",
        ]
    low, high = found.interval
    verdict = "No pattern shows in your bids so far."
    if low > 0:
        easy = found.loss >= _EASY_TO_READ
        verdict = "You are easy to read: vary your bids." if easy else "You can be read a little."
    return [
        verdict,
        "A model that had seen only your earlier bids would take "
        f"{found.loss:z.1%} of your chance of winning with each bid (very likely {low:z.1%} to "
        f"{high:z.1%}, over {found.matches} matches). From best play it would take "
        f"nothing ({found.best_play:z.1%}).",
    ]
