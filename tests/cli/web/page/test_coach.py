"""The coach in the page."""

from playwright.sync_api import expect

from browsing import DESKTOP
from gops import coach
from gops.coach.endgames import winning_cards
from gops.play.puzzles import Attempt


def test_a_puzzle_is_refuted_and_then_solved(server, visit):
    player = visit(f"{server.url}/puzzle?seed=3&level=2")
    attempt = Attempt(*coach.puzzles(1, seed=3, level=2), server.saves)

    def bid(card, answer):
        place = player.page.locator(".laid-out button").nth(attempt.view.hand.index(card))
        player.press(place)
        player.press(place)
        attempt.bid(card)
        expect(player.page.locator(".laid-out button")).to_have_count(len(attempt.view.hand))
        player.sees(answer)

    bid(next(card for card in attempt.view.hand if card != attempt.puzzle.answer), "Not the")
    while not attempt.solved:
        bid(winning_cards(attempt.view)[0], "is right")
    player.sees("Solved after 1 wrong card!")
    player.press("Another puzzle")
    player.sees("Only one card wins")


def test_a_hint_hides_and_practice_leads_back_to_the_review_of_a_resigned_match(server, visit):
    player = visit(server.link, DESKTOP)
    player.deal(cards=4)
    player.await_turn(1)
    for count in (1, 0):
        player.page.keyboard.press("h")
        expect(player.page.locator(".notice").get_by_text("Mix your bids")).to_have_count(count)
    player.bid(1, 4)
    player.await_turn(2)
    for name in ("Menu", "Resign", "Resign", "Review"):
        player.press(name)
    player.sees("You resigned after round 1")
    player.press("Play on from here")
    player.await_turn(1)
    player.press("Menu")
    player.press("Back to the review")
    player.sees("Deal luck is which prize came up")


def test_a_new_guests_switch_for_crazys_memory_is_saved_at_once(server, visit):
    player = visit(server.url)
    player.press(player.page.get_by_role("radio", name="Crazy"))
    player.press(player.page.locator("summary"))
    with player.page.expect_response("**/api/settings"):
        player.press(player.page.get_by_label("Crazy remembers"))
    player.page.reload()
    expect(player.page.get_by_label("Crazy remembers")).to_be_checked()
