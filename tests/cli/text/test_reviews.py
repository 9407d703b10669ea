"""What a review says, over many matches."""

import re
from dataclasses import replace

import pytest

import gops
from gops import coach
from gops.play import Match, Person
from gops.play.reviews import MatchReview, review_match
from gops_cli.commands.options import open_saves
from gops_cli.text import coaching
from gops_cli.text.summary import summarise
from sample_games import random_game


@pytest.fixture(scope="module")
def reviews():
    games = [random_game(gops.Rules(6), seed) for seed in range(80)]
    matches = [Match(game, (Person(), "easy"), "finished") for game in games]
    return [MatchReview("Match 1", match, 0, coach.review(match.game), [], 0) for match in matches]


def test_the_summary_gives_the_result_in_one_sentence_and_a_round_that_was_played(reviews):
    for reviewed in reviews:
        cause, advice, number = summarise(reviewed)
        result = {0: "You won", 1: "You lost", None: "You drew"}[reviewed.game.winner]
        assert cause.startswith(result) and cause.count(".") == 1
        assert (f"Play round {number} again" in advice) == (number is not None)
        if "costly bids" in cause:
            assert f"in round {reviewed.review.worst[0].number}," in cause


def test_no_verdict_contradicts_what_is_on_show(reviews):
    slips = 0
    for reviewed in reviews:
        for entry, played in zip(reviewed.review.rounds, reviewed.game.rounds, strict=True):
            verdict = coaching.describe_bid(entry, reviewed)
            assert "was sound" not in verdict or played.bids[0] in entry.mix
            assert ("caught them out" in verdict) == (entry.faced == 0 < entry.chance)
            slips += "caught them out" in verdict
    assert slips


def test_a_bot_in_an_imported_game_goes_by_its_name(reviews):
    for each in reviews[:10]:
        match = Match(each.game, (Person("hard"), Person("easy", None)), "imported")
        reviewed = review_match(match, open_saves())
        texts = [*summarise(reviewed)[:2], *coaching.describe_worst(reviewed)]
        texts += coaching.describe_parts(reviewed.review.rounds, reviewed)
        for entry in reviewed.review.rounds:
            texts += [coaching.describe_bid(entry, reviewed), entry.reason]
            texts += coaching.describe_position(entry, reviewed)
        assert not re.findall(r"(?i)\byour?\b", " ".join(texts))


@pytest.mark.parametrize(
    ("name", "reads"),
    [("crazy", True), ("ana.py", True), ("crazy:exploit=0", False), ("normal", False)],
)
def test_only_a_bot_that_can_read_is_suspected_of_it(reviews, monkeypatch, name, reads):
    given = {}
    monkeypatch.setattr(coach, "review", lambda *_, **options: given.update(options))
    match = replace(reviews[0].match, seats=(Person("a"), Person(name, None)), status="imported")
    review_match(match, open_saves())
    assert (given["earlier"] is not None) == reads
