import pytest

import gops
from gops_cli.saves import ConflictError, Saves, Tally
from gops_cli.text import wording
from gops_cli.visit import Visit

RULES = gops.Rules(cards=6)


class Learner:
    """Bids by everything it has been taught, so that a lost or repeated lesson shows."""

    def __init__(self):
        self.lessons = []

    def bid(self, view, rng):
        return view.hand[(len(self.lessons) + rng.randrange(2)) % len(view.hand)]

    def finish(self, view):
        self.lessons.append(view)


@pytest.fixture
def learners(monkeypatch):
    made = []
    monkeypatch.setattr(gops, "create_bot", lambda name: made.append(Learner()) or made[-1])
    return made


def play_out(visit):
    while not visit.view.over:
        visit.bid(visit.hand[0])
    return visit.view


def resumed(seed=None):
    visit = Visit(Saves(), seed)
    visit.resume(visit.saves.unfinished())
    return visit


def test_each_bot_seat_learns_its_own_view_of_this_visits_matches(learners):
    visit = Visit(Saves())
    for _ in range(2):
        visit.start("easy", gops.Rules(cards=3, players=3))
        play_out(visit)
    game = visit.saves.match(1).game
    assert [bot.lessons for bot in learners[-2:]] == [[game.view(1)], [game.view(2)]]
    Visit(Saves()).start("easy", RULES)
    assert learners[-1].lessons == []


@pytest.mark.parametrize("level", gops.bots.LEVELS)
def test_a_visit_broken_at_every_bid_equals_an_unbroken_one(level):
    def play_visit(interrupt):
        visit, views = Visit(Saves(), seed=3), []
        for _ in range(3):
            visit.start(level, RULES)
            while not visit.view.over:
                visit = resumed(seed=3) if interrupt else visit
                visit.bid(visit.hand[0])
            views.append(visit.view)
        return views

    assert play_visit(interrupt=True) == play_visit(interrupt=False)


def test_a_continued_match_has_the_same_model(learners):
    visit = Visit(Saves())
    visit.start("easy", RULES)
    play_out(visit)
    visit.start("easy", RULES)
    resumed()
    assert learners[-1].lessons == learners[-2].lessons != []


def test_the_bot_has_chosen_before_you_and_its_saved_bid_stands(monkeypatch):
    Visit(Saves(), seed=1).start("normal", gops.Rules())
    (chosen,) = Saves().unfinished().bot_bids
    monkeypatch.setattr(gops, "create_bot", lambda name: Learner())
    assert chosen > 2, "a Learner would open with the ace or the two"
    assert resumed().bid(5).bids == (5, chosen)


@pytest.mark.parametrize("level", gops.bots.LEVELS)
def test_deals_with_the_same_revealed_prizes_get_the_same_bids(monkeypatch, level):
    make_game, seen = gops.Game, []
    for rest in ([1, 2, 3], [3, 2, 1]):
        with monkeypatch.context() as patch:
            game = make_game(RULES, seed=5, prizes=[4, 6, 5, *rest])
            patch.setattr(gops, "Game", lambda rules, seed, game=game: game)
            visit = Visit(Saves())
            visit.start(level, RULES)
        visit.bid(1), visit.bid(2)
        seen.append((visit.view, visit.saves.unfinished().bot_bids))
        play_out(visit)
    assert seen[0] == seen[1]


def test_a_round_is_played_once_when_two_windows_hold_the_match():
    first = Visit(Saves())
    first.start("easy", gops.Rules(cards=2))
    second = resumed()
    for card in (1, 2):
        first.bid(card)
        with pytest.raises(ConflictError):
            second.bid(card)
        assert second.view == first.view
    tally = second.tally()
    assert tally.wins + tally.losses + tally.draws == 1


def test_only_the_match_that_was_agreed_on_is_abandoned():
    first, second = Visit(Saves()), Visit(Saves())
    first.start("easy", RULES)
    stale = first.saves.unfinished()
    second.start("easy", RULES, abandon=stale)
    for agreed in (None, stale):
        with pytest.raises(ConflictError):
            first.start("easy", RULES, abandon=agreed)
    with pytest.raises(ConflictError):
        first.bid(1)
    assert [match.status for match in Saves().history()] == ["abandoned", "unfinished"]


def test_the_order_of_the_hand_is_saved():
    visit = Visit(Saves())
    visit.start("easy", RULES)
    visit.bid(4)
    visit.arrange([6, 1, 5, 2, 3])
    assert resumed().hand == [6, 1, 5, 2, 3]


def test_a_streak_is_a_run_of_wins():
    tally = Tally("easy", RULES)
    for status in ("win", "win", "draw", "win", "win", "win", "loss", "win"):
        tally.count(status)
    assert (tally.wins, tally.losses, tally.draws, tally.win_rate) == (6, 1, 1, 0.75)
    assert (tally.streak, tally.best_streak) == (1, 3)


def test_two_bots_sharing_first_place_is_a_loss(monkeypatch):
    class Scripted:
        def bid(self, view, rng):
            return {1: {1: 3, 2: 2, 3: 1}, 2: {1: 2, 2: 1, 3: 3}}[view.seat][view.prize]

    monkeypatch.setattr(gops, "create_bot", lambda name: Scripted())
    visit = Visit(Saves())
    visit.start("easy", gops.Rules(cards=3, players=3, ties="first"))
    while not visit.view.over:
        visit.bid({1: 3, 2: 1, 3: 2}[visit.view.prize], order=(1, 2, 0))
    assert (visit.view.scores, visit.status) == ((0, 3, 3), "loss")


@pytest.mark.parametrize(
    ("ties", "piles", "pot"), [("carry", [[2, 4, 1], []], [5]), ("discard", [[1], []], [])]
)
def test_carried_prizes_go_to_the_pile_that_takes_them(ties, piles, pot):
    game = gops.Game(gops.Rules(cards=5, ties=ties), prizes=[2, 4, 1, 5, 3])
    for bids in ((1, 1), (2, 2), (5, 3), (4, 4)):
        game.play(*bids)
    assert wording.prize_piles(game.view(0)) == (piles, pot)
