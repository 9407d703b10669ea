"""What lies around a match: saves, choices, statistics, reviews and the guided match."""

import gops
from gops.coach.endgames import winning_cards
from gops.play import Person, Visit
from gops.play.puzzles import Puzzles
from gops_cli.choices import Choices
from sample_games import random_game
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


def test_crazy_remembers_across_tables_and_only_the_same_browser(server):
    owner, guest = server.owner(), server.guest()
    play_out(owner.open(["person", "crazy"], rules=SHORT))
    play_out(guest.open(["person", "crazy"], rules=SHORT))
    server.restart()
    play_out(owner.open(["person", "crazy"], rules=SHORT))
    assert [server.saves.match(number).follows for number in (1, 3)] == [None, 1]


def test_a_new_guests_switches_are_kept(server):
    guest = server.guest()
    guest.post("/api/settings", sound=False, remember=True)
    home = guest.get("/api/home")
    assert home["switches"] == {"sound": False, "animation": True} and home["choices"]["remember"]
    assert server.owner().get("/api/home")["switches"]["sound"]


def test_a_guests_matches_are_counted_from_1(server):
    owner, guest = server.owner(), server.guest()
    for browser in (owner, guest, owner, guest):
        play_out(browser.open(["person", "easy"], rules={"cards": 2}))
    numbers = [[m["number"] for m in b.get("/api/history")["matches"]] for b in (owner, guest)]
    assert numbers == [[3, 1], [2, 1]]
    assert guest.get("/api/matches/2/review")["title"] == "Match 1"


def test_a_guest_has_a_rating_and_a_streak_of_their_own(serve):
    server = serve()
    guest, other = server.guest(), server.guest()
    play_out(guest.open(["person", "easy"]))
    assert guest.get("/api/rating")["rating"]["matches"] == 1
    assert guest.get("/api/readability")["readability"] is None
    assert other.get("/api/rating")["rating"] is None

    attempt, cards = Puzzles(server.saves).next(), []
    attempt.day = None
    while not attempt.solved:
        cards.append(winning_cards(attempt.view)[0])
        attempt.bid(cards[-1])
    assert "Streak: 1 day" in other.post("/api/puzzle", cards=cards)["streak"]
    assert "Streak: 0 days" in guest.post("/api/puzzle")["streak"]
    for wrong in ({"cards": [0]}, {"seed": 1, "level": 6}, {"seed": -1}, {"day": "soon"}):
        guest.post("/api/puzzle", 400, **wrong)


def test_an_imported_bot_keeps_its_name(server):
    seats = [Person("hard"), Person("easy", None)]
    server.saves.add_imported(random_game(gops.Rules(4), 1), seats)
    review = server.owner().get("/api/matches/1/review")
    assert (review["names"], review["habits_text"]) == (["hard", "easy"], None)
    assert server.owner().get("/api/history")["matches"][0]["players"] == "Between hard and easy"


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


def test_history_lists_the_matches(server):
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


def test_following_the_guide_wins_and_saves_nothing(server):
    guest = server.guest()
    guest.table = guest.post("/api/guided", 201)["id"]
    while not (view := guest.get())["over"]:
        guest.bid(view["guide"]["card"])
    assert view["results"] == ["win", "loss"]
    assert guest.get("/api/history")["matches"] == []
