import itertools
import wave

import pytest
from rich.color import Color, ColorSystem
from textual.geometry import Size

import gops
from gops_cli.terminal import art, sound
from gops_cli.terminal.layout import Layout
from gops_cli.terminal.painter import paint
from gops_cli.terminal.scene import Phase, Scene

SIZES = [Size(80, 24), Size(81, 25), Size(105, 24), Size(110, 35), Size(120, 40), Size(251, 70)]


def scene_of(game, **fields):
    view = game.view(0)
    places = dict.fromkeys(range(1, view.rules.players), 0)
    return Scene(view, "normal", list(view.hand), places, {}, **fields)


def text_of(scene, size=SIZES[0]):
    canvas = paint(scene, size)
    return "\n".join(canvas.strip(y).text for y in range(size.height))


@pytest.mark.parametrize(("size", "players"), list(itertools.product(SIZES, (2, 3))))
def test_everything_fits_and_nothing_collides(size, players):
    layout, seats = Layout(size, players), range(players)
    hand = layout.hand(13)
    things = [layout.prize, hand[0].union(hand[-1]).grow((layout.lift, 0, 0, 0))]
    things += [layout.slot(seat) for seat in seats]
    things += [layout.panel(seat).shrink((1, 0, 0, 0)) for seat in seats]
    assert all(size.region.contains_region(thing) for thing in things)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(things, 2))
    for seat, count in itertools.product(seats, range(1, 14)):
        assert all(map(layout.panel(seat).contains_region, layout.pile(seat, count)))


def test_carried_prizes_peek_out_above_a_badge_with_the_stake():
    game = gops.Game(gops.Rules(cards=5), prizes=[2, 4, 5, 1, 3])
    game.play(1, 1)
    game.play(3, 3)
    rows = text_of(scene_of(game, phase=Phase.BID)).splitlines()
    top = Layout(SIZES[0], 2).prize.y
    assert "2♦" in rows[top - 1]
    assert "4♦" in rows[top - 1]
    assert "5♦" in rows[top + 1]
    assert sum("STAKE 11" in row for row in rows) == 1
    assert sum("to come A 3" in row for row in rows) == 1
    assert sum("×A  2 ×3  4  5" in row for row in rows) == 2


@pytest.mark.parametrize(("first_to_target", "goal"), [(False, "/46"), (True, "/31")])
def test_three_seats_race_to_a_total_that_really_wins(first_to_target, goal):
    game = gops.Game(gops.Rules(players=3, first_to_target=first_to_target))
    assert text_of(scene_of(game)).count(goal) == 3


@pytest.mark.parametrize(("players", "ties"), [(2, "carry"), (2, "discard"), (3, "first")])
def test_every_phase_of_every_round_draws_at_the_size_of_the_window(players, ties):
    game = gops.Game(gops.Rules(players=players, ties=ties), seed=1)
    for card, size in zip(range(1, 14), itertools.cycle([*SIZES[:5], Size(9, 3)])):
        scene = scene_of(game, lifted=card, laid=dict.fromkeys(range(players), 0.5))
        scene.played = game.play(*[card] * players)
        for scene.phase, scene.progress in itertools.product(Phase, (0.5, 1)):
            rows = text_of(scene, size).split("\n")
            assert [len(row) for row in rows] == [size.width] * size.height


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
