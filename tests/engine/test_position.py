import copy
import gc
import pickle
from itertools import permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import gops
from gops import Position
from oracle import Oracle
from sample_games import games, like, random_game, whole_family, with_other_future

FIELDS = ("rules", "hands", "prize", "later", "pot", "stake", "scores", "over")
PARTS = {"hands": [[1, 3, 5], [2, 3, 4]], "prize": 7, "later": [2, 9]}
OPEN_GAMES = games().filter(lambda game: game.rules.open_bids)
FIRST = gops.Rules(ties="first")


def by_hand(view):
    return Position(
        view.hands, view.prize, view.later, pot=view.pot, scores=view.scores, rules=view.rules
    )


@whole_family
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_playing_forward_follows_the_rules(rules, data, seed):
    game = random_game(data.draw(like(rules)), seed)
    oracle = Oracle(game.rules, game.prizes)
    position = gops.Game(game.rules, seed=seed).positions()[0]
    for played in game.rounds:
        oracle.play(played.bids, played.order)
        position = position.after(*played.bids, prize=oracle.prize or None, order=played.order)
        assert position.hands == tuple(tuple(sorted(hand)) for hand in oracle.hands)
        assert (list(position.later), list(position.scores)) == (oracle.later, oracle.scores)
        assert (position.prize, position.pot) == (oracle.prize, oracle.pot)
        assert (position.over, position.winner) == (oracle.over, oracle.winner)
    assert position == game.view(0).position()


@given(OPEN_GAMES)
def test_from_any_seat_or_by_hand_it_is_the_same(game):
    view = game.view(0)
    position = view.position()
    assert [getattr(position, name) for name in FIELDS] == [getattr(view, name) for name in FIELDS]
    assert {position, game.view(1).position(), by_hand(view)} == {position}


@given(OPEN_GAMES)
def test_it_cannot_leak_the_deal(game):
    first, second = game.view(0).position(), with_other_future(game).view(0).position()
    assert (first, hash(first), repr(first)) == (second, hash(second), repr(second))
    assert pickle.dumps(first) == pickle.dumps(second)
    assert first.rollouts(20, gops.Rng(1)) == second.rollouts(20, gops.Rng(1))
    if not game.over:
        bids = [hand[0] for hand in first.hands]
        assert first.after(*bids, rng=gops.Rng(1)) == second.after(*bids, rng=gops.Rng(1))
    assert not any(isinstance(item, gops.Game | gops.View) for item in gc.get_referents(first))


@pytest.mark.parametrize(("order", "due"), [("descending", [3, 2, 1]), ("ascending", [3, 4, 5])])
def test_a_fixed_order_needs_no_draw_and_allows_no_other_prize(order, due):
    rules, hands = gops.Rules(cards=5, prize_order=order), [[1, 2, 3], [1, 4, 5]]
    position = Position(hands, due[0], due[1:], rules=rules)
    assert position.after(1, 1) == position.after(1, 1, prize=due[1])
    assert position.after(1, 1).prize == due[1]
    with pytest.raises(gops.PositionError, match=f"in this order it is {due[1]}"):
        position.after(1, 1, prize=due[2])
    for prize, later in [(due[1], [due[0], due[2]]), (3, [1, 5])]:
        with pytest.raises(gops.PositionError, match=f"{order}, so those left must be 3 {due[1]}"):
            Position(hands, prize, later, rules=rules)


def test_it_is_equal_however_it_was_reached():
    cards = range(1, 14)
    low_first = Position([cards, cards], 1, cards[1:]).after(3, 1, prize=2).after(4, 2, prize=9)
    high_first = Position([cards, cards], 2, {*cards} - {2}).after(4, 1, prize=1)
    assert {low_first, high_first.after(3, 2, prize=9)} == {low_first}


@pytest.mark.parametrize(
    "change",
    [
        {"hands": PARTS["hands"][::-1]},
        {"prize": 8},
        {"later": [2, 10]},
        {"pot": 1},
        {"scores": [0, 1]},
        {"rules": FIRST},
    ],
)
def test_every_part_tells_positions_apart(change):
    assert Position(**PARTS) != Position(**PARTS | change) != PARTS


def test_hashes_are_spread():
    start = gops.Game(seed=1).view(0).position()
    bids = product(*start.hands)
    children = {start.after(*pair, prize=prize) for pair in bids for prize in start.later}
    assert len({hash(child) for child in children}) == len(children) == 13 * 13 * 12


def test_it_is_frozen():
    position = Position(**PARTS)
    position.after(1, 2, prize=9)
    position.rollouts(5, gops.Rng(1))
    for name in FIELDS:
        with pytest.raises(AttributeError):
            setattr(position, name, None)
    with pytest.raises(AttributeError, match="frozen"):
        position.__init__([[1], [2]], 3)
    assert position == Position(**PARTS)


@given(games())
def test_it_copies_and_pickles(game):
    position = game.positions()[-1]
    for twin in (copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))):
        assert twin(position) == position


@given(games())
def test_its_repr_builds_it_again(game):
    position = game.positions()[-1]
    assert eval(repr(position), vars(gops)) == position


def test_the_hands_set_the_number_of_players():
    assert Position([[1], [2], [3]], 5).after(1, 2, 3).scores == (0, 0, 5)


def test_the_next_prize_and_who_laid_first_are_drawn_fairly():
    position, rng = Position([[1, 2, 3, 4]] * 2, 7, [2, 9, 11], rules=FIRST), gops.Rng(1)
    children = [position.after(4, 4, rng=rng) for _ in range(6000)]
    orders = permutations(range(2))
    possible = [position.after(4, 4, prize=p, order=o) for o in orders for p in position.later]
    counts = list(map(children.count, possible))
    assert sum(counts) == len(children)
    assert chisquare(counts).pvalue > 0.001


def test_an_rng_is_needed_only_where_there_is_a_choice():
    position = Position(**PARTS, rules=FIRST)
    with pytest.raises(gops.ArgumentError, match="give the next prize, or an rng"):
        position.after(1, 2)
    with pytest.raises(gops.ArgumentError, match="give order or rng"):
        position.after(3, 3, prize=2)
    assert position.after(1, 2, prize=2).after(5, 3).after(3, 4).scores == (2, 16)


def test_a_round_that_reaches_the_target_turns_up_no_prize():
    position = Position(**PARTS, scores=[40, 0], rules=gops.Rules(first_to_target=True))
    end = position.after(5, 2)
    assert (end.over, end.winner, end.prize, end.later) == (True, 0, 0, (2, 9))
    assert position.after(5, 2, prize=9) == end
    with pytest.raises(gops.IllegalBidError, match="the game is over"):
        end.after(1, 3)


@pytest.mark.parametrize(
    ("bids", "keywords", "cause"),
    [
        ((2, 2), {}, "seat 0 bid 2, but holds 1 3 5"),
        ((1, 2.0), {}, "not a card number"),
        ((1,), {}, "2 players make 2 bids"),
        ((1, 2), {"prize": 7}, "cannot be 7: the later ones are 2 9"),
        ((1, 2), {"prize": 2**70}, "next prize"),
        ((1, 2), {"prize": True}, "next prize"),
        ((1, 2), {"rng": 1}, "must be a gops.Rng"),
        ((1, 2), {"prize": 2, "order": [0, 0]}, "order must hold"),
    ],
)
def test_a_wrong_round_is_named(bids, keywords, cause):
    with pytest.raises(gops.ArgumentError, match=cause):
        Position(**PARTS).after(*bids, **keywords)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hands": [1, 3, 5]}, "hand 0 must be a list of cards"),
        ({"hands": [[1, 3, 5]]}, "for 2 to 6 seats"),
        ({"hands": [[1, 3], [2, 3, 4]]}, "differ in size: 2 against 3"),
        ({"hands": [[1, 3, 3], [2, 3, 4]]}, "card 3 is in hand 0 twice"),
        ({"rules": gops.Rules(players=3)}, "for 3 seats"),
        ({"rules": gops.Rules(cards=8)}, "from 1 to 8, not 9"),
        ({"later": [2]}, "must number 2, not 1"),
        ({"later": [2, 7]}, "also among the later"),
        ({"prize": 0, "later": [2, 7, 9]}, "0 only once the game is over"),
        ({"pot": 3, "rules": FIRST}, "only when ties carry"),
        ({"scores": [0]}, "for 2 seats"),
        ({"scores": [-1, 0]}, "a score must be"),
        ({"scores": [40, 30], "pot": 4}, "more points than the 73 played"),
        ({"scores": [46, 0], "rules": gops.Rules(first_to_target=True)}, "has ended the game"),
    ],
)
def test_an_impossible_position_is_named(change, cause):
    with pytest.raises(gops.PositionError, match=cause):
        Position(**PARTS | change)


def test_one_made_with_new_alone_is_over():
    position = Position.__new__(Position)
    assert (position.over, position.hands, position.scores) == (True, (), ())
    assert [position.rollouts(count, gops.Rng(1)).draws for count in (3, 300)] == [3, 300]
    with pytest.raises(gops.IllegalBidError):
        position.after(1, 2)
