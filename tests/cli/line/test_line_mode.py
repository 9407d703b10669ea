import itertools

import pytest

import gops
from gops.play import TIPS
from gops_cli.commands.options import open_saves

EASY = ("play", "--difficulty", "easy", "--seed", 7)


def lines(*answers):
    return "".join(f"{answer}\n" for answer in answers)


def test_a_whole_match_ends_in_results_that_agree_with_the_record(cli, cli_json):
    result = cli("play", "--seed", 7, stdin=lines("easy", *range(1, 14), "n"))
    game = gops.Game.from_record(cli_json("export", 1))
    assert (result.returncode, result.stderr) == (0, "")
    assert game.over
    assert game.prizes == gops.Game(seed=7).prizes
    assert [played.bids[0] for played in game.rounds] == list(range(1, 14))
    assert "{}-{}.".format(*sorted(game.scores, reverse=True)) in result.stdout
    for words in ("prize", "pot", "stake", "Easy holds", "You hold", "taken", "Ties", "win rate"):
        assert words in result.stdout
    (entry,) = cli_json("stats", "--json")
    assert (entry["wins"], entry["losses"]) == (game.winner == 0, game.winner == 1)


@pytest.mark.parametrize("level", gops.bots.LEVELS)
@pytest.mark.parametrize(("players", "ties"), [(2, "carry"), (2, "first"), (3, "discard")])
def test_every_level_plays_every_kind_of_table(cli, level, players, ties):
    flags = ("--cards", 5, "--players", players, "--ties", ties, "--first-to-target")
    result = cli("play", "--difficulty", level, *flags, stdin=lines(*range(1, 6)))
    assert result.returncode == 0
    assert open_saves().match(1).game.over


@pytest.mark.parametrize(
    "wrong", ["K", "", "banana", "0", "14", "-1", "2 3", "9" * 5000, "\0", "é"]
)
def test_a_spent_or_nonsense_card_asks_again_and_changes_nothing(cli, gops_home, wrong):
    cli(*EASY, stdin="king\n")
    before = (gops_home / "gops.db").read_bytes()
    result = cli("play", "--continue", stdin=lines(wrong))
    assert result.stdout.count("Your bid:") == 2
    assert ("already spent" if wrong == "K" else "is not a card") in result.stdout
    assert (gops_home / "gops.db").read_bytes() == before


def test_cards_are_typed_in_any_usual_way(cli):
    cli(*EASY, stdin="\ufeffk\r\n q \nJack\nT\n9♥\n1")
    assert [played.bids[0] for played in open_saves().match(1).game.rounds] == [
        13,
        12,
        11,
        10,
        9,
        1,
    ]


def test_help_rules_and_quit_work_at_the_prompt(cli):
    result = cli(*EASY, "--ties", "discard", stdin=lines("help", "RULES", "quit", "5"))
    assert "this list" in result.stdout
    assert "nobody scores the prize" in result.stdout
    assert "gops play --continue" in result.stdout
    assert open_saves().unfinished()[0].game.rounds == ()


def test_review_during_a_match_says_when_it_works(cli):
    assert "after the match" in cli(*EASY, stdin="review\n").stdout


@pytest.mark.parametrize(("cards", "values"), [(5, "A is 1."), (12, "A is 1, J is 11, Q is 12.")])
def test_the_rules_name_only_cards_of_this_deck(cli, cards, values):
    out = cli(*EASY, "--cards", cards, stdin="rules\n").stdout
    assert f"in all: {values}" in " ".join(out.split())


def test_face_down_discards_show_only_your_own_hand(cli):
    result = cli(*EASY, "--face-down", stdin="3\n")
    assert "You bid 3, Easy bid" in result.stdout
    assert "holds" not in result.stdout
    assert "to come" not in result.stdout


def test_quitting_after_every_bid_changes_nothing(cli, cli_json):
    cli(*EASY, stdin=lines(*range(1, 14)))
    cli(*EASY)
    for card in range(1, 14):
        assert cli("play", "--continue", stdin=lines(card)).returncode == 0
    assert cli_json("export", 1) == cli_json("export", 2)


def test_a_seed_repeats_a_visit_with_a_new_deal_for_each_match(cli):
    for _ in range(2):
        cli(*EASY, stdin=lines(*range(1, 14), "y", *range(1, 14), "n"))
    first, second, third, fourth = (open_saves().match(number).game for number in range(1, 5))
    assert first.prizes != second.prizes
    assert (first.record(), second.record()) == (third.record(), fourth.record())


@pytest.mark.parametrize(
    ("flags", "answers", "statuses"),
    [
        ((), "", ["unfinished"]),
        ((), "5\n6\n", ["unfinished"]),
        ((), "\n", ["unfinished"]),
        ((), "new\n", ["abandoned", "unfinished"]),
        ((), "keep\n", ["unfinished", "unfinished"]),
        (("--new",), "", ["abandoned", "unfinished"]),
    ],
)
def test_starting_anew_never_silently_destroys_a_match(cli, flags, answers, statuses):
    cli(*EASY, stdin="1\n")
    result = cli(*EASY, *flags, stdin=answers)
    assert "nfinished match 1" in result.stdout
    assert [match.status for match in open_saves().history()] == statuses
    assert len(open_saves().match(1).game.rounds) == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--new", "--continue"), "not both"),
        (("--continue", "--difficulty", "normal"), "cannot change"),
        (("--continue", "--cards", 5), "cannot change"),
        (("--continue", "--seats", "North,South"), "cannot change"),
        (("--seats", "North"), "2 to 6"),
        (("--seats", "a,b,c,d,e,f,g"), "2 to 6"),
        (("--seats", "North,"), "printable"),
        (("--seats", "North,\x1b]0;x\x07"), "printable"),
        (("--seats", "easy,hard"), "gops match"),
        (("--seats", "North,South,easy", "--players", 2), "--players"),
        (("--seats", "North,South", "--difficulty", "easy"), "no seat"),
        (("--guided", "--cards", 3), "its own"),
        (("--table", "."), "--difficulty perfect"),
        (("--difficulty", "hardest"), "hardest"),
    ],
)
def test_bad_usage_gets_one_line(cli, flags, cause):
    cli(*EASY)
    result = cli("play", *flags)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert result.stderr.strip().isprintable()


def test_there_may_be_nothing_to_continue(cli):
    result = cli("play", "--continue")
    assert result.returncode == 1
    assert "no unfinished match" in result.stderr


def test_statistics_are_kept_apart_by_difficulty_and_rules(cli, cli_json):
    for level, cards in itertools.product(("normal", "easy"), (1, 2)):
        cli("play", "--difficulty", level, "--cards", cards, stdin=lines(*range(1, cards + 1)))
    entries = cli_json("stats", "--json")
    keys = [(entry["difficulty"], entry["rules"]["cards"]) for entry in entries]
    assert keys == [("easy", 1), ("easy", 2), ("normal", 1), ("normal", 2)]
    assert all(entry["wins"] + entry["losses"] + entry["draws"] == 1 for entry in entries)
    assert cli("stats").stdout.count("ties carry") == 4


def test_an_ascii_terminal_gets_only_ascii(run_gops):
    ascii_only = {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    answers = lines("help", "rules", "♥", *range(1, 14))
    result = run_gops(*EASY, stdin=answers, env=ascii_only)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.isascii()
    assert "\x1b" not in result.stdout
    assert "win rate" in result.stdout


def beat_mirror(rounds):
    """One above the prize wins every round but the king's."""
    return [prize % 13 + 1 for prize in gops.Game(seed=1).prizes[:rounds]]


MIRROR = ("play", "--seats", "You,mirror", "--seed", 1)


@pytest.mark.parametrize("typed", ["7.", "bid 7", "\uff17", "BID SEVEN"])
def test_a_bid_that_can_mean_only_one_card_is_read(cli, typed):
    assert "You bid 7," in cli(*EASY, stdin=lines(typed)).stdout


def test_the_winners_score_comes_first(cli):
    out = cli("play", "--seats", "mirror,You", "--seed", 1, stdin=lines(*beat_mirror(13))).stdout
    assert "You win, 78-13." in out


def test_a_clinched_match_can_be_finished_and_no_other(cli, cli_json):
    out = cli(*MIRROR, stdin=lines(*beat_mirror(7), "finish")).stdout
    assert "not decided yet" in out
    assert "no longer be caught" not in out
    out = cli("play", "--continue", stdin=lines(beat_mirror(8)[-1], "finish")).stdout
    assert "You can no longer be caught" in out
    assert [(m["status"], m["rounds"]) for m in cli_json("history", "--json")] == [("win", 13)]


def test_resigning_is_a_loss_and_the_rounds_played_can_be_reviewed(cli, cli_json):
    out = cli(*MIRROR, stdin=lines(*beat_mirror(2), "resign", "review", "y", "resign", "n")).stdout
    assert out.count("You resigned. Mirror wins.") == 3
    assert cli_json("stats", "--json")[0]["losses"] == 2
    assert "loss (resigned)" in cli("history").stdout
    assert "nothing to review" in cli("review", 2).stderr
    cli(*MIRROR, stdin=lines(*beat_mirror(13)))
    whole = cli_json("review", 3, "--json")["rounds"]
    assert cli_json("review", 1, "--json")["rounds"] == whole[:2]


def test_the_rounds_so_far_are_listed_unless_face_down(cli):
    out = cli(*MIRROR, stdin=lines(7, 1, "rounds")).stdout
    assert "  Prize        6   7\n  You bid      7*  A\n  Mirror bid   6   7*\n" in out
    out = cli(*MIRROR, "--new", "--face-down", stdin=lines(7, "rounds")).stdout
    assert "Spent cards lie face down." in out
    assert "7*" not in out


def test_the_last_card_is_still_read(cli):
    cli(*EASY, "--cards", 2, stdin="1\n")
    assert open_saves().match(1).status == "unfinished"


def test_the_guided_match_explains_each_round_gives_the_tips_and_saves_nothing(cli, gops_home):
    out = " ".join(cli("play", "--guided", stdin=lines(4, 1, 2, 5, 3)).stdout.split())
    for words in ("bid your 4", "The tie left a pot", "You win, 10-5.", *TIPS):
        assert words in out
    assert not gops_home.exists()


def test_crazy_remembers_earlier_visits_only_when_asked(cli):
    crazy = ("play", "--difficulty", "crazy", "--cards", 2)
    for flags in ((), (), ("--remember",), (), ("--forget",)):
        cli(*crazy, *flags, stdin="1\n2\n")
    assert [open_saves().match(n).follows for n in range(1, 6)] == [None, None, 2, 3, None]


def test_a_script_gets_the_same_defaults_whatever_was_played_last(cli):
    cli("play", "--difficulty", "hard", "--cards", 1, stdin="1\n")
    assert "against Normal: 13 cards" in cli("play", stdin="\n").stdout


def test_the_guide_does_not_give_a_pot_away(cli):
    out = " ".join(cli("play", "--guided", stdin=lines(3)).stdout.split())
    assert "for 8 points, too many to let go" in out


def test_line_mode_says_that_it_draws_lots(cli):
    assert "drawn by lot" in cli(*EASY, "--rules", "h2g2").stdout
    assert "drawn by lot" not in cli(*EASY, "--new").stdout


def test_a_rematch_keeps_the_continued_matchs_lots_which_a_flag_cannot_change(cli):
    cli("play", "--difficulty", "easy", "--ties", "first", "--cards", 1, "--lots")
    open_saves().change_setting("lots", False)
    assert "ties by lot: --continue cannot" in cli("play", "--continue", "--race").stderr
    cli("play", "--continue", stdin="1\nyes\n")
    assert open_saves().match(2).lots


def test_the_tables_keys_stand_for_their_words(cli):
    words, keys = (
        cli("play", "--new", "--difficulty", "easy", "--cards", 3, "--seed", 1, stdin=typed).stdout
        for typed in ("hint\nrounds\nfinish\n", "h\nr\nf\n")
    )
    assert "No round has been played" in keys
    assert words.split("Round 1")[1] == keys.split("Round 1")[1]
