"""The rules restated in plain Python, sharing nothing with the engine, to check it against."""


class Oracle:
    def __init__(self, rules, prizes):
        self.rules = rules
        self.deck = list(prizes)
        self.hands = [set(range(1, rules.cards + 1)) for _ in range(rules.players)]
        self.scores = [0] * rules.players
        self.pot = 0

    @property
    def over(self):
        target = sum(range(self.rules.cards + 1)) // self.rules.players + 1
        return not self.deck or (self.rules.first_to_target and max(self.scores) >= target)

    @property
    def prize(self):
        return 0 if self.over else self.deck[0]

    @property
    def later(self):
        return sorted(self.deck if self.over else self.deck[1:])

    @property
    def winner(self):
        best = _seats_with_most(self.scores)
        return best[0] if self.over and len(best) == 1 else None

    def shows(self, bidder, seat):
        """Whether this seat may know the bidder's cards."""
        return self.rules.open_bids or self.over or bidder == seat

    def play(self, bids, order=None):
        """Play a round. Returns its stake, and the seat that took it or None."""
        stake, self.pot = self.deck.pop(0) + self.pot, 0
        for hand, bid in zip(self.hands, bids, strict=True):
            hand.remove(bid)
        if self.rules.ties == "cancel":
            bids = [bid if bids.count(bid) == 1 else 0 for bid in bids]
        highest = _seats_with_most(bids)
        if len(highest) == 1:
            winner = highest[0]
        elif self.rules.ties == "first":
            winner = min(highest, key=order.index)
        else:
            self.pot = stake if self.rules.ties in ("carry", "cancel") else 0
            return stake, None
        self.scores[winner] += stake
        return stake, winner


def _seats_with_most(numbers):
    return [seat for seat, number in enumerate(numbers) if number == max(numbers)]
