"""Plays the page of gops serve in a real Chromium, by touch or by mouse."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from extras import missing
from serving import PATIENCE, wait_until

# The first is the same engine without the windows, and takes far less time.
NAMES = ("chromium-headless-shell", "chromium", "google-chrome", "chromium-browser")
# Playwright switches off its background networking. This leaves it no other host to find.
ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *localhost, EXCLUDE 127.0.0.1"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1024, "height": 640}}

expect.set_options(timeout=1000 * PATIENCE)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        paths = (*map(shutil.which, NAMES), playwright.chromium.executable_path)
        path = next((path for path in paths if path and Path(path).exists()), None)
        if not path:
            missing("No browser was found: install chromium, or run `playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=path, args=[ONLY_LOOPBACK])
        yield browser
        browser.close()


class Player:
    """One browser, with cookies of its own. Nothing moves in it unless the options say so."""

    def __init__(self, browser, options):
        self.touches, self.faults = options.get("has_touch", False), []
        self.page = browser.new_context(**{"reduced_motion": "reduce"} | options).new_page()
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note)

    def _note(self, message):
        """A breach of the content security policy is a fault, and a lost connection is none."""
        if message.type == "error" and not message.text.startswith(("Failed to load", "WebSocket")):
            self.faults.append(message.text)

    def press(self, target):
        """A locator, or part of a button's or a link's name."""
        if isinstance(target, str):
            # A dialog that is still being filled would move its buttons from under the press.
            target = self.page.locator("body:not(:has(dialog[aria-busy]))").locator(
                self.control(target)
            )
        target.tap() if self.touches else target.click()

    def control(self, name):
        button, link = (self.page.get_by_role(role, name=name) for role in ("button", "link"))
        return button.or_(link).last

    def sees(self, text):
        expect(self.page.locator("#screen, .offline").get_by_text(text).last).to_be_visible()

    def wait_until(self, condition):
        """Playwright runs a test's handlers only during a call."""
        wait_until(lambda: self.page.evaluate("true") and condition())

    def deal(self, company="Bots", fields=None, cards=13):
        """`fields` has the text or the option for each label of the opening screen."""
        self.press(self.page.get_by_role("radio", name=company))
        self.press(self.page.locator("summary"))
        for label, value in ({"Cards in a suit": str(cards)} | (fields or {})).items():
            control = self.page.get_by_label(label)
            if value is True:
                self.press(control.first)
            elif control.evaluate("element => element.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(value)
        self.page.get_by_role("button", name="PLAY", exact=True).click()

    def invitation(self):
        return self.page.get_by_label("Invitation link", exact=True).input_value()

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("JOIN")

    def card(self, card):
        return self.page.locator(f'.hand [data-card="{card}"]')

    def hand(self):
        cards = self.page.locator(".hand button")
        return cards.evaluate_all("cards => cards.map(card => Number(card.dataset.card))")

    def await_turn(self, number):
        ready = ".felt:not([aria-busy]):has(.hand:not(.resting) button)"
        self.page.locator(ready).get_by_role("heading", name=f"Round {number} of").wait_for()

    def bid(self, number, card):
        self.await_turn(number)
        self.press(self.card(card))
        self.press(self.card(card))

    def drag(self, card, right=0, up=0):
        """By so many of the card's own widths and heights."""
        self.card(card).hover(trial=True)  # It waits for the card to lie still.
        box = self.card(card).bounding_box()
        width = self.card(card).evaluate("card => card.offsetWidth")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 3
        path = [(x + right * width * n / 3, y - up * box["height"] * n / 3) for n in range(4)]
        if self.touches:
            screen = self.page.context.new_cdp_session(self.page)
            points = [*([{"x": x, "y": y}] for x, y in path), []]
            for kind, touching in zip(["Start", *["Move"] * 3, "End"], points, strict=True):
                screen.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touching}
                )
            return
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        for point in path[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    @property
    def results(self):
        return self.page.locator("dialog.results")
