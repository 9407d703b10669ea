"""Whatever is sent, the answer is a view or a clear refusal, and no other table is touched.

GOPS_FUZZ_MESSAGES sets how many the slow sweep tries.
"""

import json
import os
import random
from contextlib import suppress
from urllib.parse import quote

import pytest
from websockets.exceptions import ConnectionClosed

from gops_cli.web.limits import Rate
from serving import next_view, play_out

MESSAGES = int(os.environ.get("GOPS_FUZZ_MESSAGES", "2000"))
PAIR = ["person", "person"]
RULES = {"cards": 3, "players": 2, "ties": "first", "first_to_target": True, "open_discards": False}
RULES |= {"prize_order": "descending", "open_bids": False}
JUNK = [
    *(None, True, False, -1, 0, 1, 2, 3, 14, 2**31, 2**63, 2**64, 10**400, 1.0, 1e999, -0.5),
    *("", " ", "1", "person", "crazy", "You", "\0", "\ud800", "\x1b]0;x\a", "\u202e", "<b>", "²"),
    *("'; --", "x" * 25, "x" * 3000, [], {}, [[]], [None], [1, 1], ["person"] * 3, {"cards": {}}),
]


def valid_messages(view):
    turn = {"match": view["match"], "round": view.get("round", 1)}
    table = {"name": "A", "seats": PAIR, "rules": RULES, "sharing": ["B"], "lots": True}
    return {
        "/api/tables": table | {"remember": True, "clock": 120},
        "/api/guided": {},
        "/api/rules": {"rules": RULES},
        "/api/settings": {"sound": True, "animation": False},
        "/api/matches/2/play-on": {"round": 1, "seat": 0},
        "/api/matches/3/resume": {},
        "/api/matches/3/abandon": {},
        "seats": {"name": "B"},
        "bids": turn | {"card": min(view.get("hand") or [1]), "seat": view["seat"]},
        "hand": {"hand": [2, 1], "seat": 0},
        "hint": turn,
        "pause": turn,
        "/api/session": {"key": "wrong"},
        **{action: {} for action in ("close", "transfers")},
        "reseat": {"seat": 1, "bot": "easy"},
        "go-on": {"match": view["match"], "seat": 1},
        **{
            action: {"match": view["match"]}
            for action in ("rematch", "withdraw", "resign", "finish")
        },
    }


def mutated(value, rng):
    """With one part left out, or replaced by junk."""
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.1:
        return rng.choice(JUNK)
    value = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.2:
        del value[key]
    else:
        value[key] = mutated(value[key], rng)
    return value


def odd_bytes(body, rng):
    for _ in range(rng.randrange(3)):
        body = mutated(body, rng)
    data = bytearray(json.dumps(body).encode())
    if rng.random() < 0.2:
        start = rng.randrange(len(data))
        data[start : start + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
    return bytes(data)


def odd_word(rng):
    return quote(str(rng.choice(JUNK)), safe="", errors="surrogatepass")


def odd_request(browser, view, rng):
    path, body = rng.choice(list(valid_messages(view).items()))
    if rng.random() < 0.85:
        return browser.request("POST", path, content=odd_bytes(body, rng))
    word = odd_word(rng)
    pages = [
        f"/api/tables/{word}",
        f"/api/matches/{word}/review",
        f"/?key={word}",
        f"/static/{word}",
    ]
    pages += [f"/api/matches/2/review?seat={word}", "results", "invitation", "/api/history", path]
    header = rng.choice(["cookie", "origin", "host", "x-forwarded-for", "x-forwarded-proto"])
    odd_header = {header: bytes(rng.choices(b'gops=;"[]:@%1.\xe9', k=8))}
    headers = odd_header if rng.random() < 0.4 else None
    return browser.request(rng.choice(["GET", "GET", "PUT"]), rng.choice(pages), headers)


@pytest.mark.parametrize("messages", [200, pytest.param(MESSAGES, marks=pytest.mark.slow)])
def test_odd_messages_are_refused_clearly(serve, messages):
    server, rng = serve(REQUESTS_OF_BROWSER=Rate(10**9, 1)), random.Random(1)
    bystander, _ = server.seat(PAIR)
    before, browser, statuses = bystander.bid(7), server.guest(), set()
    play_out(browser.open(["person", "easy"], rules={"cards": 2}))
    browser.open(["person", "easy"])
    for number in range(messages):
        if number % 20 == 0 or (look := browser.request("GET", "")).status_code == 404:
            browser.request("POST", "close")
            browser = browser if number < 1000 or number % 500 else server.guest()
            seats = rng.choice([PAIR, ["person", "hard"], ["easy", "person", "crazy"]])
            browser.open(seats, name="North", rules={"cards": 3})
            with browser.events() as socket, suppress(ConnectionClosed):
                socket.send(rng.choice([rng.randbytes(9), odd_word(rng)]))
                next_view(socket, lambda view: False)
            look = browser.request("GET", "")
        answer = odd_request(browser, look.json(), rng)
        statuses.add(answer.status_code)
        assert answer.status_code < 500, answer.request.content
        if answer.is_error:
            assert 0 < len(answer.json()["error"]) < 200, answer.request.content
    assert statuses >= {200, 201, 400, 403, 404, 405, 409}
    assert bystander.get() == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"\xe9x", "not valid JSON"),
        (b"[" * 4000, "not valid JSON"),
        (b"[]", "must be a JSON object"),
        (b"{}", "missing required field `seats`"),
        (b'{"seats": ["person", "easy"], "seed": 1}', "unknown field `seed`"),
        (b'{"seats": "person"}', "Expected `array`, got `str` - at `$.seats`"),
        (json.dumps({"seats": ["person"] * 7}).encode(), "2 to 6 seats, not 7"),
        (b'{"seats": ["easy", "easy"]}', "needs a seat for a person"),
        (b'{"seats": ["person", "person"]}', "give your name"),
        (b'{"seats": ["person", "easy"], "name": "\\u001b"}', "printable"),
        (b'{"seats": ["person", "easy"], "rules": {"cards": 14}}', "cards"),
        (b'{"seats": ["person", "easy"], "rules": {"players": 3}}', "with 2 seats"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(server, body, cause):
    answer = server.guest().request("POST", "/api/tables", content=body)
    assert answer.status_code == 400 and cause in answer.json()["error"]
