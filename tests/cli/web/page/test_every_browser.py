"""Firefox, WebKit and Chromium play a whole match at one table."""

import pytest
from playwright.sync_api import expect

from other_browsers import firefox, webkit
from serving import wait_until

READY = ".felt:not([aria-busy]):has(.hand:not(.resting) button) h1"


@pytest.mark.slow
def test_three_browsers_play_a_whole_match(server, visit, tmp_path):
    host = visit(server.link)
    host.deal("Friends", {"Your name": "Chromium", "Third seat": "person"})
    with firefox(tmp_path / "firefox") as fox, webkit(tmp_path / "webkit") as kit:
        invitation, guests = host.invitation(), {"Firefox": fox, "WebKit": kit}
        for name, guest in guests.items():
            guest.open(f"{invitation}).")
            guest.click("form input")
            guest.type(name)
            guest.click("button", "JOIN")
            guest.find(".lobby h1, .felt h1")
        for guest in guests.values():
            guest.find(READY, "Round 1 of")
            guest.click(".bar button", "Menu")
            guest.find("dialog.menu button", "Resume")
            guest.click_at(5, 200)
            wait_until(lambda guest=guest: guest.evaluate("!document.querySelector('dialog')"))
        for number in range(1, 13):
            host.bid(number, number)
            for guest, card in ((fox, number + 1), (kit, 14 - number)):
                guest.find(READY, f"Round {number} of")
                if number % 2:
                    guest.click(f'.hand [data-card="{card}"]')
                    guest.click(".bid")
                else:
                    guest.type("a23456789tjqk"[card - 1] * 2)
        expect(host.results).to_be_visible()
        for guest in guests.values():
            guest.find("dialog.results .figures", "best streak")
            assert guest.evaluate("document.querySelector('.offline').textContent") == ""
            guest.click("dialog.results a", "Review")
            guest.find(".way-back a", "Back to the table")
    match = server.saves.match(1)
    assert match.names == ("Chromium", "Firefox", "WebKit")
    assert [played.bids for played in match.game.rounds] == [
        *((number, number + 1, 14 - number) for number in range(1, 13)),
        (13, 1, 1),
    ]
