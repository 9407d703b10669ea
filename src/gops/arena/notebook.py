"""How matches and tournaments look at Python's prompt and in a notebook."""

from typing import TYPE_CHECKING, Final

from gops.arena.statistics.scores import MAX_ELO, Interval
from gops.engine.checks import printable, show
from gops.engine.notebook import html_table

if TYPE_CHECKING:
    from gops.arena.matches import MatchResult
    from gops.arena.tournaments import TournamentResult

LEADERS: Final = 5  # The bots that a tournament's repr names.


def match_repr(result: "MatchResult") -> str:
    parts = [
        " against ".join(map(show, result.bots)),
        f"{result.wins:,} won, {result.draws:,} drawn, {result.losses:,} lost",
        f"score {result.score:.1%} ({_percents(result.interval)})",
    ]
    if adjusted := result.adjusted:
        parts.append(f"adjusted {adjusted.score:.1%} ({_percents(adjusted.interval)})")
    return f"<MatchResult: {'; '.join(parts + _remarks(result) + _verdict(result))}>"


def match_table(result: "MatchResult") -> str:
    low, high = result.margin_interval
    rows = [
        ("Won, drawn, lost", f"{result.wins:,}, {result.draws:,}, {result.losses:,}", ""),
        ("Score", f"{result.score:.1%}", _percents(result.interval)),
        ("Margin", f"{result.margin:+z.2f}", f"{low:+z.2f} to {high:+z.2f}"),
        ("Elo", f"{result.elo:+z.0f}", _elos(result.elo_interval)),
    ]
    if adjusted := result.adjusted:
        rows.append(("Adjusted score", f"{adjusted.score:.1%}", _percents(adjusted.interval)))
    first, second = map(printable, result.bots)
    caption = [f"{first} against {second}", *_remarks(result), *_verdict(result)]
    return html_table("; ".join(caption), ("", first, "95% interval"), rows)


def tournament_repr(result: "TournamentResult") -> str:
    leaders = [f"{show(s.bot)} {s.elo:+z.0f}" for s in result.standings[:LEADERS]]
    if rest := len(result.standings[LEADERS:]):
        leaders.append(f"and {rest} more")
    parts = [f"{result.games:,} games", ", ".join(leaders), *_remarks(result), *_excluded(result)]
    return f"<TournamentResult: {'; '.join(parts)}>"


def tournament_table(result: "TournamentResult") -> str:
    rows = (
        (
            *(rank, printable(s.bot), f"{s.elo:+z.0f}", _elos(s.elo_interval), f"{s.score:.1%}"),
            *(f"{count:,}" for count in (s.wins, s.draws, s.losses)),
        )
        for rank, s in enumerate(result.standings, 1)
    )
    caption = "; ".join([f"{result.games:,} games", *_remarks(result), *_excluded(result)])
    header = ("#", "Bot", "Elo", "95% interval", "Score", "Won", "Drawn", "Lost")
    return html_table(caption, header, rows)


def _remarks(result: "MatchResult | TournamentResult") -> list[str]:
    forfeits = sum(count.games for count in result.forfeit_counts)
    return [f"{forfeits:,} forfeited"] * bool(forfeits) + ["see its notes"] * bool(result.notes)


def _verdict(result: "MatchResult") -> list[str]:
    return [f"SPRT {result.sprt.verdict or 'undecided'}"] if result.sprt else []


def _excluded(result: "TournamentResult") -> list[str]:
    return [f"{len(result.excluded)} left out"] * bool(result.excluded)


def _percents(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def _elos(interval: Interval) -> str:
    return " to ".join(
        f"{'+' if end > 0 else '-'}∞" if abs(end) == MAX_ELO else f"{end:+z.0f}" for end in interval
    )
