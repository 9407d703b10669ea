"""The route of a puzzle. The page keeps the cards that were tried, so the server keeps nothing."""

from datetime import date
from functools import partial
from typing import Annotated, Final

from msgspec import Meta

from gops import coach
from gops.coach.endgames import seed_and_level_of
from gops.play import Saves
from gops.play.puzzles import Attempt
from gops_cli.text import puzzles as text
from gops_cli.web.messages import Body
from gops_cli.web.routes.calls import Call, Routes

_MOST_CARDS: Final = 40

routes = Routes()


class Tried(Body):
    """A seed's puzzle, or else a day's: by default, today's."""

    seed: int | None = None
    level: int = 1
    day: date | None = None
    cards: Annotated[tuple[int, ...], Meta(max_length=_MOST_CARDS)] = ()


@routes.post("/api/puzzle", Tried)
async def puzzle(call: Call, tried: Tried) -> object:
    if tried.seed is None and tried.cards:
        await call.venue.admit(call.caller)
    return await call.venue.workers.coach(partial(_played, tried, call.saves))


def _played(tried: Tried, saves: Saves) -> dict[str, object]:
    day = tried.day or date.today()
    seed, level = seed_and_level_of(day) if tried.seed is None else (tried.seed, tried.level)
    # Yesterday's counts too, for whoever began it before midnight.
    counts = tried.seed is None and (date.today() - day).days in (0, 1)
    (found,) = coach.puzzles(1, seed=seed, level=level)
    attempt = Attempt(found, saves, day if counts else None)
    for card in tried.cards:
        attempt.bid(card)
    view, refuted = attempt.view, attempt.refutation
    return {
        "title": text.title(attempt),
        "day": day.isoformat(),
        "level": level,
        "mine": view.hand,
        "theirs": view.hands[1],
        "prize": view.prize,
        "later": view.later,
        "refuted_by": refuted and refuted.rounds[-1].bids[1],
        "solved": attempt.solved,
        "standing": text.describe_standing(attempt),
        "text": text.describe_progress(attempt),
        "streak": text.describe_streak(attempt),
    }
