"""What the keys do at a table, in the terminal and in a browser alike."""

from typing import Final

# "1" may also begin 10 to 13, in a deck that has a ten.
CARD_KEYS: Final = {key: card for card, key in enumerate("a23456789tjqk", 1)} | {"0": 10, "1": 1}

KEYS: Final = {
    "left": "previous",
    "right": "next",
    "home": "first",
    "end": "last",
    "up": "lift",
    "down": "drop",
    "backspace": "drop",
    "enter": "bid",
    "space": "bid",
    "shift+left": "move_left",
    "<": "move_left",
    ",": "move_left",
    "shift+right": "move_right",
    ">": "move_right",
    ".": "move_right",
    "s": "sort",
    "h": "hint",
    "r": "rounds",
    "f": "finish",
    "escape": "menu",
    "?": "help",
}

# The help's rows: what to do, how with a mouse or a finger, and how with the keys.
CONTROLS: Final = (
    ("Lift a card", "Click or tap it", "← →, or type A, 2 to 13, T, J, Q or K"),
    ("Bid it", "Again, or BID", "Enter, Space, or its key again"),
    ("Bid at once", "Drag it up", ""),
    ("Put it down", "The felt", "↓"),
    ("Reorder", "Drag it sideways", "< > or Shift with ← →; S sorts"),
    ("Get advice", "Hint", "H"),
    ("See the rounds", "Rounds", "R"),
    ("End a won match", "Finish now", "F"),
    ("Resign or leave", "Menu", "Esc"),
)
