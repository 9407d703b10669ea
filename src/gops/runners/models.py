"""A language model is run in this process: it only waits for its server, and needs no guarding."""

from concurrent.futures import CancelledError

from gops._core import View
from gops.bots._base import NativeBot
from gops.engine._rng import Rng
from gops.llm.model import DEFAULT_TIMEOUT, Exchange, LanguageModel, NoBidError
from gops.runners._adapters import PythonBot
from gops.runners.faults import Fault
from gops.runners.runner import Runner


class ModelRunner(Runner):
    """It raises Fault for an answer that cannot be played, and ServiceError for an outage."""

    def examine(self) -> bool:
        return False

    def begin_visit(self, seed: int) -> NativeBot:
        return PythonBot(self, self.rules, Rng(seed))

    def bid(self, view: View, rng: Rng) -> int:
        def keep(exchange: Exchange) -> None:
            self.listener(view, exchange)
            self._check_wanted()

        model: LanguageModel = self.entrant.bot
        self._check_wanted()
        try:
            return model.ask(view, self.conditions.move_timeout or DEFAULT_TIMEOUT, keep)
        except NoBidError as error:
            raise Fault(error.reason, f"gave no bid when asked twice ({error.cause})") from None

    def _check_wanted(self) -> None:
        if self.interrupted:  # Each request may cost money.
            raise CancelledError
