import itertools
import re
import wave
from dataclasses import replace

import pytest
from rich.cells import cell_len
from rich.color import Color, ColorSystem
from textual.geometry import Size

import gops
from gops.play import Person, Visit
from gops_cli.terminal import art, sound
from gops_cli.terminal.layout import Layout
from gops_cli.terminal.painter import paint
from gops_cli.terminal.scene import Phase, Scene
from sample_games import random_game

SIZES = [Size(80, 24), Size(81, 25), Size(105, 24), Size(110, 35), Size(120, 40), Size(251, 70)]


def visit_at(game, number=1, name="You"):
    seats = [Person(name), *["normal"] * (game.rules.players - 1)]
    return Visit.play_on(seats, game, number)


def scene_of(game, number=1, name="You", **fields):
    seen = visit_at(game, number, name).seen_by(0)
    return Scene(seen, game.rules, list(seen["hand"]), **fields)


def text_of(scene, size=SIZES[0]):
    canvas = paint(scene, size)
    return "\n".join(canvas.strip(y).text for y in range(size.height))


@pytest.mark.parametrize(("size", "players"), list(itertools.product(SIZES, range(2, 7))))
def test_everything_fits_and_nothing_collides(size, players):
    layout, seats = Layout(size, gops.Rules(players=players)), range(players)
    hand = layout.hand(13)
    things = [layout.prize, *layout.peek(1), hand[0].union(hand[-1]).grow((layout.lift, 0, 0, 0))]
    things += [layout.slot(seat) for seat in seats]
    things += [layout.panel(seat).shrink((1, 0, 0, 0)) for seat in seats]
    assert all(size.region.contains_region(thing) for thing in things)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(things, 2))
    for seat, count in itertools.product(seats, range(1, 14)):
        assert all(map(layout.panel(seat).contains_region, filter(None, layout.pile(seat, count))))
        assert not any(card.overlaps(layout.slot(seat)) for card in layout.peek(count))
        cards, rounds = layout.hand(count), layout.rounds(13 - count)
        assert all(map(size.region.contains_region, cards))
        assert rounds.right < cards[0].x and rounds.y > layout.message_y
        assert not rounds.overlaps(layout.finish) and rounds.bottom <= size.height
        assert all(left.x + 5 <= right.x for left, right in itertools.pairwise(cards))


def test_carried_prizes_peek_out_above_a_badge_with_the_stake():
    game = gops.Game(gops.Rules(cards=5), prizes=[2, 4, 5, 1, 3])
    game.play(1, 1)
    game.play(3, 3)
    rows = text_of(scene_of(game, 3, phase=Phase.BID)).splitlines()
    top = Layout(SIZES[0], game.rules).prize.y
    assert "2♦" in rows[top - 1]
    assert "4♦" in rows[top - 1]
    assert "5♦" in rows[top + 1]
    assert sum("STAKE 11" in row for row in rows) == 1
    assert sum("to come A 3" in row for row in rows) == 1
    assert sum("×A  2 ×3  4  5" in row for row in rows) == 2


@pytest.mark.parametrize(("first_to_target", "goal"), [(False, []), (True, ["/31"] * 3)])
def test_three_seats_have_a_goal_only_if_the_game_stops_there(first_to_target, goal):
    game = gops.Game(gops.Rules(players=3, first_to_target=first_to_target))
    assert re.findall(r"/\d+", text_of(scene_of(game))) == goal


def test_six_seats_show_their_suits_their_hands_and_which_bids_cancelled():
    game = gops.Game(gops.Rules(players=6, ties="cancel"), seed=1)
    scene = scene_of(game, phase=Phase.SHOW, lifted=13, laid=dict.fromkeys(range(6), 1))
    scene.played = game.play(13, 13, 12, 10, 10, 1)
    rows, layout = text_of(scene).splitlines(), scene.layout(SIZES[0])
    slots = [layout.slot(seat) for seat in range(6)]
    tags = [rows[slot.bottom - 1][slot.x : slot.right].strip(" ╰─╯") for slot in slots]
    assert tags == ["× OUT", "× OUT", "WINS", "× OUT", "× OUT", ""]
    text = text_of(scene_of(game, 2, phase=Phase.BID))
    assert all(row in text for row in ("♥ ×K", "♣  Q", "♤×10", "♧  A", "♡ Normal 3", "♧ Normal 5"))
    assert text.count(" 8  9  ·  J  Q  K") == 2


@pytest.mark.parametrize(
    ("players", "ties"), [(2, "carry"), (2, "discard"), (3, "first"), (6, "cancel")]
)
def test_every_phase_of_every_round_draws_at_the_size_of_the_window(players, ties):
    game = gops.Game(gops.Rules(players=players, ties=ties), seed=1)
    for card, size in zip(range(1, 14), itertools.cycle([*SIZES[:5], Size(9, 3)])):
        scene = scene_of(game, card, lifted=card, laid=dict.fromkeys(range(players), 0.5))
        scene.played = game.play(*[card] * players)
        for scene.phase, scene.progress in itertools.product(Phase, (0.5, 1)):
            rows = text_of(scene, size).split("\n")
            assert [len(row) for row in rows] == [size.width] * size.height


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("ties", ["carry", "discard", "first"])
def test_the_narrowest_bar_keeps_every_rule(players, ties):
    game = random_game(gops.Rules(13, players, ties, open_discards=False), 1)
    scene = scene_of(game, 12)
    scene.rules = replace(game.rules, first_to_target=True)
    scene.seen["lots"] = False  # A race has the longer words.
    bar = text_of(scene).splitlines()[0]
    for words in ("Menu", "Round 12", ties, f"to {scene.rules.target}", "face down", "Help"):
        assert words in bar


def test_three_players_markers_stay_apart_at_80_columns():
    game = gops.Game(gops.Rules(players=3))
    game.play(1, 2, 10)
    markers = text_of(scene_of(game, 2)).splitlines()[4]
    assert re.split("   +", markers.strip()) == [
        "A · 3 4 5 6 7 8 9 10 J Q K",
        "A 2 3 4 5 6 7 8 9 · J Q K",
    ]


@pytest.mark.parametrize("open_discards", [True, False])
def test_the_rounds_so_far_lie_beside_the_hand_unless_face_down(open_discards):
    game = gops.Game(gops.Rules(5, open_discards=open_discards), prizes=[2, 4, 5, 1, 3])
    game.play(1, 5)
    game.play(3, 2)
    text = text_of(scene_of(game, 3, phase=Phase.BID))
    for row in (" ♦  2  4", " ♥  A  3", " ♠  5  2"):
        assert (row in text) == open_discards


@pytest.mark.parametrize("name", ["李" * 24, "a" + "李" * 23, "[b]Zoe\u0308[/]", "👩\u200d🚀 Kay"])
def test_any_name_keeps_every_row_as_wide_as_the_window(name):
    game = gops.Game(gops.Rules(players=3))
    for progress in range(10):
        scene = scene_of(game, name=name, lifted=1, phase=Phase.AWARD, progress=progress / 10)
        scene.played, scene.message = gops.Round(13, 13, (3, 2, 1), 0, None), name * 3
        rows = text_of(scene).splitlines()
        assert {cell_len(row) for row in rows} == {80}
    assert name[0] in rows[Layout(SIZES[0], game.rules).panel(0).y + 1]


@pytest.mark.parametrize("system", [ColorSystem.STANDARD, ColorSystem.EIGHT_BIT])
def test_text_stays_visible_with_few_colours(system):
    def numbers(*colours):
        return {Color.parse(colour).downgrade(system).number for colour in colours}

    inks = numbers(art.FADED, art.SOFT, art.CREAM, art.GOLD, *art.SEAT_COLOURS)
    assert inks.isdisjoint(numbers(art.FELT, art.SHADE, art.RAIL))


@pytest.mark.parametrize("name", ["deal", "reveal", "win", "loss", "tie"])
def test_each_sound_is_a_short_audible_wav(name):
    speaker = sound.Speaker()
    with wave.open(str(speaker._file(name))) as recording:
        assert 0 < recording.getnframes() < recording.getframerate()
        assert any(recording.readframes(100))
    speaker.close()


def test_a_player_with_no_device_is_tried_once_and_stays_quiet(monkeypatch, capfd):
    monkeypatch.setattr(sound, "PLAYERS", ("python3", "python"))  # Either fails noisily on a WAV.
    speaker = sound.Speaker()
    speaker.play("deal")
    (process,) = speaker._playing
    process.wait()
    speaker.play("win")
    assert speaker._playing == []
    assert capfd.readouterr() == ("", "")
    speaker.close()
