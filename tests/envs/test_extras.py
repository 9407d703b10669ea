import importlib
import sys

import pytest

import gops


@pytest.mark.parametrize(
    ("extra", "needs"), [("gymnasium",) * 2, ("pettingzoo",) * 2, ("openspiel", "pyspiel")]
)
def test_a_missing_extra_gives_the_install_command(monkeypatch, extra, needs):
    monkeypatch.setitem(sys.modules, needs, None)
    monkeypatch.delitem(sys.modules, f"gops.envs.{extra}", raising=False)
    with pytest.raises(gops.MissingExtraError, match=rf'^[^\n]*pip install "\.\[{extra}\]"$'):
        importlib.import_module(f"gops.envs.{extra}")
