"""What the commands that measure bots share, and how they report."""
