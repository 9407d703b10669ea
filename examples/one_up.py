"""A bot in ten lines. Try: gops match examples/one_up.py:OneUp normal"""


class OneUp:
    """Bids `step` above the stake. If it cannot, it throws its lowest card."""

    def __init__(self, step=1):
        self.step = step

    def bid(self, view, rng):
        enough = [card for card in view.hand if card >= view.stake + self.step]
        return enough[0] if enough else view.hand[0]

    def policy(self, view):  # Optional: it lets `gops exploit` find the weak spots.
        return {self.bid(view, None): 1.0}
