"""What lies around a match: saves, choices, statistics, reviews and the guided match."""

from gops.play import Person, Visit
from gops_cli.choices import Choices
from serving import play_out

SHORT = {"cards": 4}


def test_the_owner_shares_saves_and_statistics_with_gops_play(server, cli, cli_json):
    cli("play", "--plain", "--new", "--difficulty", "easy", "--cards", 3, stdin="2\n")
    owner = server.owner()
    (saved,) = owner.get("/api/home")["unfinished"]
    owner.table = owner.post(f"/api/matches/{saved['match']}/resume", 201)["id"]
    assert owner.get()["hand"] == [1, 3]
    result = play_out(owner)["results"][0]
    assert [match["status"] for match in cli_json("history", "--json")] == [result]
    assert [each["heading"] for each in owner.get("/api/statistics")] == ["Against Easy"]


def test_a_table_follows_a_bid_made_in_the_terminal(server):
    owner = server.owner().open(["person", "easy"], rules=SHORT)
    terminal = Visit(saves=server.saves)
    terminal.resume(server.saves.unfinished()[0].id)
    terminal.bid(0, 4)
    owner.post("bids", 409, match=1, round=1, card=1)
    assert owner.get()["hand"] == [1, 2, 3]
    terminal.bid(0, 3)
    assert owner.get()["hand"] == [1, 2]


def test_the_last_level_and_rules_are_remembered_for_each_browser(server):
    owner = server.owner().open(["person", "crazy"], rules=SHORT, remember=True)
    choices = owner.get("/api/home")["choices"]
    assert (choices["bots"], choices["rules"]["cards"], choices["remember"]) == (["crazy"], 4, True)
    assert Choices.last(server.saves).seats == (Person(), "crazy")
    assert server.guest().get("/api/home")["choices"]["bots"] == ["normal"]


def test_crazy_remembers_another_table_only_when_asked(server):
    owner = server.owner()
    for remember in (False, False, True):
        play_out(owner.open(["person", "crazy"], rules=SHORT, remember=remember))
    assert [server.saves.match(number).follows for number in (1, 2, 3)] == [None, None, 2]


def test_the_switches_are_kept(server):
    guest = server.guest()
    guest.post("/api/settings", 403, sound=False)
    guest.open(["person", "easy"]).post("/api/settings", sound=False)
    assert guest.get("/api/home")["switches"] == {"sound": False, "animation": True}
    assert server.owner().get("/api/home")["switches"]["sound"]


def test_a_review_comes_afterwards_and_can_be_played_on_outside_the_statistics(server):
    north, south = server.seat(["person", "person"], SHORT)
    north.get("/api/matches/1/review", 409)
    north.post("/api/matches/1/play-on", 409, round=1)
    rounds = play_out(north, south)["rounds"]

    review = south.get("/api/matches/1/review")
    assert (review["seat"], review["names"]) == (1, ["North", "You"])
    assert review["rounds"][1]["hands"] == [[1, 2, 3], [2, 3, 4]]
    assert all(each["judged"]["text"].startswith("Your ") for each in review["rounds"])
    south.get("/api/matches/1/review?seat=0", 403)

    statistics = south.get("/api/statistics")
    south.table = south.post("/api/matches/1/play-on", 201, round=2)["id"]
    view = south.get()
    assert (view["round"], view["hand"], view["prize"]) == (2, [2, 3, 4], rounds[1]["prize"])
    play_out(south)
    assert south.get("/api/statistics") == statistics


def test_history_and_costs_list_the_matches(server):
    owner = server.owner()
    for _ in range(2):
        play_out(owner.open(["person", "normal"], rules=SHORT))
    owner.open(["person", "normal"])
    lines = owner.get("/api/history")["matches"]
    assert [(line["id"], line["review"], line["resume"]) for line in lines] == [
        (3, False, True),
        (2, True, False),
        (1, True, False),
    ]
    assert {each["id"]: each["cost"] for each in owner.get("/api/costs")} == server.saves.costs(2)


def test_following_the_guide_wins_and_saves_nothing(server):
    guest = server.guest()
    guest.table = guest.post("/api/guided", 201)["id"]
    while not (view := guest.get())["over"]:
        guest.bid(view["guide"]["card"])
    assert view["results"] == ["win", "loss"]
    assert guest.get("/api/history")["matches"] == []
