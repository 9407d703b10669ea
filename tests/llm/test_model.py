"""A language model as a bot, against a scripted server."""

import itertools
import json
import threading
import time
from functools import partial
from pathlib import Path

import pytest

import gops
from gops.arena import Usage, check, exploit, match, read_game, tournament
from gops.play import Person, Visit
from sample_bots import Highest
from scripted_model import hand_in, highest

KEY = "sk-not-a-real-key"
SMALL = {"rules": gops.Rules(cards=4), "seed": 1, "jobs": 1}
play = partial(match, b="easy", games=6, **SMALL)


def test_it_plays_as_its_replies_say_and_each_game_is_a_sample(server, caplog):
    result, python = play(f"A={server.bot}"), play(Highest, isolate=False)
    assert (result.wins, result.margin, result.samples) == (python.wins, python.margin, 6)
    assert result.usage == (Usage("A", 18, 1800, 126),)
    assert len(server.requests) == 18
    assert "A will make up to 18 requests" in caplog.text


def test_its_parameters_reach_the_server(server, write, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    prompt = write("prompt.txt", "\ufeffBe {brief}.\r\n{game}\r\nThanks.")
    bot = gops.create_bot(f"llm:model=org/m:7b,temperature=0.5,max_tokens=9,prompt={prompt}")
    view = gops.Game().view(0)
    assert bot.bid(view, gops.Rng()) == 13
    message = {"role": "user", "content": f"Be {{brief}}.\n{gops.llm.prompt(view)}\nThanks."}
    options = {"model": "org/m:7b", "temperature": 0.5, "max_tokens": 9}
    assert server.requests == [options | {"messages": [message], "key": f"Bearer {KEY}"}]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("llm", "needs a model"),
        ("llm:model=m", "needs an address"),
        ("llm:model=m,url=localhost:8000", "must be like http"),
        (f"llm:model=m,url=http://me:{KEY}@127.0.0.1/v1", "no password"),
        (f"llm:model=m,url=http://127.0.0.1/v1,api_key={KEY}", "no parameter api_key"),
        ("llm:model=m,url=http://127.0.0.1/v1,temperature=hot", "temperature"),
        ("llm:model=m,url=http://127.0.0.1/v1,prompt=missing", "cannot read the prompt"),
    ],
)
def test_a_wrong_name_is_refused_before_any_request(bot, cause):
    with pytest.raises(gops.ArgumentError, match=cause) as refused:
        tournament([bot, "easy", "random"], forfeit=True)
    assert KEY not in str(refused.value)


def test_a_bad_answer_is_asked_for_again_with_the_reason(server, tmp_path):
    server.answer = lambda request: highest(request) if request["messages"][1:] else "[9]"
    result = play(server.bot, games=1, records=tmp_path / "games")
    assert (result.forfeits, result.usage[0].requests) == ((0, 0), 6)
    first, second, *_ = exchanges = read_game(tmp_path / "games").exchanges
    assert [(e["seat"], e["round"]) for e in exchanges] == [(0, n) for n in (1, 1, 2, 2, 3, 3)]
    assert (first["reply"], second["reply"][-3:]) == ("[9]", "[4]")
    assert "9 is not in your hand, which is 1, 2, 3, 4" in second["prompt"]
    sent = [message["content"] for message in server.requests[1]["messages"]]
    assert sent == [first["prompt"], "[9]", second["prompt"]]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Hello", "unreadable"),
        ({"content": None}, "unreadable"),
        ("[9]", "illegal bid"),
        ({"content": "[1]", "finish_reason": "length"}, "cut off"),
    ],
)
def test_a_second_one_forfeits_and_the_run_goes_on(server, answer, reason):
    server.answer = lambda request: answer
    result = play(server.bot)
    assert [(count.reason, count.games) for count in result.forfeit_counts] == [(reason, 6)]
    assert (result.losses, len(server.requests), result.findings[0].games) == (6, 12, 0)
    assert "asked twice" in check([server.bot])[0].reason


def test_a_passing_rate_limit_costs_nothing(server):
    statuses = itertools.cycle([429, 503, None])
    server.answer = lambda request: (s, {}) if (s := next(statuses)) else highest(request)
    assert play(server.bot, games=2).forfeits == (0, 0)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((401, {"error": {"message": f"Incorrect key {KEY}"}}), "AuthenticationError"),
        ((429, {}), "RateLimitError"),
        ((500, {}), "InternalServerError"),
        ((200, "<html>"), "no chat completion"),
        ({"choices": []}, "no chat completion"),
    ],
)
def test_an_outage_stops_the_run_ready_to_resume(server, failure, cause, tmp_path, monkeypatch):
    def working(request):
        return f"Your key is {KEY}.\n{highest(request)}"

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    files = {"checkpoint": tmp_path / "run", "records": tmp_path / "games"}
    server.answer = lambda request: failure if len(server.requests) > 7 else working(request)
    with pytest.raises(gops.ServiceError, match=cause) as stopped:
        play(server.bot, forfeit=True, **files)
    server.answer, counts = working, []
    resumed = play(server.bot, progress=lambda done, _: counts.append(done), **files)
    assert (counts[0], resumed) == (2, play(server.bot))
    assert KEY not in "".join([str(stopped.value), *map(Path.read_text, files.values())])


@pytest.mark.parametrize(
    ("command", "key", "finished"),
    [
        (["match", "easy", "--cards", 6], "games", 1),
        (["exam"], "puzzles", 7),
        (["exploit", "--sample", "--cards", 4, "--asks", 1], "interrupted", True),
    ],
)
def test_an_outage_loses_nothing_that_was_finished(server, run_gops, command, key, finished):
    server.answer = lambda request: (401, {}) if len(server.requests) > 7 else highest(request)
    ran = run_gops(command[0], server.bot, *command[1:], "--jobs", 1, "--json")
    result = json.loads(ran.stdout)
    assert (ran.returncode, result["interrupted"], result[key]) == (1, True, finished)
    assert "cannot use the model" in ran.stderr


def test_a_server_that_does_not_answer_is_no_fault_of_the_model(server, monkeypatch):
    monkeypatch.setattr("gops.llm.model.RETRIES", 0)
    server.answer = lambda request: time.sleep(2) or "[1]"
    with pytest.raises(gops.ServiceError, match=r"no answer within 0\.1 s"):
        play(server.bot, forfeit=True, move_timeout=0.1)


def test_max_requests_caps_a_run_which_then_goes_on(server, tmp_path):
    bot, settings = f"{server.bot},max_requests=20", {"jobs": 8, "checkpoint": tmp_path / "run"}
    with pytest.raises(gops.ServiceError, match="20 max_requests"):
        play(bot, games=10, **settings)
    assert len(server.requests) == 20
    assert play(bot, games=10, **settings).games == 10


def test_a_capped_run_against_a_bot_that_learns_finishes_some_visits(server, tmp_path):
    bot = f"{server.bot},max_requests=100"
    settings = {"b": "crazy", "games": 50, "jobs": 8, "checkpoint": tmp_path / "run"}
    with pytest.raises(gops.ServiceError, match="100 max_requests"):
        play(bot, **settings)
    counts = []
    play(server.bot, progress=lambda done, _: counts.append(done), **settings)
    assert counts[0] >= 10


@pytest.mark.parametrize("raised", ["{bot},max_requests=99", "{bot}", "llm:max_requests=99,{rest}"])
def test_a_run_goes_on_with_a_higher_cap(server, tmp_path, raised):
    files = {"checkpoint": tmp_path / "run", "records": tmp_path / "games"}
    with pytest.raises(gops.ServiceError, match="7 max_requests"):
        play(f"{server.bot},max_requests=7", **files)
    bot = raised.format(bot=server.bot, rest=server.bot.removeprefix("llm:"))
    assert play(bot, **files).games == 6
    assert len(server.requests) < 7 + 6 * 3


def test_max_requests_caps_all_tables_together(server):
    bots, rules = {"Model": f"{server.bot},max_requests=3"}, gops.Rules(cards=3)
    visits = [Visit([Person(), "Model"], rules, bots=bots) for _ in range(2)]
    for visit in visits:
        visit.deal()
        visit.bid(0, 1)
    assert len(server.requests) == 3
    assert [visit.seen_by(0)["failure"] is None for visit in visits] == [True, False]


def test_every_job_has_a_request_in_flight(server):
    together = threading.Barrier(16, timeout=60)
    server.answer = lambda request: together.wait() * "" + highest(request)
    result = play(server.bot, games=16, jobs=16)
    server.answer = highest
    assert result == play(server.bot, games=16)


def test_a_changed_prompt_is_another_bot(server, write, tmp_path):
    bot = f"{server.bot},prompt={write('prompt.txt', 'Be bold.')}"
    play(bot, checkpoint=tmp_path / "run")
    write("prompt.txt", "Be shy.")
    with pytest.raises(gops.CheckpointError, match=r"prompt\.txt"):
        play(bot, checkpoint=tmp_path / "run")


def test_it_plays_in_a_tournament_and_with_adjusted_scores(server, spec):
    bots = {"model": server.bot, "python": spec("Highest"), "crazy": "crazy"}
    result = tournament(bots, games=4, adjust=True, **SMALL)
    assert result.usage == (Usage("model", 24, 2400, 168),)
    assert len(server.requests) == 24
    assert result.pairings[0].score == 0.5


def test_it_can_be_exploited_by_sampling(server):
    found = exploit(server.bot, sample=True, games=8, asks=2, **SMALL)
    assert (found.value, found.sampling.usage.requests) == (1, len(server.requests))
    server.answer = lambda request: "Hello"
    assert exploit(server.bot, sample=True, games=3, **SMALL).sampling.forfeits == 3


def test_a_match_ends_with_the_coachs_findings(server, run_gops):
    server.answer = lambda request: hand_in(request)[0]
    arguments = ("match", "hard", f"low={server.bot}", "--cards", 6, "--games", 12, "--seed", 1)
    (found,) = json.loads(run_gops(*arguments, "--json").stdout)["findings"]
    worst = found["mistakes"][0]
    assert (found["bot"], found["games"], worst["bid"]) == ("low", 12, min(worst["mine"]))
    position = {key: worst[key] for key in ("mine", "theirs", "prize", "later", "pot", "lead")}
    assert gops.solver.analyse(**position).strategy.get(worst["bid"], 0) == 0
    ran = run_gops(*arguments)
    assert ran.stderr.startswith("low will make up to 60 requests")
    assert "low made 60 requests, with 6,000 tokens in and 420 out." in ran.stdout
    assert f"Game {worst['game']}, round {worst['round']}" in ran.stdout
    assert found["habits"][0]["description"] in ran.stdout


def test_records_of_version_2_open():
    path = Path(__file__).parents[1] / "data" / "arena-games-v2.jsonl"
    assert json.loads(path.read_text())["version"] == 2
    assert [exchange["reply"][-3:] for exchange in read_game(path).exchanges] == ["[3]", "[2]"]
