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


def test_a_broken_extra_gives_its_own_error(monkeypatch, tmp_path):
    (tmp_path / "gymnasium.py").write_text("raise ImportError('built for NumPy 1')")
    monkeypatch.syspath_prepend(tmp_path)
    for module in ("gymnasium", "gops.envs.gymnasium"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    with pytest.raises(gops.MissingExtraError, match=r"is broken .*built for NumPy 1"):
        importlib.import_module("gops.envs.gymnasium")
