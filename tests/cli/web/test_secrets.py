"""Nothing that a seat is sent depends on what it may not know, and only the seat is sent it."""

import itertools
import re

import pytest
from websockets.exceptions import InvalidStatus

import gops
from gops.play import Person, Saves, Visit
from gops.play.tables import TableSetup
from gops_cli.web.views import view_of
from sample_clubs import NORTH, SOUTH, Club
from serving import PATIENCE, play_out

PAIR = ["person", "person"]
PAGES = (
    *("", "invitation", "results", "/api/home", "/api/history", "/api/statistics"),
    *("/api/matches/1/review", "/api/matches/1/review?seat=1", "/api/rating", "/api/readability"),
)
REQUESTS = {
    "hint": {"match": 1, "round": 3},
    "finish": {"match": 1},
    "/api/matches/1/play-on": {"round": 1},
    "/api/matches/1/resume": {},
}
VARYING = {"date": ""}
TIMES = re.compile(r"\d{4}-\d\d-\d\dT[\d:+]+")


def traffic(server, browser, socket):
    """Every byte that the browser can get now, but the table's id, the port and the time."""
    answers = [browser.request("GET", page) for page in PAGES]
    answers += [browser.request("POST", path, json=body) for path, body in REQUESTS.items()]
    texts = [f"{a.status_code} {dict(a.headers) | VARYING} {a.text}" for a in answers]
    latest = TIMES.sub("", browser.request("GET", "").text)
    while (message := TIMES.sub("", socket.recv(PATIENCE))) != latest:
        texts.append(message)
    text = "\n".join([*texts, latest])
    return TIMES.sub("", text.replace(browser.table, "").replace(server.url, ""))


def seeds_that_part_after(shown):
    """Two whose deals begin with the same prizes, and differ in the next."""
    found = {}
    for seed in itertools.count():
        prizes = gops.Game(seed=seed).prizes
        other, other_prizes = found.setdefault(prizes[:shown], (seed, prizes))
        if other_prizes[shown] != prizes[shown]:
            return other, seed
    raise AssertionError


@pytest.mark.parametrize("rules", [{}, {"ties": "first"}, {"open_discards": False}], ids=str)
@pytest.mark.parametrize("seats", [PAIR, [*PAIR, "person"]], ids=len)
def test_traffic_depends_on_neither_a_pending_card_nor_the_order_of_prizes(
    serve, tmp_path, seats, rules
):
    before, after = [], []
    for seed, pending in zip(seeds_that_part_after(3), (3, 13), strict=True):
        server = serve("--seed", seed, home=tmp_path / str(seed))
        north, south, *west = server.seat(seats, rules)
        with north.events() as socket:
            for _ in range(2):
                for browser in (north, south, *west):
                    browser.bid()
            south.post("hand", hand=[pending])
            south.bid(pending)
            if west:  # Then North has laid too, and still may not know.
                north.bid(7)
            before.append(traffic(server, north, socket))
            (west or [north])[0].bid(8)
            after.append(traffic(server, north, socket))
    assert before[0] == before[1]
    assert after[0] != after[1], "the comparison must notice the reveal"


def test_traffic_does_not_depend_on_the_card_that_a_bot_has_chosen(serve, tmp_path):
    def choice(seed):
        visit = Visit([Person(), "easy"], seed=seed)
        visit.deal()
        return visit.seen_by(0)["prize"], visit.bid(0, 1).bids[1]

    prize, card = choice(0)
    other = next(s for s in itertools.count() if choice(s)[0] == prize and choice(s)[1] != card)
    seen = []
    for seed in (0, other):
        server = serve("--seed", seed, home=tmp_path / str(seed))
        (north,) = server.seat(["person", "easy"])
        with north.events() as socket:
            seen.append(traffic(server, north, socket))
    assert seen[0] == seen[1]


# For each round, North's card and two ways for South to bid. Either way the same seat wins.
HIDDEN_BIDS = [(13, (2, 11)), (1, (12, 3)), (7, (7, 7))]


@pytest.mark.parametrize(
    "rules",
    [
        {"ties": "discard", "prize_order": "descending"},
        {"players": 6, "ties": "cancel"},
        {"players": 3, "ties": "first", "open_discards": False},
    ],
    ids=str,
)
def test_under_hidden_bids_traffic_depends_only_on_who_took_each_prize(serve, tmp_path, rules):
    before, after = [], []
    for twin in (0, 1):
        server = serve("--seed", 1, home=tmp_path / str(twin))
        seats = ["person"] * rules.get("players", 2)
        north, south, *rest = server.seat(seats, rules | {"open_bids": False})
        with north.events() as socket:
            sent = []
            for number, (own, theirs) in enumerate(HIDDEN_BIDS):
                for browser in rest:  # They lose, with a different card in each twin.
                    browser.bid([(8, 2, 1), (9, 1, 4)][twin][number])
                south.bid(theirs[twin])
                sent.append(north.bid(own))
            for wrong in ({"round": 1, "card": 11}, {"round": 4, "card": 13}):
                sent.append(north.request("POST", "bids", json={"match": 1} | wrong).text)
            before.append([sent, traffic(server, north, socket)])
            for browser in (south, *rest):
                browser.post("resign", match=1)
            after.append(north.get()["rounds"])
    assert before[0] == before[1]
    assert [rounds[0]["bids"][1] for rounds in after] == [2, 11], "the end shows everything"


def test_under_hidden_bids_a_bots_card_shows_in_no_countdown(serve, tmp_path):
    """The seed is the same, and so are the bots' names. Only their cards differ."""
    before, after = [], []
    for choice in ("min(view.hand)", "sorted(view.hand)[5]"):
        home = tmp_path / str(len(before))
        home.mkdir()
        (home / "ana.py").write_text(f"class Ana:\n def bid(self, view, rng):\n  return {choice}\n")
        server = serve("--seed", 1, "--bot", f"Ana={home / 'ana.py'}", home=home)
        (north,) = server.seat(["person", "Ana"], {"ties": "first", "open_bids": False})
        with north.events() as socket:
            sent = [north.get(), north.bid(13), north.bid(12)]
            assert all(view["countdowns"][1] for view in sent)
            before.append([sent, traffic(server, north, socket)])
        after.append(north.post("resign", match=1)["rounds"])
    assert before[0] == before[1] and after[0] != after[1]


def test_under_hidden_bids_nobody_is_told_that_another_laid_their_lowest_card(tmp_path):
    club = Club(Saves(tmp_path / "gops.db"))
    rules = gops.Rules(open_bids=False)
    table = club.tables.new(TableSetup(NORTH.account, (NORTH, SOUTH), rules, clock=5))
    table.begin()
    table.bid(NORTH.account, 1, 1, 7)
    club.wait(5)
    assert "late" not in view_of(table, NORTH.account)["words"]
    assert "lowest card for you" in view_of(table, SOUTH.account)["words"]["late"]


def test_under_hidden_bids_a_room_and_its_watchers_are_sent_no_card(serve, tmp_path):
    sent = []
    for twin in (0, 1):
        server = serve("--seed", 1, home=tmp_path / str(twin))
        host, players = server.owner(), [server.guest(), server.guest()]
        rules = {"open_bids": False, "ties": "cancel", "prize_order": "ascending"}
        room = (
            f"/api/rooms/{host.post('/api/rooms', 201, name='Club', rounds=1, rules=rules)['id']}"
        )
        for player, name in zip(players, ("North", "South"), strict=True):
            player.post(f"{room}/players", name=name)
        host.post(f"{room}/rounds", round=1)
        for player in players:
            player.table = player.get(room)["table"]
        for own, theirs in HIDDEN_BIDS:
            players[0].bid(own), players[1].bid(theirs[twin])
        watched, csv = host.get(f"{room}/tables/1"), host.request("GET", f"{room}/standings.csv")
        assert (sorted(watched["scores"]), watched["prize"], watched["rounds"]) == (
            [1, 2],
            None,
            [],
        )
        sent.append([watched, host.get(room) | {"revision": 0}, csv.text])
    assert sent[0] == sent[1]


def test_without_its_cookie_nobody_reads_a_seat_or_acts_for_it(server):
    north, south = server.seat(PAIR)
    cookieless = server.guest()
    cookieless.headers = {}
    for stranger in (server.guest(), server.owner(), cookieless):
        stranger.table = north.table
        for page in ("", "results", "invitation.svg"):
            assert list(stranger.get(page, 403)) == ["error"]
        for action in ("bids", "rematch", "resign", "finish", "pause", "hand", "hint", "close"):
            stranger.post(action, 403)
        for action in ("go-on", "withdraw", "transfers"):
            stranger.post(action, 403)
        assert "North" not in str(stranger.get("invitation"))
        with pytest.raises(InvalidStatus, match="403"), stranger.events():
            pass
    south.post("bids", 403, match=1, round=1, card=1, seat=0)
    south.post("resign", 403, match=1, seat=0)
    assert north.get()["laid"] == [False, False]


def test_nobody_sees_the_matches_of_another(server):
    browsers = [server.owner(), server.guest(), server.guest()]
    for browser in browsers:
        play_out(browser.open(["person", "easy"], rules={"cards": 2}))
    for own, browser in enumerate(browsers, 1):
        assert [line["id"] for line in browser.get("/api/history")["matches"]] == [own]
        figures = browser.get("/api/statistics")[0]["figures"]
        assert sum(int(figures[name]) for name in ("wins", "losses", "draws")) == 1
        for other in {1, 2, 3} - {own}:
            browser.get(f"/api/matches/{other}/review", 404)
            browser.post(f"/api/matches/{other}/resume", 404)
            browser.post(f"/api/matches/{other}/abandon", 404)
            browser.post(f"/api/matches/{other}/play-on", 404, round=1)
    assert len(server.saves.history()) == 1


def test_a_match_among_browsers_cannot_be_taken_off_its_table(server):
    north, _ = server.seat(PAIR)
    north.post("/api/matches/1/resume", 409)
    north.post("/api/matches/1/abandon", 409)


def test_a_link_preview_takes_no_seat(server):
    host, preview = server.guest().open(PAIR, name="North"), server.guest()
    assert preview.request("GET", f"/table/{host.table}").status_code == 200
    preview.get(host.path("seats"), 405)
    assert preview.get(host.path("invitation"))["free"] == 1


def test_a_seat_names_only_a_person_or_a_level(server):
    guest = server.guest()
    for bot in ("bot.py:Bot", "cmd:true", "perfect", "hard:rollouts=1", "gops.bots:Hard"):
        assert "a seat is one of" in guest.post("/api/tables", 400, seats=["person", bot])["error"]
