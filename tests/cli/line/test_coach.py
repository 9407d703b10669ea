import json
from dataclasses import replace

import pytest

import gops
from gops.play import Person, Visit
from gops_cli.commands.options import open_saves
from gops_cli.text import chart, coaching, wording
from sample_games import random_game

PLAY = ("play", "--plain", "--difficulty", "easy", "--seed", 1, "--cards", 4)


def finish(count=1, hinted=False, **rules):
    """Matches in which the person always bids their highest card."""
    rules = gops.Rules(**{"cards": 6} | rules)
    visit = Visit([Person(), *["normal"] * (rules.players - 1)], rules, seed=5, saves=open_saves())
    for _ in range(count):
        visit.deal()
        if hinted:
            visit.hint(0)
        while not (seen := visit.seen_by(0))["over"]:
            visit.bid(0, max(seen["hand"]))


def test_a_hint_in_line_mode_spends_nothing_and_marks_the_match(cli, cli_json):
    cli(*PLAY, stdin="1\n2\n3\n4\nn\n")
    out = cli(*PLAY, "--face-down", stdin="hint\n").stdout
    saved = open_saves().unfinished()[0]
    assert not saved.game.rounds
    assert "for 50% to win (a draw counts half)" in out
    for card, share in gops.coach.hint(saved.game.view(0)).mix.items():
        assert f"  {'A234'[card - 1]}  {share:.0%}\n" in out
    cli("play", "--continue", stdin="1\n2\n3\n4\nn\n")
    assert [match["hinted"] for match in cli_json("history", "--json")] == [False, True]
    assert "Match 2 (hinted)" in cli("review").stdout


def test_three_players_get_no_hint_and_a_replay_with_the_reason(cli, cli_json):
    out = cli(*PLAY, "--players", 3, stdin="hint\n1\n2\n3\n4\nreview\nn\n").stdout
    assert "No hints at this table" in out
    note = coaching.explain_no_values(gops.Rules(players=3))
    assert note in " ".join(out.split())
    assert "%" not in out.partition("Round by round")[2]
    review = cli_json("review", "--json")
    assert (review["hinted"], review["note"], review["worst"]) == (False, note, [])
    assert [entry["bids"][0] for entry in review["rounds"]] == [1, 2, 3, 4]
    assert "chance" not in review["rounds"][0]


def test_a_match_is_found_by_id_by_file_or_as_the_latest_finished(cli, cli_json, tmp_path):
    finish(2)
    cli(*PLAY, stdin="1\n")
    latest = cli_json("review", "--json")
    assert latest["id"] == 2
    assert cli_json("review", 2, "--json") == latest != cli_json("review", 1, "--json")
    record = tmp_path / "my game.json"
    record.write_text(cli("export", 2).stdout)
    assert cli_json("review", record, "--json") == latest | {"id": None, "names": ["You", "Rival"]}

    record.write_text(json.dumps(random_game(gops.Rules(3), 1).record()))
    cli("import", record)
    assert cli_json("review", "--json")["id"] == 4


def test_the_text_names_the_worst_bids_with_better_ones(cli, cli_json):
    finish(ties="first")
    review, out = cli_json("review", "--json"), cli("review", "--step").stdout
    assert review["worst"]
    for number in review["worst"]:
        entry = review["rounds"][number - 1]
        best = next(iter(entry["mix"])).replace("1", "A")
        cost = f"it cost {entry['cost']:.0%}. Better: {best}"
        assert f"Round {number}: Your {entry['bids'][0]} was a mistake: {cost}" in out


def test_habits_come_from_unaided_two_player_matches_only(cli, cli_json):
    finish(2)
    finish(2, hinted=True)
    finish(2, players=3)
    assert "Matches that count so far: 2." in " ".join(cli("review").stdout.split())
    finish(20)
    assert "You bid your highest card." in cli("review", 1).stdout
    assert cli_json("review", "--json")["habits"]
    assert [match.id for match in open_saves().unaided(21)] == [2, *range(7, 27)]


def test_the_report_fits_80_columns_in_unicode_and_ascii(run_gops):
    finish(cards=13, ties="first")
    for encoding, block in (("utf-8", "┄"), ("ascii", "....")):
        out = run_gops("review", env={"PYTHONIOENCODING": encoding}).stdout
        assert block in out
        assert "???" not in out
        assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ((), 1, "no finished match"),
        ((1,), 1, "not finished"),
        ((2,), 1, "no match 2"),
        (("9" * 30,), 1, "cannot read"),
        (("missing.json",), 1, "cannot read missing.json"),
        (("--step", "--json"), 2, "not both"),
    ],
)
def test_what_cannot_be_reviewed_gets_one_line(cli, arguments, code, cause):
    cli(*PLAY, stdin="1\n")
    result = cli("review", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert cause in result.stderr


def test_only_a_certainty_looks_like_one():
    chances = (0, 0.001, 0.5, 0.999, 1)
    assert [coaching.percent(c) for c in chances] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [chart.bar(c, 3) for c in chances] == ["   ", "  ▁", " ▄█", "▇██", "███"]


def test_a_costly_bid_comes_with_its_position_and_a_reason(cli, cli_json):
    finish()
    review, out = cli_json("review", "--json"), " ".join(cli("review").stdout.split())
    entry = review["rounds"][review["worst"][0] - 1]
    hands = (wording.card_list(entry[key]) for key in ("hand", "their_hand", "later"))
    assert "Your hand: {} Their hand: {} To come: {} ".format(*hands) + entry["reason"] in out
    assert entry["reason"]


def test_losses_to_crazy_by_one_habit_are_put_down_to_being_read(cli, cli_json):
    visit = Visit([Person(), "crazy"], seed=2, saves=open_saves())
    for _ in range(6):
        visit.deal()
        while not (seen := visit.seen_by(0))["over"]:
            visit.bid(0, seen["prize"] % 13 + 1)
    out = cli("review").stdout
    assert "You were read. You bid one above the prize's value." in " ".join(out.split())
    assert max(map(len, out.splitlines())) <= 80
    assert "one above" in cli_json("review", "--json")["habit_read"]["description"]


def test_the_habits_do_not_say_that_a_hinted_match_was_not_finished(cli):
    finish(hinted=True)
    out = " ".join(cli("review").stdout.split())
    assert "finished 0" not in out
    assert "without hints, to tell a habit from chance. Matches that count so far: 0." in out


def test_the_rating_is_shown_after_a_match_and_in_the_statistics(cli, cli_json):
    finish(4)
    assert "rating" not in cli_json("stats", "--json")[0]
    out = cli("play", "--difficulty", "hard", stdin="1\nresign\ny\n1\nquit\n").stdout
    assert "Your rating: " in out
    assert "a loss in your rating" in cli("play", "--difficulty", "hard", "--new").stdout
    rating = open_saves().rating()
    entry = {"elo": rating.elo, "interval": [*rating.interval], "matches": 2}
    assert [each["rating"] for each in cli_json("stats", "--json")] == [entry, entry]
    out = cli("stats").stdout
    assert f"{rating.elo}, very likely between" in out and "Try Easy next." in out
    assert "How readable you are" in out


def test_playing_on_from_a_round_counts_nowhere(cli, cli_json):
    typed = "1\n2\n3\n4\nreview\nfrom 5\nfrom 3\n4\n3\ny\n"
    match, practice = cli(*PLAY, stdin=typed).stdout.split("Round 3 again")
    assert "from 1 ... from 4" in match
    position = match[match.index("Round 3 of 4") :].partition("Your bid:")[0]
    assert f"{position}Your bid: \nYou bid 4," in practice
    assert "Match 2 against Easy" in practice
    assert [played.bids[0] for played in open_saves().match(1).game.rounds] == [1, 2, 3, 4]
    assert [entry["rounds"] for entry in cli_json("history", "--json")] == [4, 0]


def test_the_default_review_is_of_the_match_just_resigned(cli, cli_json):
    cli(*PLAY, stdin="1\n2\n3\n4\ny\n1\nresign\ny\n")
    assert cli_json("review", "--json")["id"] == 2
    cli("play", "--continue", stdin="1\n2\n3\n4\n")
    assert cli_json("review", "--json")["id"] == 3


@pytest.mark.parametrize(("exact", "words"), [(True, "beats every card"), (False, "about 0%")])
def test_only_an_exact_hint_calls_the_match_lost(exact, words):
    hint = replace(gops.coach.hint(gops.Game(gops.Rules(2)).view(0)), chance=0, exact=exact)
    assert words in coaching.describe_hint(hint)
