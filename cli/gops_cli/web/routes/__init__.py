"""Every address that the server answers. To add one, add it to the ROUTES of a module here."""

from typing import Final

from gops_cli.web.routes import events, home, matches, page, playing, seating

ROUTES: Final = [
    *playing.ROUTES,
    *events.ROUTES,
    *seating.ROUTES,
    *matches.ROUTES,
    *home.ROUTES,
    *page.ROUTES,
]
