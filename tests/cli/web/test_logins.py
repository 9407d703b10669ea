"""The owner's key is traded for a login, which no cookie and no log gives away."""

import httpx
import pytest

PAIR = ["person", "person"]


@pytest.fixture
def browser():
    """With a real jar, which like a browser's sends a host's cookies to every port."""
    with httpx.Client(trust_env=False, verify=False) as client:
        yield client


def log_in(browser, server, key=None):
    return browser.post(f"{server.url}/api/session", json={"key": key or server.key})


def is_owner(browser, server):
    return browser.get(f"{server.url}/api/home").json()["owner"]


def test_only_the_key_logs_in_and_no_cookie_holds_it(server, browser):
    assert server.link == f"{server.url}/#key={server.key}"
    assert log_in(browser, server, "x" * 43).status_code == 403 and not is_owner(browser, server)
    answer = log_in(browser, server)
    assert "HttpOnly" in answer.headers["set-cookie"] and server.key not in str(answer.headers)
    server.restart()
    assert is_owner(browser, server)
    for value in browser.cookies.values():
        assert log_in(browser, server, value).status_code == 403
    (login,) = (cookie for cookie in browser.cookies.jar if cookie.name != "gops")
    login.value = f"x{login.value}"
    assert not is_owner(browser, server)


def test_two_servers_on_one_host_keep_their_own_logins(serve, browser, tmp_path):
    first, second = serve(), serve(home=tmp_path / "second")
    log_in(browser, first)
    assert not is_owner(browser, second)
    log_in(browser, second)
    assert is_owner(browser, first) and is_owner(browser, second)


def test_a_guest_who_logs_in_keeps_their_seats_and_matches(server, browser):
    owner = server.owner().open(PAIR, name="North")
    table = server.url + owner.path("")
    browser.post(f"{table}/seats", json={"name": "South"})
    browser.post(f"{server.url}/api/tables", json={"seats": ["person", "easy"]})
    log_in(browser, server)
    view = browser.post(f"{table}/bids", json={"match": 1, "round": 1, "card": 1}).json()
    assert (view["seat"], view["bid"]) == (1, 1)
    home = browser.get(f"{server.url}/api/home").json()
    assert [each["table"] for each in home["tables"]] == [owner.table]
    assert [each["match"] for each in home["unfinished"]] == [2]
    assert browser.post(f"{server.url}/api/matches/2/resume").status_code == 200


def test_a_new_key_ends_every_login_and_no_seat(server, browser):
    owner, old_key = server.owner().open(PAIR, name="North"), server.key
    guest = server.guest().join(owner.table, "South")
    server.arguments = ("--new-key",)
    server.restart()
    assert server.key != old_key and log_in(browser, server, old_key).status_code == 403
    owner.get(status=403)
    assert guest.get()["seat"] == 1
    assert server.owner().get(owner.path(""))["seat"] == 0


def test_the_link_of_an_earlier_release_still_logs_in(server, browser):
    assert browser.get(f"{server.url}/?key=wrong").headers["location"] == "/#key="
    assert not is_owner(browser, server)
    assert browser.get(f"{server.url}/?key={server.key}").headers["location"] == "/"
    assert is_owner(browser, server)


def test_the_key_in_the_cookie_of_an_earlier_release_is_traded_too(server, browser):
    browser.cookies.set("gops", server.key, "127.0.0.1")
    assert is_owner(browser, server) and server.key not in browser.cookies.values()
    assert is_owner(browser, server)
