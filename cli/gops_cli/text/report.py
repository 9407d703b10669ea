"""A tournament as one HTML page, which needs no script, font or picture from elsewhere."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from pathlib import Path

from gops.arena import SampleGame, Standing, TournamentResult
from gops.cards import symbol
from gops_cli.text.arena import describe_run
from gops_cli.text.console import printable
from gops_cli.text.figures import elos, signed
from gops_cli.text.wording import listing, plural

TITLE = "Goofspiel tournament"


class Markup(str):
    """HTML. Any other text is escaped as it goes into an element."""


Content = str | Iterable["Content"]


def tag(name: str, *content: Content, **attributes: str) -> Markup:
    """An element. An attribute may end in `_`, as in `class_`."""
    opening = "".join(f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items())
    return Markup(f"<{name}{opening}>{_markup(content)}</{name}>")


def write_report(result: TournamentResult, interrupted: bool, path: Path) -> None:
    style = Markup(files(__package__).joinpath("report.css").read_text(encoding="utf-8"))
    head = (
        Markup('<meta charset="utf-8">'),
        Markup('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", TITLE),
        tag("style", style),
    )
    body = tag(
        "main",
        tag("h1", TITLE),
        _aside(describe_run(result.games, result.rules, result.seed, interrupted)),
        (tag("p", note, class_="fault") for note in result.notes),
        _standings(result),
        _cross_table(result),
        _excluded(result),
        (_bot(result, rank, standing) for rank, standing in enumerate(result.standings, 1)),
    )
    page = tag("html", tag("head", head), tag("body", body), lang="en")
    path.write_text(f"<!doctype html>\n{page}\n", encoding="utf-8")


def _standings(result: TournamentResult) -> Iterator[Markup]:
    ends = [end for standing in result.standings for end in standing.elo_interval]

    def along(elo: float) -> str:
        return f"{(elo - min(ends)) / (max(ends) - min(ends)):.1%}"

    def row(rank: int, standing: Standing) -> Iterator[Markup]:
        low, high = map(along, standing.elo_interval)
        bar = tag(
            "div", class_="bar", style=f"--low:{low};--elo:{along(standing.elo)};--high:{high}"
        )
        yield tag("td", str(rank))
        yield _name(rank, standing)
        yield tag("td", signed(standing.elo))
        yield tag("td", bar, tag("small", elos(standing.elo_interval)), class_="interval")
        yield tag("td", f"{standing.score:.1%}")

    yield tag("h2", "Standings", id="standings")
    rows = (row(rank, standing) for rank, standing in enumerate(result.standings, 1))
    yield _table("standings", ("#", "Bot", "Elo", "95% interval", "Score"), rows)
    yield _aside(
        "Elo is about a mean of zero, for this field only. Where intervals overlap, the order may "
        "be chance. A score counts a draw as half a win."
    )
    if any(pairing.adjusted for pairing in result.pairings):
        yield _aside("The ratings and scores are without the luck; the games are as played.")


def _cross_table(result: TournamentResult) -> Iterator[Markup]:
    def cell(score: float | None) -> Markup:
        if score is None:
            return tag("td", "–")
        return _shaded(f"{100 * score:.0f}", abs(2 * score - 1), "up" if score > 0.5 else "down")

    ranked = list(enumerate(result.standings, 1))
    rows = (
        (_name(rank, standing, numbered=True), map(cell, scores))
        for (rank, standing), scores in zip(ranked, result.cross_table(), strict=True)
    )
    yield tag("h2", "Cross table")
    yield _aside("Each row's score against each column, in percent. A wide table scrolls.")
    table = _table("cross", ("Bot", *(str(rank) for rank, _ in ranked)), rows)
    yield tag("div", table, class_="scrolls", tabindex="0")


def _excluded(result: TournamentResult) -> Iterator[Markup]:
    if result.excluded:
        yield tag("h2", "Left out")
    for exclusion in result.excluded:
        yield _fault(exclusion.bot, exclusion.reason)


def _bot(result: TournamentResult, rank: int, standing: Standing) -> Markup:
    faults = [
        _fault(f"{plural(count.games, 'forfeit')}: {count.reason}", count.first)
        for count in result.forfeit_counts
        if count.bot == standing.bot
    ]
    return tag(
        "section",
        tag("h2", f"{rank}. ", tag("bdi", standing.bot)),
        tag(
            "p",
            f"Elo {signed(standing.elo)}. {standing.wins:,} won, {standing.draws:,} drawn, "
            f"{standing.losses:,} lost. {'' if faults else 'No faults.'}",
        ),
        faults,
        tag(
            "div",
            tag("div", _bids(standing)),
            tag("div", _game("won", standing.bot, standing.best_win)),
            tag("div", _game("lost", standing.bot, standing.worst_loss)),
            class_="panels",
        ),
        tag("p", tag("a", "Back to the standings", href="#standings"), class_="back"),
        id=f"bot-{rank}",
    )


def _bids(standing: Standing) -> Iterator[Markup]:
    def cells(counts: list[int]) -> Iterator[Markup]:
        for count in counts:
            share = count / max(sum(counts), 1)
            # The square root lets a spread-out mix show on the same scale as a fixed bid.
            yield _shaded(f"{100 * share:.0f}" if share > 0.005 else "", share**0.5, "up")

    cards = [symbol(card) for card in range(1, len(standing.bids) + 1)]
    rows = (
        (tag("th", prize, scope="row"), cells(counts))
        for prize, counts in zip(cards, standing.bids, strict=True)
    )
    yield tag("h3", "Bids by prize")
    yield _aside("How often it bid each card (across) for each prize (down), in percent.")
    yield _table("bids", ("", *cards), rows)


def _game(outcome: str, bot: str, game: SampleGame | None) -> Iterator[Markup]:
    yield tag("h3", f"A game that it {outcome}")
    if game is None:
        yield _aside(f"It {outcome} none that was played out.")
        return
    seats = sorted(range(len(game.bots)), key=lambda seat: game.bots[seat] != bot)
    names = [game.bots[seat] for seat in seats]
    final = "–".join(str(game.scores[seat]) for seat in seats)
    yield _aside(f"{final} in game {game.number:,} against {listing(names[1:])}.")
    yield _table("rounds", ("Prize", *names, "Points"), _rounds(game, seats))


def _rounds(game: SampleGame, seats: list[int]) -> Iterator[Content]:
    points = [0] * len(seats)
    for played in game.rounds:
        if played.winner is not None:
            points[played.winner] += played.stake
        pot = f" + {played.stake - played.prize}" if played.stake > played.prize else ""
        bids = [
            tag("td", tag("mark" if seat == played.winner else "span", symbol(played.bids[seat])))
            for seat in seats
        ]
        so_far = "–".join(str(points[seat]) for seat in seats)
        yield tag("th", symbol(played.prize) + pot, scope="row"), bids, tag("td", so_far)


def _table(kind: str, headings: Sequence[str], rows: Iterable[Content]) -> Markup:
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    body = (tag("tr", row) for row in rows)
    return tag("table", tag("thead", head), tag("tbody", body), class_=kind)


def _name(rank: int, standing: Standing, numbered: bool = False) -> Markup:
    link = tag("a", tag("bdi", standing.bot), href=f"#bot-{rank}")
    return tag("th", f"{rank}. " * numbered, link, scope="row")


def _shaded(text: str, depth: float, colour: str) -> Markup:
    return tag("td", text, class_=colour, style=f"--depth:{depth:.2f}") if text else tag("td")


def _fault(heading: str, text: str) -> Markup:
    return tag("p", tag("b", heading), " ", text, class_="fault")


def _aside(text: str) -> Markup:
    return tag("p", text, class_="aside")


def _markup(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(printable(content))
    return "".join(map(_markup, content))
