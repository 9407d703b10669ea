"""gops analyse"""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import click

import gops
from gops.cards import parse_card, parse_cards, symbol
from gops_cli.commands.options import echo_json, json_option, objective_option, rule_options

if TYPE_CHECKING:
    from gops.solver import Analysis, Objective, Table

BAR_WIDTH = 30

Parsed = TypeVar("Parsed")


@click.command()
@click.option("--mine", required=True, metavar="CARDS", help="Your hand, such as '2 4 K'.")
@click.option("--theirs", required=True, metavar="CARDS", help="The opponent's hand.")
@click.option("--prize", required=True, metavar="CARD", help="The prize that is turned up.")
@click.option("--later", default="", metavar="CARDS", help="The prizes to come, if shuffled.")
@click.option("--pot", default=0, metavar="N", help="Points carried to this prize.")
@click.option("--lead", default=0, metavar="N", help="Your score minus theirs.")
@objective_option
@click.option(
    "--table",
    "folder",
    type=click.Path(),
    metavar="DIR",
    help="A table from gops solve --out. Its rules become the defaults.",
)
@rule_options
@json_option
def analyse(
    mine: str,
    theirs: str,
    prize: str,
    later: str,
    pot: int,
    lead: int,
    objective: "Objective",
    folder: str | None,
    rules: gops.Rules,
    as_json: bool,
) -> None:
    """Find the value of a position and the best way to bid in it."""
    cards = (
        read_option("--mine", mine, parse_cards),
        read_option("--theirs", theirs, parse_cards),
        read_option("--prize", prize, parse_card),
        read_option("--later", later, parse_cards),
    )
    from gops import solver

    table = None if folder is None else solver.Table(folder)
    if table is not None:
        rules, objective = with_table_defaults(rules, objective, table)
    found = solver.analyse(
        *cards, pot=pot, lead=lead, rules=rules, objective=objective, table=table
    )
    if as_json:
        keys = ("value", "strategy", "their_strategy", "worth", "exact")
        echo_json({key: getattr(found, key) for key in keys})
    else:
        echo_analysis(found, objective)


def read_option(name: str, text: str, parse: Callable[[str], Parsed]) -> Parsed:
    try:
        return parse(text)
    except gops.ArgumentError as error:
        raise click.UsageError(f"{name}: {error}") from None


def with_table_defaults(
    rules: gops.Rules, objective: "Objective", table: "Table"
) -> tuple[gops.Rules, "Objective"]:
    """Take from the table whatever the flags leave unsaid."""

    def unsaid(*names: str) -> bool:
        sources = map(click.get_current_context().get_parameter_source, names)
        return all(source is click.core.ParameterSource.DEFAULT for source in sources)

    if unsaid("cards"):
        rules = replace(rules, cards=table.cards)
    if unsaid("ties", "preset"):
        rules = replace(rules, ties=table.ties)
    if unsaid("prize_order", "preset"):
        rules = replace(rules, prize_order=table.prize_order)
    return rules, table.objective if unsaid("objective") else objective


def echo_analysis(found: "Analysis", objective: "Objective") -> None:
    if objective == "win":
        meaning = f"P(win) - P(loss); an expected score of {(found.value + 1) / 2:.1%}"
    else:
        meaning = "the expected final margin"
    click.echo(
        f"Value {found.value:+z.4f}, {'exact' if found.exact else 'estimated'}: {meaning}.\n"
    )
    click.echo("Bid     Worth    Play")
    for card, chance in found.strategy.items():
        play = f"{chance:6.1%}  {'#' * round(BAR_WIDTH * chance)}" if chance else "     -"
        click.echo(f"{symbol(card):>3} {found.worth[card]:+z9.4f}  {play}".rstrip())
    click.echo("\nWorth is what a card gets against the opponent's best mix.")
