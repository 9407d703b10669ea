from gops.cards import symbol
from gops.coach.endgames import winning_cards
from gops_cli.commands.options import open_saves
from gops_cli.terminal.opening import Opening


async def test_a_puzzle_is_refuted_solved_and_followed_by_another(sit):
    async with sit(None) as seat:
        await seat.pilot.click("#puzzle")
        await seat.sees("Puzzle of the day", "Only one card wins", "Streak: 0 days")
        screen = seat.app.screen
        attempt = screen.attempt
        wrong = next(card for card in attempt.view.hand if card != attempt.puzzle.answer)
        await seat.press(*str(wrong), "enter")
        await seat.sees(f"Not the {symbol(wrong)}.", "another card.")
        while not attempt.solved:
            before, card = attempt.view, winning_cards(attempt.view)[0]
            await seat.press(*["right"] * (before.hand.index(card) + 1), "enter")
            await seat.sees(f"The {symbol(card)} is right.")
        await seat.press("enter")
        await seat.sees("Puzzle, level", "Only one card wins")
        await seat.press("escape")
        await seat.is_at(Opening)


async def test_crazys_memory_is_saved_when_it_is_switched(sit):
    async with sit(None) as seat:
        seat.app.screen.query_one("#crazy").focus()
        await seat.press("right")
        await seat.until(lambda: open_saves().setting("remember"))
