import json
import runpy
from dataclasses import replace
from pathlib import Path

import pytest

import gops
from gops.play import TIPS, Person, Saves, Visit, guidance
from gops.play.opponents import Opponents
from sample_games import random_game, whole_family, with_other_future
from sample_visits import NORTH, RULES, SOUTH, dealt, people, play_out, play_round, resumed


class Learner:
    """Bids by all that it has been taught, so that a lost or repeated game shows."""

    def __init__(self):
        self.taught, self.asked = [], 0

    def bid(self, view, rng):
        self.asked += 1
        return view.hand[(len(self.taught) + rng.randrange(2)) % len(view.hand)]

    def finish(self, view):
        self.taught.append(view)


@pytest.fixture
def learners(monkeypatch):
    """Every bot that is made by name, as a Learner."""
    made = []
    monkeypatch.setattr(gops.runners, "create_bot", lambda name: made.append(Learner()) or made[-1])
    return made


def test_a_round_waits_for_every_person():
    visit = dealt([NORTH, SOUTH, "hard"], seed=7)
    assert visit.bid(1, 5) is None
    assert visit.seen_by(0)["laid"] == [False, True, True]
    assert (visit.seen_by(0)["bid"], visit.seen_by(1)["bid"]) == (None, 5)
    assert visit.bid(0, 3).bids[:2] == (3, 5)
    assert visit.seen_by(0)["round"] == 2


def test_a_laid_card_can_be_repeated_but_not_changed():
    visit = dealt([NORTH, SOUTH])
    assert visit.bid(0, 2) is visit.bid(0, 2) is None
    with pytest.raises(gops.IllegalBidError, match="North has already laid"):
        visit.bid(0, 3)
    visit.bid(1, 1)
    with pytest.raises(gops.IllegalBidError, match="already spent the 2"):
        visit.bid(0, 2)


def test_nobody_bids_for_a_bot():
    with pytest.raises(gops.ArgumentError, match="seat 0 holds a bot"):
        dealt(["easy", NORTH]).bid(0, 1)


def test_a_bot_has_chosen_before_any_person_and_is_asked_once_a_round():
    bot = Learner()
    visit = dealt([NORTH, bot])
    assert bot.asked == 1
    play_out(visit)
    assert bot.asked == RULES.cards


def test_a_bot_that_bids_a_card_it_lacks_is_named_and_changes_nothing():
    class Stuck:
        def bid(self, view, rng):
            return 1

    visit = dealt([NORTH, Stuck()])
    before = visit.seen_by(0)
    with pytest.raises(gops.BotError, match="seat 1 bid 1"):
        visit.bid(0, 2)
    assert visit.seen_by(0) == before


@whole_family
@pytest.mark.parametrize("open_discards", [True, False])
def test_what_a_seat_sees_is_free_of_pending_cards_and_of_the_deal(rules, open_discards):
    rules = replace(rules, open_discards=open_discards)
    seats, game = people(rules), random_game(rules, 3, rounds=1)
    seen = []
    for same_past, choose in (
        (game, min),
        (game if rules.fixed_prizes else with_other_future(game), max),
    ):
        visit = Visit.play_on(seats, same_past, 2)
        visit.bid(0, choose(visit.seen_by(0)["hand"]))
        seen.append(json.dumps(visit.seen_by(1)))
    assert seen[0] == seen[1]


def test_a_bots_chosen_card_is_not_seen():
    class Fixed:
        def __init__(self, card):
            self.card = card

        def bid(self, view, rng):
            return self.card

    low, high = (dealt([NORTH, Fixed(card)], seed=1).seen_by(0) for card in (1, 6))
    assert low == high


def test_face_down_discards_show_only_the_last_reveal_until_the_end():
    visit = dealt([NORTH, SOUTH], gops.Rules(cards=4, open_discards=False))
    visit.bid(0, 4), visit.bid(1, 1)
    seen = visit.seen_by(0)
    assert (seen["hands"], seen["later"], seen["rounds"]) == (None, None, [])
    assert (seen["last"]["bids"], seen["piles"]) == ([4, 1], [[0], []])
    visit.bid(0, 1)
    assert visit.seen_by(0)["last"] is None
    assert len(play_out(visit)["rounds"]) == 4


@pytest.mark.parametrize(
    ("ties", "piles", "carried"), [("carry", [[2, 4, 1], []], [5]), ("discard", [[1], []], [])]
)
def test_carried_prizes_go_to_the_pile_that_takes_them(ties, piles, carried):
    game = gops.Game(gops.Rules(cards=5, ties=ties), prizes=[2, 4, 1, 5, 3])
    for bids in ((1, 1), (2, 2), (5, 3), (4, 4)):
        game.play(*bids)
    seen = Visit.play_on([NORTH, SOUTH], game, 5).seen_by(0)
    assert (seen["piles"], seen["carried"]) == (piles, carried)


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ([Person(), "normal", "NORMAL"], ["You", "Normal 1", "Normal 2"]),
        ([Person("hard"), "hard"], ["hard 1", "Hard 2"]),
        ([Person(), "easy", "hard"], ["You", "Easy", "Hard"]),
    ],
)
def test_each_seat_has_a_name_of_its_own(seats, names):
    assert dealt(seats).seen_by(0)["names"] == names


@pytest.mark.parametrize("name", ["", " ", "a" * 25, "a\x1b]0;x\x07", "\u202eevil", "\u200d", 7])
def test_a_name_must_be_short_and_printable(name):
    with pytest.raises(gops.ArgumentError, match="printable"):
        Person(name)


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \uffa0", "\u200f", "\ufe0f", "\u0301"])
def test_a_name_must_show_as_something(name):
    with pytest.raises(gops.ArgumentError, match="nothing"):
        Person(name)


def test_a_name_may_be_what_a_phone_types():
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    family = "\u200d".join("👨👩👧👦")
    for name in (
        "\U0001fa77",
        "🇧🇷" * 24,
        scotland * 4,
        family * 24,
        "👍🏽❤\ufe0f",
        "\u200fשרה\u200e",
    ):
        assert Person(name).name == name
    assert Person("\u2068Ana\u2069\u200b").name == "Ana"


def test_each_bot_learns_its_own_view_of_each_match_once(learners, saves):
    visit = Visit([Person(), "easy", "easy"], gops.Rules(cards=3, players=3), saves=saves)
    for _ in range(3):
        visit.deal()
        play_out(visit)
    games = [saves.match(number).game for number in (1, 2, 3)]
    assert [bot.taught for bot in learners] == [[g.view(seat) for g in games] for seat in (1, 2)]


@pytest.mark.parametrize("remember", [False, True])
def test_a_new_visit_remembers_only_when_asked(learners, saves, remember):
    for _ in range(3):
        visit = Visit([Person(), "crazy"], RULES, saves=saves)
        visit.deal(remember=remember)
        taught = len(learners[-1].taught)
        play_out(visit)
    assert taught == 2 * remember


@pytest.mark.parametrize(("rival", "exact"), [(Person(), 8), ("easy", 6)])
def test_crazy_solves_more_of_the_match_against_a_person(rival, exact):
    assert Opponents((rival, "crazy"), None, {}, None).bots[1].exact == exact


@pytest.mark.parametrize("level", gops.bots.LEVELS)
def test_a_visit_broken_at_every_bid_equals_an_unbroken_one(level, tmp_path):
    def play_visit(interrupt):
        saves = Saves(tmp_path / f"{interrupt}.db")
        visit, ends = Visit([Person(), level], RULES, seed=3, saves=saves), []
        for _ in range(3):
            visit.deal()
            while not visit.seen_by(0)["over"]:
                visit = resumed(saves, seed=3) if interrupt else visit
                play_round(visit)
            ends.append(visit.seen_by(0))
        return ends

    assert play_visit(interrupt=True) == play_visit(interrupt=False)


def test_a_rematch_keeps_count_until_the_seats_change():
    visit, wins = Visit([NORTH, "random"], RULES, seed=1), [0, 0]
    for _ in range(5):
        visit.deal()
        seen = play_out(visit)
        wins = [n + (result == "win") for n, result in zip(wins, seen["results"], strict=True)]
    assert (seen["match"], seen["wins"]) == (5, wins)
    visit.deal([NORTH, "easy"])
    assert visit.seen_by(0)["wins"] == [0, 0]


def test_a_match_can_be_finished_only_once_it_is_clinched():
    game = gops.Game(gops.Rules(cards=5), prizes=[5, 4, 3, 2, 1])
    game.play(5, 1), game.play(4, 2)
    open_still, decided = (Visit.play_on([NORTH, SOUTH], game, number) for number in (2, 3))
    assert (open_still.seen_by(1)["clinched"], decided.seen_by(1)["clinched"]) == (None, 0)
    with pytest.raises(gops.GopsError, match="not decided"):
        open_still.finish()
    decided.finish()
    assert decided.seen_by(0)["results"] == ["win", "loss"]


def test_a_lead_that_can_only_be_equalled_is_not_clinched():
    game = gops.Game(gops.Rules(cards=3), prizes=[3, 2, 1])
    game.play(3, 1)
    assert Visit.play_on([NORTH, SOUTH], game, 2).seen_by(0)["clinched"] is None


def test_bots_alone_play_themselves_out():
    visit = dealt(["easy", "hard"])
    visit.finish()
    assert len(visit.seen_by(0)["rounds"]) == RULES.cards


@pytest.mark.parametrize("others", [["easy"], [SOUTH], ["easy", "normal"]], ids=str)
def test_resigning_is_a_loss(saves, others):
    visit = dealt([NORTH, *others], saves=saves)
    visit.resign(0)
    results = visit.seen_by(0)["results"]
    assert results[0] == "loss" and {"win", "draw"} & set(results)
    assert (saves.history()[0].status, saves.statistics_of(1, 0).losses) == ("loss", 1)
    with pytest.raises(gops.IllegalBidError, match="over"):
        visit.bid(0, 1)


def test_two_bots_sharing_first_place_is_a_loss():
    game = gops.Game(gops.Rules(cards=3, players=3, ties="first"), prizes=[1, 2, 3])
    game.play(1, 3, 2), game.play(2, 2, 1, order=(1, 0, 2))
    game.play(3, 1, 3, order=(2, 1, 0))
    assert game.scores == (0, 3, 3)
    assert gops.play.Match(game, (NORTH, "easy", "easy")).results == ("loss", "draw", "draw")


@pytest.mark.parametrize("seats", [[NORTH, SOUTH], [NORTH, "easy", "easy"]])
def test_hints_are_only_for_one_person_against_one_bot(seats):
    visit = dealt(seats)
    with pytest.raises(gops.RulesError, match="hints"):
        visit.hint(0)
    assert not (visit.seen_by(0)["can_hint"] or visit.seen_by(0)["hinted"])


def test_playing_on_keeps_the_past_and_forgets_the_order_of_the_prizes():
    game = random_game(gops.Rules(), 1)
    endings = [play_out(Visit.play_on([NORTH, "easy"], game, 3))["rounds"] for _ in range(2)]
    for rounds in endings:
        assert [entry["bids"] for entry in rounds[:2]] == [list(r.bids) for r in game.rounds[:2]]
        assert rounds[2]["prize"] == game.prizes[2]
    assert len({tuple(entry["prize"] for entry in rounds) for rounds in endings}) == 2


def test_following_the_guide_wins_and_shows_a_tie_a_pot_and_a_lost_prize():
    visit = Visit.guided()
    while (card := guidance(visit.seen_by(0)).card) is not None:
        visit.bid(0, card)
    seen = visit.seen_by(0)
    assert seen["results"][0] == "win"
    assert {entry["winner"] for entry in seen["rounds"]} == {0, 1, None}
    assert "46" in TIPS[0]


@pytest.mark.parametrize("seed", range(20))
def test_the_guide_suggests_a_card_in_hand_whatever_was_played(seed):
    visit, rng = Visit.guided(), gops.Rng(seed)
    while not (seen := visit.seen_by(0))["over"]:
        assert guidance(seen).card in seen["hand"]
        visit.bid(0, rng.choice(seen["hand"]))


def test_the_example_plays_and_saves_a_match(tmp_path, monkeypatch):
    bids = (str(card) for low in range(1, 14) for card in (low, 14 - low))
    monkeypatch.setattr("getpass.getpass", lambda question: next(bids))
    monkeypatch.chdir(tmp_path)
    runpy.run_path(Path(__file__).parents[2] / "examples/two_people.py")
    (match,) = Saves("two-people.db").history()
    assert (match.names, match.rounds) == (("North", "South"), 13)
