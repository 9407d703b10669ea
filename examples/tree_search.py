"""A tree search for simultaneous moves. Try: gops match examples/tree_search.py:TreeSearch normal

In each position every seat picks its bid on its own, by UCB1, as if the others were luck. This is
decoupled UCT. No seat sees another's bid, as one would in a search that takes turns.
"""

from math import inf, log, sqrt


class Choice:
    """How each card has done for one seat in one position."""

    def __init__(self, hand, rng):
        cards = list(hand)
        rng.shuffle(cards)  # Tried in one order, equal hands would only ever meet as ties.
        self.tries = dict.fromkeys(cards, 0)
        self.score = dict.fromkeys(cards, 0.0)

    def next_card(self, exploration):
        doubt = exploration * sqrt(log(1 + sum(self.tries.values())))

        def promise(card):
            tries = self.tries[card]
            return self.score[card] / tries + doubt / sqrt(tries) if tries else inf

        return max(self.tries, key=promise)


class TreeSearch:
    """Bids the card that `simulations` trips down the tree have tried most."""

    def __init__(self, simulations=500, exploration=0.15, rollouts=128):
        self.simulations, self.exploration, self.rollouts = simulations, exploration, rollouts

    def bid(self, view, rng):
        tree, mine = {}, None
        for _ in range(self.simulations):
            root = view.sample_position(rng)  # With hidden bids, a new guess at the other hands.
            if root not in tree:
                tree[root] = [Choice(hand, rng) for hand in root.hands]
                mine = tree[root][view.seat] = mine or tree[root][view.seat]  # One for all guesses.
            self.simulate(root, tree, rng)
        return max(mine.tries, key=mine.tries.get)

    def simulate(self, position, tree, rng):
        """Go down to a position that is new, and return each seat's score from there."""
        if position.over or position not in tree:
            tree[position] = [Choice(hand, rng) for hand in position.hands]
            return self.estimate(position, rng)
        bids = [choice.next_card(self.exploration) for choice in tree[position]]
        scores = self.simulate(position.after(*bids, rng=rng), tree, rng)
        for choice, card, score in zip(tree[position], bids, scores, strict=True):
            choice.tries[card] += 1
            choice.score[card] += score
        return scores

    def estimate(self, position, rng):
        """Each seat's score from 0 to 1 if all bid at random, with draws shared."""
        found = position.rollouts(self.rollouts, rng)
        return [(wins + found.draws / len(found.wins)) / self.rollouts for wins in found.wins]
