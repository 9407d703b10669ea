"""From games to scores, intervals and ratings."""
