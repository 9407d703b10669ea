import pytest

from import_contracts import import_cycle, private_uses


@pytest.mark.parametrize(
    ("source", "private"),
    [
        ("import gops._core", True),
        ("from gops.engine.checks import show", True),
        ("from gops.bots import _base", True),
        ("def late():\n    from gops.solver._matrix import solve", True),
        ("gops._core.Game()", True),
        ("from gops.bots import LEVELS", False),
        ("from gops_cli._own import thing", False),
        ("gops.__name__", False),
    ],
)
def test_private_names_of_the_library_are_found(source, private):
    assert any(private_uses(source, "gops")) == private


@pytest.mark.parametrize(
    ("file", "source", "cycle"),
    [
        ("b.py", "import os", set()),
        ("b.py", "from game import a", {"game.a", "game.b"}),
        ("b.py", "def late():\n    import game.a", {"game.a", "game.b"}),
        ("b.pyx", "from game.a cimport thing", {"game.a", "game.b"}),
    ],
)
def test_import_cycles_are_found(file, source, cycle, write, tmp_path):
    write("game/a.py", "from game.b import thing")
    write(f"game/{file}", source)
    assert set(import_cycle([tmp_path / "game"])) == cycle
