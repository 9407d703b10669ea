import io
import json
import subprocess
import sys

import pytest

from gops_cli.main import main


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs the command in this process, which is much quicker than `run_gops`."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["gops", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as leaving:
            main()
        return subprocess.CompletedProcess(arguments, leaving.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def cli_json(cli):
    return lambda *arguments: json.loads(cli(*arguments).stdout)
