"""The server of `gops serve`. The page that it serves is in static/."""
