"""What tests/safety/test_arguments.py needs to call everything in gops.coach."""

VALID = {"count": lambda: 1}
