VALID = {"load": lambda: lambda: 1, "text": lambda: "A=easy"}
