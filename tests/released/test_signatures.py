"""Digests of seeded play and of solved tables, so that no change of behaviour goes unnoticed.

A change that is meant to alter one updates it here, and gives its evidence in the commit.
"""

import hashlib

import pytest

import gops
from gops.solver import solve
from sample_games import VARIANTS

PLAY = {
    "random": "015562b7195964f8",
    "mirror": "9ac15bfea9f65f24",
    "easy": "9c5f45b77357bb9d",
    "normal": "9c793ffcdd0bf4e3",
}
# These round floating-point numbers, which only one kernel on one processor family does alike.
ROUNDED_PLAY = {
    "hard": "3ed6d91c9e9645d5",
    "perfect": "fde524cfd6f4336c",
}
CRAZY_PLAY = {  # By the number of players.
    ("crazy", 2): "229fc3f4801c7843",
    ("crazy:exploit=0", 2): "b146a342f7968eb3",
    ("crazy", 3): "99841568928f3f53",
    ("crazy:exploit=0", 3): "6dae771779c80480",
}
TABLES = {
    ("carry", "win", False): "11407708ac498c77",
    ("carry", "win", True): "4c662962a038bbc6",
    ("discard", "win", False): "5086b88326c44819",
    ("first", "win", False): "9bc11674ef0a4573",
    ("carry", "points", False): "68a4131daacbe10d",
}


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def play_signature(name, players=(2, 3)):
    """Three matches of a visit against Normal, under each variant that the bot can play."""
    variants = VARIANTS
    if name == "perfect":
        variants = [gops.Rules(cards=6, ties=ties) for ties in ("carry", "discard", "first")]
    bids = []
    for number, rules in enumerate(variants):
        if rules.players not in players:
            continue
        bots = [gops.create_bot(name)] + [gops.create_bot("normal")] * (rules.players - 1)
        for match in range(3):
            game, rng = gops.Game(rules, seed=10 * number + match), gops.Rng(number, game=match)
            while not game.over:
                played = game.play(*(bot.bid(game.view(s), rng) for s, bot in enumerate(bots)))
                bids += [played.prize, *played.bids, *(played.order or ())]
            if hasattr(bots[0], "finish"):
                bots[0].finish(game.view(0))
    return digest(bytes(bids))


def table_signature(ties, objective, compact, folder):
    solve(gops.Rules(cards=6, ties=ties), objective, compact=compact, out=folder)
    return digest(b"".join(path.read_bytes() for path in sorted(folder.glob("layer-*.bin"))))


@pytest.mark.parametrize("name", PLAY)
def test_seeded_play_is_unchanged(name):
    assert play_signature(name) == PLAY[name]


@pytest.mark.parametrize("name", ROUNDED_PLAY)
def test_seeded_play_is_unchanged_on_the_portable_kernel(name, portable_kernel):
    assert play_signature(name) == ROUNDED_PLAY[name]


@pytest.mark.parametrize(("name", "players"), CRAZY_PLAY)
def test_seeded_play_of_crazy_is_unchanged(name, players, portable_kernel):
    assert play_signature(name, [players]) == CRAZY_PLAY[name, players]


@pytest.mark.parametrize("problem", TABLES, ids=str)
def test_a_small_table_has_the_same_bytes(problem, tmp_path, portable_kernel):
    assert table_signature(*problem, tmp_path) == TABLES[problem]
