"""What every front end says about a puzzle, in plain ASCII."""

from gops import coach
from gops.cards import symbol
from gops.play.puzzles import Attempt, Streak
from gops_cli.text import coaching, wording

DEFENCE = "Defence"
TASK = "Only one card wins by force, whatever they lay and however the prizes fall. Find it."


def title(attempt: Attempt) -> str:
    return f"{'Puzzle of the day' if attempt.day else 'Puzzle'}, level {attempt.puzzle.level}"


def describe_standing(attempt: Attempt) -> str:
    view = attempt.view
    pot = f", with a pot of {view.pot}" if view.pot else ""
    return (
        f"You are {coaching.describe_lead(view.lead)}, {wording.score_line(view.scores)}. "
        f"The stake is {view.stake}{pot}."
    )


def describe_progress(attempt: Attempt) -> str:
    """What the last card did, and what to do now."""
    view, refuted = attempt.view, attempt.refutation
    if view == attempt.puzzle.view and not refuted:
        return TASK
    played = (refuted or view).rounds[-1]
    mine, theirs = map(symbol, played.bids)
    points = wording.plural(played.stake, "point")
    outcome = {0: f"you take {points}", 1: f"they take {points}", None: "it is a tie"}
    reply = f"They answer with the {theirs}, and {outcome[played.winner]}."
    if refuted:
        chance = coach.hint(refuted).chance
        rest = f"your chance falls to {coaching.percent(chance)}" if chance else "you lose"
        return (
            f"Not the {mine}. {reply} The next prize is the {symbol(refuted.prize)}, and against "
            f"best play {rest}. Try another card."
        )
    if not attempt.solved:
        return f"The {mine} is right. {reply} Now keep the win."
    end = "Your last card settles it" if len(view.hand) == 1 else "You can no longer be caught"
    slips = f" after {wording.plural(attempt.slips, 'wrong card')}" if attempt.slips else ""
    return f"The {mine} is right. {reply} {end}. Solved{slips}!"


def describe_streak(attempt: Attempt) -> str:
    """Empty for any puzzle but the day's."""
    if not attempt.day:
        return ""
    streak = Streak.of(attempt.saves, attempt.day)
    figures = f"Streak: {wording.plural(streak.days, 'day')} (best {streak.best})."
    if streak.last_tried < attempt.day:
        return f"{figures} Solve it with no wrong card to add one."
    return f"{figures} The next puzzle that counts is tomorrow's."
