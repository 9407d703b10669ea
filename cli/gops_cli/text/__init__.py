"""The wording, columns and charts that the commands and the screens share."""
