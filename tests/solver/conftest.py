import shutil
from pathlib import Path

import pytest

from gops.kernel._kernel import kernels, use_kernel
from gops.solver import solve
from sample_tables import RULES


@pytest.fixture(params=kernels())
def kernel(request):
    """Runs a test once on each kernel that this machine supports."""
    use_kernel(request.param)
    yield request.param
    use_kernel()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    solve(RULES, out=folder)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return Path(shutil.copytree(original, tmp_path / "table"))
