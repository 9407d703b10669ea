"""A review as printed text."""

from itertools import zip_longest

import click

from gops import coach
from gops.cards import symbol
from gops.play.reviews import MatchReview
from gops.play.seen import seen_round
from gops_cli.text import chart, coaching, wording
from gops_cli.text.columns import aligned
from gops_cli.text.console import say, say_paragraph, styled
from gops_cli.text.summary import summarise

_COLUMN = 5


def echo_review(reviewed: MatchReview, unicode: bool) -> None:
    game = reviewed.game
    result = wording.describe_match_result(reviewed.match)
    say(f"{reviewed.title}: {wording.describe_rules(game.rules)}. {result}.", bold=True)
    if side := coaching.describe_side(reviewed):
        say_paragraph(side)
    if reviewed.review:
        summary = summarise(reviewed)
        click.echo()
        say_paragraph(summary.cause)
        say_paragraph(f"Try next: {summary.advice}")
    if reading := coaching.describe_reading(reviewed):
        click.echo()
        say_paragraph(reading)
    if reviewed.review:
        _heading(
            f"{coaching.whose(reviewed)} chance of winning after each round (a draw counts half)"
        )
        _echo_chart(reviewed.review, unicode)
    _heading("Round by round")
    _echo_rounds(reviewed)
    click.echo()
    if reviewed.review:
        say_paragraph(f"{coaching.explain_parts(reviewed)} ! marks a mistake, ? a doubtful bid.")
        _heading(f"{coaching.whose(reviewed)} worst bids")
        _echo_worst(reviewed, reviewed.review)
    else:
        say(wording.explain_marks(game.rules.ties))
        say_paragraph(coaching.explain_no_values(game.rules))
    if reviewed.studied is not None:
        _echo_habits(reviewed)


def _echo_worst(reviewed: MatchReview, review: coach.Review) -> None:
    for line, entry in zip_longest(coaching.describe_worst(reviewed), review.worst):
        say_paragraph(line)
        if entry:
            for fact in coaching.describe_position(entry, reviewed):
                say_paragraph(fact, "    ")
            if entry.reason:
                say_paragraph(entry.reason, "  ")


def _echo_habits(reviewed: MatchReview) -> None:
    _heading("Habits that a bot could exploit")
    say_paragraph(coaching.introduce_habits(reviewed))
    for habit in reviewed.habits:
        say_paragraph(habit.description, "- ")
        say_paragraph(coaching.describe_evidence(habit), "  ")
        say_paragraph(habit.counter, "  ")


def _echo_chart(review: coach.Review, unicode: bool) -> None:
    blocks, even = (chart.BLOCKS, "┄") if unicode else (chart.ASCII_BLOCKS, ".")
    bars = [chart.bar(entry.chance, chart.PRINTED_HEIGHT, blocks) for entry in review.rounds]
    for row, label in enumerate(chart.scale(chart.PRINTED_HEIGHT)):
        line, paper = f"{label:>6}", even if row == chart.PRINTED_HEIGHT // 2 else " "
        for entry, bar in zip(review.rounds, bars, strict=True):
            colour = "green" if entry.chance >= 0.5 else "red"
            line += paper * 2 + (paper * 3 if bar[row] == " " else styled(bar[row] * 3, colour))
        click.echo(line.rstrip())
    numbers = (coaching.MARKS[entry.verdict] + str(entry.number) for entry in review.rounds)
    click.echo(" round" + "".join(number.rjust(_COLUMN) for number in numbers))


def _echo_rounds(reviewed: MatchReview) -> None:
    game, review = reviewed.game, reviewed.review
    rows = [
        ["", "", *reviewed.names, ""],
        ["round", "stake", *["bid"] * len(reviewed.names), "score"],
    ]
    scores = [position.scores for position in game.positions()[1:]]
    for index, played in enumerate(game.rounds):
        seen, seats = seen_round(played, game.rules), range(game.rules.players)
        marked = [wording.marked_bid(seen, seat, game.rules.ties) for seat in seats]
        bids = map(symbol, played.bids) if review else marked
        rows.append([str(index + 1), str(played.stake), *bids, wording.score_line(scores[index])])
    if review:
        totals = coaching.describe_parts(review.rounds, reviewed)
        first_words, second_words = zip(*map(str.split, totals), strict=True)
        rows[0] += [*first_words, "", ""]
        rows[1] += [*second_words, "chance", ""]
        for row, entry in zip(rows[2:], review.rounds, strict=True):
            row += coaching.describe_parts([entry], reviewed).values()
            row.append(coaching.marked(entry.chance, entry.exact))
            row.append(coaching.MARKS[entry.verdict])
        rows.append(["total", "", "", "", "", *totals.values(), "", ""])
    for row, line in zip(rows, aligned(rows, right=range(len(rows[0]))), strict=True):
        say(line, fg="yellow" if review and row[-1] else None)


def _heading(text: str) -> None:
    say(f"\n{text}", bold=True)
