import pytest

from import_contracts import private_uses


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
