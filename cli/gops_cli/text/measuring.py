"""Adjusted scores and best responses as text."""

from collections.abc import Iterable

import click

from gops.arena import Adjusted, ExploitResult, MatchResult, Sampling, TournamentResult, Weakness
from gops.cards import symbol
from gops_cli.text.arena import describe_run, elos, score_row, signed
from gops_cli.text.columns import echo_columns
from gops_cli.text.console import printable
from gops_cli.text.models import echo_usage
from gops_cli.text.wording import card_list, describe_rules, plural

SMALLEST_SHARE = 0.005  # Less than this prints as 0%.

_ASKED = {
    "policy": "the policy of a copy of the bot",
    "bids": "many bids by a copy of the bot",
    "one bid": "one bid by a copy of the bot, as asking more foretold its bids less well",
}


def echo_adjusted_match(result: MatchResult) -> None:
    if (adjusted := result.adjusted) is None:
        return
    click.echo(f"\nWithout the luck of {_luck(result.bots, adjusted)}:\n")
    echo_columns(
        ["", result.bots[0], "95% interval"],
        [
            score_row(adjusted.score, adjusted.interval),
            ("Elo", signed(adjusted.elo), elos(adjusted.elo_interval)),
        ],
    )
    worth = float(f"{result.games * adjusted.gain:.2g}")
    click.echo(
        f"\nGain: {adjusted.gain:,.1f} times. This is as precise as {worth:,.0f} plain games."
    )
    if result.sprt:
        click.echo("The SPRT rests on this score.")
    _echo_contradictions(zip(result.bots, adjusted.contradictions, strict=True))


def echo_adjusted_tournament(result: TournamentResult) -> None:
    adjusted = [(pairing.bot, pairing.adjusted) for pairing in result.pairings if pairing.adjusted]
    if not adjusted:
        return
    gains = [f"{pick(found.gain for _, found in adjusted):,.1f}" for pick in (min, max)]
    click.echo(
        "\nThe ratings and scores are without the luck; won, drawn and lost are as played.\n"
        f"Gain: each pairing is as precise as {' to '.join(dict.fromkeys(gains))} times as many "
        "plain games."
    )
    _echo_contradictions({bot: found.contradictions[0] for bot, found in adjusted}.items())


def echo_exploit(result: ExploitResult, interrupted: bool = False) -> None:
    if result.sampling:
        _echo_lower_bound(result, result.sampling, interrupted)
    else:
        rules = describe_rules(result.rules)
        click.echo(f"The best response to {printable(result.bot)} ({rules})")
        click.echo(f"gets {_value(result, result.value, 6)}. Against perfect play it gets 0.")
    if result.worst:
        click.echo("\nWhere it loses most:" if result.exact else "\nWhere it lost most:")
    for rank, weakness in enumerate(result.worst, 1):
        click.echo(f"\n{rank}. {_describe(weakness, result.exact)}")


def _echo_lower_bound(result: ExploitResult, sampling: Sampling, interrupted: bool) -> None:
    assert result.interval
    low, high = result.interval
    click.echo(f"A lower bound on the best response to {printable(result.bot)}")
    click.echo(describe_run(sampling.games, result.rules, sampling.seed, interrupted))
    click.echo(
        f"\nReplying to {_ASKED[sampling.asked]}\ngot {_value(result, result.value, 3)}; "
        f"95% interval {signed(low, 3)} to {signed(high, 3)}.\n"
    )
    if low > 0:
        click.echo(f"So a best response gets at least {signed(low, 3)}, and may get more.")
        click.echo("Against perfect play it gets 0.")
    else:
        click.echo("That proves no weakness, as it may be 0. More games or better replies might.")
    if sampling.samples < sampling.games:
        visits = plural(sampling.samples, "visit")
        click.echo(f"\nA bot may learn during a visit, so the interval rests on {visits}.")
    if sampling.unanswered:
        click.echo(
            f"\nThe copy failed, and gave no answer in {sampling.unanswered:.1%} of positions, "
            "which weakens the bound."
        )
    if sampling.forfeits:
        click.echo(f"\nThe bot forfeited {plural(sampling.forfeits, 'game')}.")
    _echo_contradictions([(result.bot, sampling.contradiction)])
    echo_usage([sampling.usage])


def _luck(bots: tuple[str, ...], adjusted: Adjusted) -> str:
    known = [printable(bot) for bot, mixes in zip(bots, adjusted.mixes, strict=True) if mixes]
    if len(known) == len(bots):
        return "the deal and of both bots' draws"
    if known:
        return f"the deal and of {known[0]}'s draws"
    return "the deal (the bots' draws need a true policy)"


def _echo_contradictions(found: Iterable[tuple[str, str | None]]) -> None:
    for bot, how in found:
        if how:
            click.echo(
                f"\n{printable(bot)} does not bid by its policy, so the luck of its draws was "
                f"left in:\n  {printable(how)}"
            )


def _value(result: ExploitResult, value: float, places: int) -> str:
    if result.objective == "win":
        return f"{signed(value, places)} P(win) - P(loss): a match score of {(1 + value) / 2:.1%}"
    return f"{signed(value, places)} points of margin a game"


def _describe(weakness: Weakness, exact: bool) -> str:
    pot = f", pot {weakness.pot}" if weakness.pot else ""
    loss = f"{weakness.loss:.3f}" if exact else f"about {weakness.loss:.2f}"
    return (
        f"Prize {symbol(weakness.prize)}{pot}, lead {weakness.lead}, "
        f"holding {card_list(weakness.mine)} against {card_list(weakness.theirs)}, "
        f"with {card_list(weakness.later)} to come\n"
        f"   {'comes' if exact else 'came'} up in {weakness.chance:.1%} of games, "
        f"and gives away {loss} to a bid of {symbol(weakness.reply)}\n"
        f"   it bids  {_mix(weakness.mix)}\n"
        f"   better   {_mix(weakness.better)}"
    )


def _mix(mix: dict[int, float]) -> str:
    shares = sorted((card, share) for card, share in mix.items() if share >= SMALLEST_SHARE)
    return "  ".join(f"{symbol(card)}: {share:.0%}" for card, share in shares)
