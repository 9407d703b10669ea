import pytest

from gops._kernel import kernels, use_kernel


@pytest.fixture(params=kernels())
def kernel(request):
    """Runs a test once on each kernel that this machine supports."""
    use_kernel(request.param)
    yield request.param
    use_kernel()
