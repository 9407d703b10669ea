"""One run of `gops play`. Line mode and the full-screen table are two views of it."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import gops
from gops_cli.saves import ConflictError, Match, Saves, Status, Tally

if TYPE_CHECKING:
    from gops.coach import Hint

YOU = 0

# Roles of keyed random streams, clear of the engine's own. The last two add the seat.
_ROLE_DEAL, _ROLE_BID, _ROLE_MANNER = 1000, 1010, 1020


class Visit:
    """Deals, has the bots choose before the person does, and saves each round before it is shown.

    A method that fails leaves the visit and the saves as they were.
    """

    _match: Match

    def __init__(self, saves: Saves, seed: int | None = None, table: Path | None = None) -> None:
        self.saves = saves
        self._seed = seed
        self._table_path = str(table.resolve()) if table else None
        self._dealt = 0
        self._bots: list[gops.Bot] = []
        self._memories: dict[str | None, tuple[int, ...]] = {}
        self._stateless_bots: dict[tuple[str, str | None, int], gops.Bot] = {}

    @property
    def view(self) -> gops.View:
        """All that a screen may show: no deal and no pending bid."""
        return self._match.game.view(YOU)

    @property
    def difficulty(self) -> str:
        return str(self._match.difficulty)

    @property
    def match_id(self) -> int:
        return self._match.id

    @property
    def status(self) -> Status:
        return self._match.status

    @property
    def hand(self) -> list[int]:
        """The person's cards, in the order they keep them."""
        held = self.view.hand
        return [card for card in self._match.hand_order if card in held]

    def start(self, difficulty: str, rules: gops.Rules, abandon: Match | None = None) -> None:
        """Deal a match. The caller names the unfinished match that the person agreed to give up."""
        game = gops.Game(rules, seed=self._next_seed())
        match = Match(
            game,
            "unfinished",
            difficulty,
            table_path=self._table_path if difficulty == "perfect" else None,
            memory=self._memories.get(difficulty, ()),
            number=self._dealt,
            hand_order=game.view(YOU).hand,
        )
        bots = self._seat_bots(match)
        match = replace(match, bot_bids=_choose_bids(bots, game))
        self._sit_down(self.saves.begin(match, abandon), bots)

    def resume(self, match: Match) -> None:
        if match.table_path and self._table_path:  # The table may have moved since the save.
            match = replace(match, table_path=self._table_path)
        bots = self._seat_bots(match)
        # The saved bids stand. This only makes a bot do its slow work, or fail, before the next.
        _choose_bids(bots, match.game)
        self._sit_down(match, bots)

    def bid(self, card: int, order: Sequence[int] | None = None) -> gops.Round:
        """Play a round. After a ConflictError the visit holds the match as it now stands."""
        game = copy.copy(self._match.game)
        played = game.play(card, *self._match.bot_bids, order=order)
        match = replace(
            self._match, game=game, status=_status(game), bot_bids=_choose_bids(self._bots, game)
        )
        try:
            self.saves.advance(match)
        except ConflictError:
            self._match = self.saves.match(match.id)
            raise
        self._match = match
        if game.over and hasattr(self._bots[0], "finish"):
            self._memories[match.difficulty] = (*match.memory, match.id)
        return played

    def hint(self) -> "Hint":
        """Advice from the person's view alone. The match is marked before they can see it."""
        from gops import coach

        advice = coach.hint(self.view)
        self.saves.mark_hinted(self._match)
        return advice

    def arrange(self, hand: Sequence[int]) -> None:
        """Keep the person's cards in this order."""
        spent = [card for card in self._match.hand_order if card not in hand]
        match = replace(self._match, hand_order=(*hand, *spent))
        self.saves.arrange(match)
        self._match = match

    def manner(self, seat: int) -> gops.Rng:
        """A stream for when and from where a bot lays this round's card, unrelated to the card."""
        return _round_stream(self._match.game, _ROLE_MANNER + seat)

    def tally(self) -> Tally:
        """The statistics at this match's difficulty and rules."""
        empty = Tally(self.difficulty, self.view.rules)
        for tally in self.saves.statistics():
            if (tally.difficulty, tally.rules) == (empty.difficulty, empty.rules):
                return tally
        return empty

    def _sit_down(self, match: Match, bots: list[gops.Bot]) -> None:
        self._match, self._bots = match, bots
        self._dealt = max(self._dealt, match.number + 1)
        self._memories[match.difficulty] = match.memory
        self._table_path = self._table_path or match.table_path

    def _next_seed(self) -> int | None:
        if self._seed is None or self._dealt == 0:
            return self._seed
        return int(gops.Rng(self._seed, game=self._dealt, role=_ROLE_DEAL).random() * 2**53)

    def _seat_bots(self, match: Match) -> list[gops.Bot]:
        """A bot for each other seat. One that learns is taught its memory afresh."""
        remembered = [self.saves.match(match_id).game for match_id in match.memory]
        bots = []
        for seat in range(1, match.game.rules.players):
            key = (str(match.difficulty), match.table_path, seat)
            bot = self._stateless_bots.get(key) or _create_bot(*key[:2])
            if finish := getattr(bot, "finish", None):
                for game in remembered:
                    if seat < game.rules.players:
                        finish(game.view(seat))
            else:  # Kept, so that `perfect` solves its deck only once.
                self._stateless_bots[key] = bot
            bots.append(bot)
        return bots


def _create_bot(difficulty: str, table_path: str | None) -> gops.Bot:
    if difficulty not in gops.bots.builtin_bots():  # A save must never name code to run.
        raise gops.GopsError(f"{difficulty!r} is not a built-in bot")
    return gops.bots.Perfect(table=table_path) if table_path else gops.create_bot(difficulty)


def _round_stream(game: gops.Game, role: int) -> gops.Rng:
    return gops.Rng(game.seed, game=len(game.rounds), role=role)


def _choose_bids(bots: list[gops.Bot], game: gops.Game) -> tuple[int, ...]:
    if game.over:
        return ()
    return tuple(
        bot.bid(game.view(seat), _round_stream(game, _ROLE_BID + seat))
        for seat, bot in enumerate(bots, 1)
    )


def _status(game: gops.Game) -> Status:
    if not game.over:
        return "unfinished"
    if game.winner == YOU:
        return "win"
    return "draw" if game.scores[YOU] == max(game.scores) else "loss"
