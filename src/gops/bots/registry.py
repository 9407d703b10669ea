"""The built-in bots by name. Each is imported when it is first wanted, as some need the solver."""

import importlib
from typing import Any, Final, NamedTuple

LEVELS: Final = ("easy", "normal", "hard", "crazy")


class Builtin(NamedTuple):
    module: str
    description: str
    revision: int = 1  # Raised whenever its seeded bids change, so that a resumed run can say so.


# A bot's class is its name with a capital letter.
BUILTINS: Final = {
    "easy": Builtin("_simple", "Often any card at all, otherwise one near the prize."),
    "normal": Builtin("_simple", "Matches the rank of its card to that of the prize."),
    "hard": Builtin("_hard", "Learns how you bid in this match, and plays out the futures.", 4),
    "crazy": Builtin("_crazy", "Plays the equilibrium, remembers you and exploits it.", 4),
    "perfect": Builtin("_perfect", "The exact equilibrium: small decks, or a table."),
    "random": Builtin("_simple", "Any card, each as likely as the next."),
    "mirror": Builtin("_simple", "The prize's value, or the nearest card it holds."),
}


def builtin_bots() -> dict[str, str]:
    """The name of each built-in bot, with a line on how it plays."""
    return {name: builtin.description for name, builtin in BUILTINS.items()}


def builtin_class(name: str) -> Any:
    module = importlib.import_module(f"gops.bots.{BUILTINS[name].module}")
    return getattr(module, name.capitalize())
