"""A tournament as one HTML page, which needs no script, font or picture from elsewhere."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from gops.arena import TournamentResult
from gops.cards import symbol
from gops_cli.text.arena import describe_run, elos, signed
from gops_cli.text.console import printable
from gops_cli.text.wording import listing, plural


def write_report(result: TournamentResult, interrupted: bool, path: Path) -> None:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("gops_cli", "text"),
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(elos=elos, listing=listing, plural=plural, signed=signed, card=symbol)
    run = describe_run(result.games, result.rules, result.seed, interrupted)
    page = templates.get_template("report.jinja").render(result=result, run=run)
    path.write_text(f"{page}\n", encoding="utf-8")


def _as_text(value: object) -> object:
    """Escaping leaves control characters in, such as one that reverses the text after it."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
