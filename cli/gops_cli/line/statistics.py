"""The statistics as printed text."""

from gops.play import Saves
from gops_cli.text import standing, wording
from gops_cli.text.console import say, say_paragraph
from gops_cli.text.history import echo_statistics


def echo_standing(saves: Saves) -> None:
    statistics, rating = wording.in_order(saves.statistics()), saves.rating()
    echo_statistics(statistics)
    if statistics or rating:
        _echo(standing.RATING, standing.describe_rating(rating))
        _echo(standing.READABILITY, standing.describe_readability(saves.readability()))


def _echo(heading: str, paragraphs: list[str]) -> None:
    say(f"\n{heading}", bold=True)
    for paragraph in paragraphs:
        say_paragraph(paragraph)
