import pytest

from gops_cli.main import COMMANDS
from gops_cli.main import cli as group


@pytest.mark.parametrize("columns", [50, 80])
def test_every_summary_is_whole(cli, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    shown = "".join(cli("--help").stdout.split())
    for name in COMMANDS:
        first_sentence = group.get_command(None, name).help.split(".")[0]
        assert "".join(f"{name} {first_sentence}.".split()) in shown
