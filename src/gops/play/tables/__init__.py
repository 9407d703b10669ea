"""Tables at which people on several devices meet: seats, invitations, rematches and expiry.

A server is built on this package, which knows nothing of HTTP.
"""

from gops.play.tables.hosting import announce, owner_key, sole_server
from gops.play.tables.registry import Tables
from gops.play.tables.setup import TableSetup
from gops.play.tables.table import Kind, NoTableError, NotAllowedError, Table, chosen_seat

__all__ = [
    "Kind",
    "NoTableError",
    "NotAllowedError",
    "Table",
    "TableSetup",
    "Tables",
    "announce",
    "chosen_seat",
    "owner_key",
    "sole_server",
]
