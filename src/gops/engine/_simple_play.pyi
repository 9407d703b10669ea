SIMPLE_BOTS: tuple[str, ...]
