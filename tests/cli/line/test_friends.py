"""Several people at one keyboard, and bots of different levels."""

import os
import signal

import pytest

import gops
from gops_cli.commands.options import open_saves

PAIR = ("play", "--seats", "North,South", "--cards", 3, "--seed", 1)


def bids(match_id=1):
    return [played.bids for played in open_saves().match(match_id).game.rounds]


def test_two_people_bid_in_turn_and_each_pair_keeps_its_results(cli, cli_json):
    out = cli(*PAIR, stdin="1\n2\n2\n3\n3\n1\nreview\nn\n").stdout
    assert bids() == [(1, 2), (2, 3), (3, 1)]
    for words in ("North, your bid:", "South, your bid:", "North against South", "South's side"):
        assert words in out
    cli("play", "--seats", "South, North", "--cards", 3, "--seed", 1, stdin="2\n1\n3\n2\n1\n3\n")
    cli("play", "--seats", "North,West", "--cards", 1, stdin="1\n1\n")
    results = {
        (entry["player"], *entry["opponents"]): (entry["wins"], entry["losses"], entry["draws"])
        for entry in cli_json("stats", "--json")
    }
    north, south = (open_saves().match(1).results.index(result) for result in ("win", "loss"))
    names = ("North", "South")
    assert results == {
        (names[north], names[south]): (2, 0, 0),
        (names[south], names[north]): (0, 2, 0),
        ("North", "West"): (0, 0, 1),
        ("West", "North"): (0, 0, 1),
    }
    assert "North v South" in cli("stats").stdout


@pytest.mark.parametrize("flags", [(), ("--face-down",), ("--seats", "North,hard,South")])
def test_what_is_printed_before_the_reveal_is_the_same_whatever_was_typed(
    cli, monkeypatch, tmp_path, flags
):
    outputs = set()
    for slip, card in (("13", "1"), ("3x", "3")):
        monkeypatch.setenv("GOPS_HOME", str(tmp_path / card))
        first = cli(*PAIR, *flags, stdin=f"{slip}\n{card}\nrounds\n").stdout
        outputs.add(first + cli("play", "--continue").stdout + cli("history", "--json").stderr)
    (output,) = outputs
    assert output.count("South, your bid:") == 3


def test_with_hidden_bids_nothing_printed_tells_a_friends_cards(cli, monkeypatch, tmp_path):
    outputs = set()
    for north, south in ("13", "23"):
        monkeypatch.setenv("GOPS_HOME", str(tmp_path / north))
        typed = f"{north}\n{south}\nrounds\nhand\n{north}\nhint\n"
        outputs.add(cli(*PAIR, "--rules", "hidden", stdin=typed).stdout)
    (output,) = outputs
    assert "South takes 3 points." in output and "South bid   ?*" in output
    assert "South bid   3*  A   2" in cli("play", "--continue", stdin="1\n1\n3\n2\n").stdout


def test_bots_take_the_free_seats_and_cancelled_bids_are_named(cli):
    flags = ("--seats", "You,Ann,Bo,Cy,Di", "--players", 6, "--difficulty", "easy", "--seed", 1)
    typed = "K\nK\nQ\nQ\nJ\nrounds\n"
    out = cli("play", *flags, "--ties", "cancel", "--prizes", "ascending", stdin=typed).stdout
    assert open_saves().match(1).seats[5] == "easy"
    assert "Di takes 1 point, as the Ks and Qs cancel." in out
    assert "Cy bid     Qx" in out and "Di bid     J*" in out


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_hidden_hand_is_shown_on_request_and_rubbed_out():
    from terminal import Terminal

    with Terminal(*PAIR, "--plain", "--hidden-bids") as terminal:
        terminal.wait_for("North, your bid:")
        terminal.send("hand\n")
        terminal.wait_for("A 2 3", "Press Enter to hide")
        terminal.send("\n1\n")
        terminal.wait_for("South, your bid:")
        assert "A 2 3" not in terminal.text and "Press Enter" not in terminal.text


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("ending", ["quit", "SIGTERM"])
def test_a_terminal_echoes_no_bid_and_gets_its_echo_back(ending):
    from terminal import Terminal

    with Terminal("play", "--plain", "--seats", "North,South") as terminal:
        terminal.wait_for("North, your bid:")
        terminal.send("queen\nseven\njack\n")
        terminal.wait_for("North bid Q, South bid 7", "Round 2")
        terminal.send("quit\n") if ending == "quit" else terminal.child.kill(signal.SIGTERM)
        assert terminal.wait_for_exit() == (0 if ending == "quit" else 130)
        assert terminal.child.getecho()
        assert not any(word in terminal.output for word in (b"queen", b"seven", b"jack"))


def test_friends_get_no_hint(cli):
    assert "No hints against another person" in cli(*PAIR, stdin="hint\n").stdout
    assert not open_saves().match(1).hinted


def test_a_pair_never_abandons_someone_elses_match(cli):
    cli("play", "--difficulty", "easy", stdin="1\n")
    assert "nfinished" not in cli(*PAIR, "--new", stdin="1\n").stdout
    assert "match 1 against Easy" in cli("play", "--continue", "--difficulty", "easy").stdout
    assert "South, your bid:" in cli("play", "--continue").stdout


@pytest.mark.parametrize(
    ("seats", "score"),
    [
        ("You,EASY,Hard", "You 0, Easy 0, Hard 0"),
        ("You,normal,NORMAL", "You: 0, Normal 1: 0, Normal 2: 0"),
        ("Mirror,José", "Mirror 0, José 0"),
    ],
)
def test_every_seat_has_a_readable_name_and_bots_take_any_letter_case(cli, seats, score):
    assert score in cli("play", "--seats", seats).stdout


def test_the_history_puts_your_score_first_from_any_seat(cli, cli_json):
    one_above = "".join(f"{prize % 4 + 1}\n" for prize in gops.Game(gops.Rules(4), seed=1).prizes)
    cli("play", "--seats", "mirror,You", "--cards", 4, "--seed", 1, stdin=one_above)
    theirs, yours = open_saves().match(1).game.scores
    (entry,) = cli_json("history", "--json")
    assert (yours, theirs) == (6, 4)
    assert (entry["scores"], entry["names"]) == ([yours, theirs], ["You", "Mirror"])
    assert cli_json("review", "--json")["seat"] == 1


def test_two_play_on_after_the_third_resigns_and_a_tie_goes_by_lot(cli):
    trio = ("play", "--seats", "North,South,West", "--cards", 2, "--ties", "first")
    out = cli(*trio, stdin="resign\n2\n2\n1\n1\nn\n").stdout
    assert out.count("North, your bid:") == 1 and "North resigned. The others play on" in out
    assert ", by lot." in out and ", laid first." not in out
    assert [played[1:] for played in bids()] == [(2, 2), (1, 1)]
