"""In any order of joins, bids, leaves, timeouts and restarts, no bid is lost or leaked, and those
who stay can reach an end.

Two tables get the same calls, except that seat 1 once lays a different card at the second. Until
that is turned over, nobody else may see a difference between them.
"""

import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gops
from gops.play import Person, Saves
from gops.play.rows import to_match
from gops.play.tables import NotAllowedError
from gops.play.tables.timing import PATIENCE_SECONDS
from sample_clubs import Club

CARDS = 4
ACCOUNTS = ["", "a", "b", "c"]
ACTIONS = ["bid"] * 8 + ["join", "wait"] * 3 + ["go_on"] * 3 + ["restart", "rematch"] * 2
ACTIONS += ["leave", "resign", "come_back", "transfer", "withdraw", "reseat", "finish"]

tables = st.fixed_dictionaries(
    {
        "others": st.sampled_from([[None], [None, None], [None, "easy"], [None, "easy", None]]),
        "ties": st.sampled_from(["carry", "first", "cancel"]),
        "open_bids": st.booleans(),
        "clock": st.sampled_from([None, None, 5]),
        "joined": st.integers(0, 2).map(lambda missing: 2 - missing),
    }
)
steps = st.lists(st.tuples(st.sampled_from(ACTIONS), *[st.integers(0, 11)] * 2), min_size=25)


class Evening:
    """One table, and every card that it has accepted."""

    def __init__(self, saves, others, joined, **choices):
        self.club, self.accepted = Club(saves), {}
        self.table = self.club.open(Person("Host"), *others, cards=CARDS, **choices)
        for account in ACCOUNTS[1 : 1 + min(joined, others.count(None))]:
            self.table.join(Person(account, account))

    @property
    def seated(self):
        return [person.account for person in self.table.setup.people.values()]

    def do(self, action, who, number):
        with suppress(gops.GopsError):  # A refusal must only leave everything sound.
            self._do(action, self.seated[who % len(self.seated)], number)

    def _do(self, action, account, number):
        table, stranger = self.table, ACCOUNTS[number % len(ACCOUNTS)]
        seen = table.seen_by(account)
        match = seen["match"] if seen else 0
        if action == "join":
            table.join(Person("Guest", stranger))
        elif action == "wait":
            self.club.wait([1, 7, PATIENCE_SECONDS][number % 3])
        elif action == "restart":
            self.table = self.club.restarted(table)
        elif action == "transfer":
            table.transfer(table.offer_transfer(account), stranger)
        elif action == "reseat":
            table.reseat(account, number % 3, "easy" if number % 2 else None)
        elif action == "go_on":
            self.club.wait(PATIENCE_SECONDS * (number % 2))
            table.go_on(account, match, number % 3)
        elif action in ("leave", "come_back"):
            getattr(table, action)(account)
        elif action != "bid":
            getattr(table, action)(account, match)
        elif seen and seen["hand"]:
            self.bid(account, seen["hand"][number % len(seen["hand"])])

    def bid(self, account, card):
        seen = self.table.seen_by(account)
        self.table.bid(account, seen["match"], seen["round"], card)
        self.accepted[self.table.setup.match_id, seen["round"], seen["seat"]] = card

    def check_no_bid_is_lost(self):
        """Each is in the saves, unless resigning ended the match before it was turned over."""
        with self.club.saves._store.database.reading() as connection:
            saved = {
                row["id"]: to_match(row) for row in connection.execute("SELECT * FROM matches")
            }
        for (match_id, number, seat), card in self.accepted.items():
            match = saved[match_id]
            if number <= len(match.game.rounds):
                assert match.game.rounds[number - 1].bids[seat] == card
            else:
                assert match.bids[seat] == card or len(match.remaining) < 2

    def views(self, but=None):
        table = self.table
        table.open()
        seen = {account: table.seen_by(account) for account in self.seated if account != but}
        return seen, table.revision, table.overdue(), table.gone(), table.next_tick()

    def reach_an_end(self, who):
        """One person acts, and nobody else ever does again."""
        table, seen = self.table, self.table.seen_by(self.seated[0])
        if seen is None:
            stayer = table.setup.host
            while None in table.setup.seats:
                table.reseat(stayer, table.setup.seats.index(None), "easy")
        else:
            playing = [s for s in table.setup.people if seen["absences"][s] != "resigned"]
            assert playing or seen["over"]
            seats = playing or list(table.setup.people)
            stayer = table.setup.people[seats[who % len(seats)]].account
        for _ in range(CARDS):
            if not (seen := table.seen_by(stayer))["over"] and seen["bid"] is None:
                self.bid(stayer, seen["hand"][0])
            self.go_on(stayer)
        seen = table.seen_by(stayer)
        for result, absence in zip(seen["results"], seen["absences"], strict=True):
            assert result == "loss" or absence in (None, "clinched")
        table.rematch(stayer, seen["match"])
        self.go_on(stayer)
        table.rematch(stayer, seen["match"])
        assert table.seen_by(stayer)["match"] == seen["match"] + 1

    def go_on(self, stayer):
        self.club.wait(PATIENCE_SECONDS)
        for seat in set(self.table.overdue()) - set(self.table.setup.seats_of(stayer)):
            self.table.go_on(stayer, self.table.seen_by(stayer)["match"], seat)


def play(choices, actions, who):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        files = [Saves(Path(folder, name)) for name in ("a.db", "b.db")]
        for saves in files:
            stack.enter_context(saves.kept_open())
            saves._store.database._kept.execute("PRAGMA synchronous = OFF")  # No power is cut here.
        evening, twin = (Evening(saves, **choices) for saves in files)
        parted_in = None  # The match and round in which the twin's seat 1 laid another card.
        for action, by, number in actions:
            account = evening.seated[by % len(evening.seated)]
            is_secret = action == "bid" and evening.table.setup.seats_of(account) == [1]
            before = evening.table.seen_by(account)
            evening.do(action, by, number)
            if evening.table.is_removed:
                return
            evening.check_no_bid_is_lost()
            for stranger in set(ACCOUNTS) - set(evening.seated):
                with pytest.raises(NotAllowedError):
                    evening.table.seen_by(stranger)
            if twin is None:
                continue
            parts = is_secret and before and before["bid"] is None and not parted_in
            twin.do(action, by, number + 1 if parts else number)
            parted_in = (before["match"], before["round"]) if parts else parted_in
            now = evening.table.seen_by(evening.seated[0])
            if parted_in and (now["over"] or (now["match"], now["round"]) != parted_in):
                twin = None  # The cards are turned over.
            else:
                holder = getattr(evening.table.setup.seats[1], "account", None)
                assert evening.views(but=holder) == twin.views(but=holder)
        evening.reach_an_end(who)
        evening.check_no_bid_is_lost()


@pytest.mark.parametrize("evenings", [15, pytest.param(400, marks=pytest.mark.slow)])
def test_any_order(evenings):
    settings(max_examples=evenings)(given(tables, steps, st.integers(0, 2))(play))()
