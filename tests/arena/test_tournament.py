import json
from collections import Counter
from itertools import permutations

import pytest

import gops
from gops.arena import match, tournament
from sample_bots import Faulty, Highest

BOTS = ["random", "easy", "normal", "mirror"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_result_is_what_the_records_add_up_to(players, tmp_path):
    rules = gops.Rules(cards=4, players=players)
    result = tournament(BOTS, games=120, rules=rules, seed=1, records=tmp_path / "games")
    outcomes, bids, points, seatings, shares = (Counter() for _ in range(5))
    for line in map(json.loads, (tmp_path / "games").read_text().splitlines()):
        game = gops.Game.from_record(line["record"])
        seatings[tuple(line["bots"])] += 1
        for seat, bot in enumerate(line["bots"]):
            best = game.scores[seat] == max(game.scores)
            outcomes[bot, "win" if game.winner == seat else "draw" if best else "loss"] += 1
            shares[bot] += best / game.scores.count(max(game.scores))
            bids.update((bot, played.prize, played.bids[seat]) for played in game.rounds)
        for (bot, mine), (other, theirs) in permutations(
            zip(line["bots"], game.scores, strict=True), 2
        ):
            points[bot, other] += (mine > theirs) + (mine == theirs) / 2
    if players < 4:
        assert seatings == dict.fromkeys(permutations(BOTS, players), 60 if players == 2 else 20)
    by_seat = Counter(pair for seating in seatings.elements() for pair in enumerate(seating))
    assert len(by_seat) == len(BOTS) * players and len(set(by_seat.values())) == 1
    assert result.games == seatings.total()
    for s in result.standings:
        assert [s.wins, s.draws, s.losses] == [outcomes[s.bot, o] for o in ("win", "draw", "loss")]
        assert s.share == pytest.approx(shares[s.bot] / s.games)
        assert s.bids == [[bids[s.bot, prize, bid] for bid in range(1, 5)] for prize in range(1, 5)]
    scored = {(p.bot, p.opponent): p.score * p.games for p in result.pairings}
    assert scored == pytest.approx(dict(points))


def test_ratings_solve_the_bradley_terry_equations():
    standings = tournament(BOTS, games=20_000, seed=1).standings
    elos = [standing.elo for standing in standings]
    assert elos == sorted(elos, reverse=True)
    assert sum(elos) == pytest.approx(0, abs=1e-6)
    for standing in standings:
        expected = sum(1 / (1 + 10 ** ((elo - standing.elo) / 400)) for elo in elos) - 0.5
        assert standing.score == pytest.approx(expected / 3, abs=1e-4)


def test_two_bots_are_rated_as_in_a_match():
    first, second = tournament(["normal", "easy"], games=5000, seed=1).standings
    result = match("normal", "easy", games=5000, seed=1)
    assert first.elo - second.elo == pytest.approx(result.elo, abs=0.5)
    assert [2 * end for end in first.elo_interval] == pytest.approx(result.elo_interval, abs=1)


def test_a_gauntlet_plays_only_the_first_bot():
    result = tournament(BOTS, gauntlet=True, games=10, seed=1)
    assert {s.bot: s.games for s in result.standings} == dict.fromkeys(BOTS, 10) | {"random": 30}
    assert sum(score is not None for row in result.cross_table() for score in row) == 6


@pytest.mark.parametrize("games", [1, 3000])
def test_sweeps_and_draws_get_finite_ratings(games):
    bots = {"a": Highest, "b": Highest, "loser": Faulty("illegal", game=1)}
    settings = {"rules": gops.Rules(cards=2), "forfeit": True, "isolate": False}
    result = tournament(bots, games=games, **settings)
    assert [(s.bot, s.forfeits) for s in result.standings] == [
        *(("a", 0), ("b", 0), ("loser", 2 * games))
    ]
    assert all(
        -5000 < s.elo_interval[0] < s.elo < s.elo_interval[1] < 5000 for s in result.standings
    )


def test_a_forfeit_among_three_is_a_draw_for_the_others():
    bots = ["easy", Faulty("raise", game=1), "random"]
    result = tournament(bots, games=6, rules=gops.Rules(players=3), forfeit=True, isolate=False)
    assert [(s.draws, s.losses) for s in result.standings] == [(6, 0), (6, 0), (0, 6)]


@pytest.mark.parametrize("bots", [["easy"], ["easy"] * 65, "easy"])
def test_the_field_is_checked(bots):
    with pytest.raises(gops.ArgumentError, match="bots"):
        tournament(bots)
