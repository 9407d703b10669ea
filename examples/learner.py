"""A bot that learns during a visit. Try: gops match examples/learner.py:Learner mirror"""


class Learner:
    """Remembers the top bid against it for each prize, and goes just above it the next time."""

    def __init__(self):
        self.expected = {}

    def bid(self, view, rng):
        if view.prize not in self.expected:
            return rng.choice(view.hand)
        enough = [card for card in view.hand if card > self.expected[view.prize]]
        return enough[0] if enough else view.hand[0]

    def finish(self, view):
        for played in view.rounds:
            others = [bid for seat, bid in enumerate(played.bids) if seat != view.seat]
            self.expected[played.prize] = max(others)
