"""How Crazy bids, with two players and with three."""
