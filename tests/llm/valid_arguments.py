VALID = {"reply": lambda: "[1]"}
