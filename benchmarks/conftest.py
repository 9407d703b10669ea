"""Sets each measured figure beside its target, in a table at the end of the run."""

import pytest

LINES = []


class Figures:
    def __init__(self):
        self.missed = []

    def note(self, name, measured):
        """A figure with no target, such as a baseline."""
        LINES.append(f"{name:<66} {self.text(measured):>14}")

    def at_least(self, name, measured, target):
        self.judge(name, measured, f">= {self.text(target)}", measured >= target)

    def at_most(self, name, measured, target):
        self.judge(name, measured, f"<= {self.text(target)}", measured <= target)

    def judge(self, name, measured, target, met):
        self.note(name, measured)
        LINES[-1] += f"   target {target}: {'met' if met else 'MISSED'}"
        if not met:
            self.missed.append(LINES[-1])

    @staticmethod
    def text(value):
        if isinstance(value, str):
            return value
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


@pytest.fixture
def figures():
    """Collects a benchmark's figures, and fails it afterwards if one missed its target."""
    collected = Figures()
    yield collected
    assert not collected.missed, "\n".join(collected.missed)


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("figures")
    for line in LINES:
        terminalreporter.write_line(line)
