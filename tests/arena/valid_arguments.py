VALID = {"count": lambda: 2}
