"""Backward induction: numbering the positions, solving them, and looking values up."""
