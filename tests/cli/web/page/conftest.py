import pytest

from browsing import PHONE, Player, chromium


@pytest.fixture(scope="module")  # Playwright holds this thread's event loop while it is open.
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def speed():
    """The page waits for the server to lay the last card, and to start each race."""
    return 1


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own, and fails the test if the page has a fault."""
    players = []

    def open_page(url, device=PHONE, **options):
        players.append(Player(browser, device | options))
        players[-1].page.goto(url)
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
    assert not [fault for player in players for fault in player.faults]
