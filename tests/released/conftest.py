import platform

import pytest

from gops.kernel._kernel import use_kernel


@pytest.fixture
def portable_kernel():
    if platform.machine() != "x86_64":
        pytest.skip("the samples are from x86-64")
    use_kernel("portable")
    yield
    use_kernel()
