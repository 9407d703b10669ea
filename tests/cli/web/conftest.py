import pytest

from serving import Server


@pytest.fixture
def speed():
    """Time stands still at the tables, so that nothing happens there unless a test asks for it."""
    return 0


@pytest.fixture
def serve(gops_home, speed):
    """Starts servers, and fails the test if one of them wrote of a fault."""
    servers = []

    def start(*arguments, home=gops_home, speed=speed, **limits):
        servers.append(Server(home, *arguments, speed=speed, **limits))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
    assert not "".join(server.errors for server in servers)


@pytest.fixture
def server(serve):
    return serve("--seed", 1)
