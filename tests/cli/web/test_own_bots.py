"""gops serve --bot: a browser plays the bots that the owner has named, and no others."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from serving import play_out, wait_until

SHORT = {"cards": 3}
BOT = """
import pathlib, time

class Bot:
    def bid(self, view, rng):
        if len(view.hand) == 2:
            {}
        return max(view.hand)
"""


@pytest.fixture
def bot(tmp_path):
    """Gives the option for a bot that does this before its second bid."""

    def write(name, statement="pass"):
        (tmp_path / f"{name}.py").write_text(BOT.format(statement))
        return "--bot", f"{name}={tmp_path / name}.py"

    return write


def test_a_named_bot_is_offered_played_saved_and_reviewed(serve, bot):
    option = bot("ana")
    guest = serve(*option).guest()
    offered = guest.get("/api/home")["bots"]
    assert offered[-1]["name"] == "ana" and "ana.py" not in str(offered)
    for seat in (option[1], option[1].removeprefix("ana="), "ana.py"):
        guest.post("/api/tables", 400, seats=["person", seat])
    guest.open(["person", "ana"], rules=SHORT).bid(3)
    guest.server.restart()
    assert [each["bids"][1] for each in play_out(guest)["rounds"]] == [3, 2, 1]
    assert guest.get("/api/matches/1/review")["names"] == ["You", "ana"]
    guest.table = guest.post("/api/matches/1/play-on", 201, round=2)["id"]
    assert play_out(guest)["names"][1] == "ana"


def test_a_saved_table_runs_no_bot_that_was_not_named_again(serve, bot):
    server = serve(*bot("ana"))
    owner = server.owner().open(["person", "ana"], rules=SHORT)
    arguments, server.arguments = server.arguments, ()
    server.restart()
    assert "--bot ana=BOT" in owner.get(status=409)["error"] and server.take_errors()
    assert not psutil.Process(server.process.pid).children()
    assert b"ana.py" not in b"".join(file.read_bytes() for file in server.home.glob("gops.db*"))
    server.arguments = arguments
    server.restart()
    assert play_out(owner)["results"]


def test_a_bot_that_fails_ends_its_match_and_only_the_owner_is_told_why(serve, bot):
    server = serve(*bot("ana", "raise ValueError('a private matter')"))
    owner = server.owner().open(["person", "person", "ana"], name="North", rules=SHORT)
    guest = server.guest().join(owner.table, "South")
    owner.bid()
    view = guest.bid()
    assert (view["status"], view["results"], len(view["rounds"])) == ("abandoned", None, 1)
    assert view["words"]["note"].startswith("ana failed in round 2.") and "private" not in str(view)
    assert "a private matter" in owner.get()["words"]["note"]
    owner.post("rematch", match=1)
    assert guest.post("rematch", match=1)["match"] == 2
    assert server.take_errors().count("a private matter") == 1


def test_bots_that_hang_hold_up_no_other_table(serve, bot, tmp_path):
    go = tmp_path / "go"
    hang = f"while not pathlib.Path({str(go)!r}).exists(): time.sleep(0.01)"
    server = serve(*bot("slow", hang), *bot("ana"))
    stuck = server.guest().open(["person", "slow"], rules=SHORT)
    with ThreadPoolExecutor() as pool:
        answered = pool.submit(stuck.bid)
        for other in ("ana", "crazy", "easy"):
            assert play_out(server.guest().open(["person", other], rules=SHORT))["results"]
        assert not answered.done()
        go.touch()


@pytest.mark.slow
def test_a_bot_that_never_answers_ends_its_match(serve, bot):
    server = serve(*bot("ana", "time.sleep(1000)"), bot_seconds=10)
    view = server.owner().open(["person", "ana"], rules=SHORT).bid()
    assert view["status"] == "abandoned" and "ana failed in round 2" in view["words"]["note"]
    assert server.take_errors()


def test_only_so_many_bots_run_and_none_outlives_the_server(serve, bot):
    server = serve(*bot("ana"), MAX_AWAKE=1)
    guests = [server.guest().open(["person", "ana"], rules=SHORT) for _ in range(2)]
    process = psutil.Process(server.process.pid)
    running = len(process.children())
    guests.append(server.guest().open(["person", "ana"], rules=SHORT))
    assert len(process.children()) == running
    assert play_out(guests[0])["results"]
    children = process.children()
    server.process.terminate()
    wait_until(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))


def test_a_mistyped_bot_is_refused_before_the_server_starts(cli):
    result = cli("serve", "--no-browser", "--port", 0, "--bot", "ana=missing.py")
    assert result.returncode == 2 and "missing.py" in result.stderr
