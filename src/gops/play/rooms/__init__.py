"""Rooms, in which a club or a class plays a Swiss tournament at tables for two.

Like the tables, this package knows nothing of HTTP.
"""

from gops.play.rooms.registry import Rooms
from gops.play.rooms.room import NoRoomError, Room
from gops.play.rooms.standings import Entrant, Pairing, Standing

__all__ = ["Entrant", "NoRoomError", "Pairing", "Room", "Rooms", "Standing"]
