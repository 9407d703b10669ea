import pytest

from serving import Server


@pytest.fixture
def serve(gops_home):
    """Starts servers, and fails the test if one of them wrote of a fault."""
    servers = []

    def start(*arguments, home=gops_home, **limits):
        servers.append(Server(home, *arguments, **limits))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
    assert not "".join(server.errors for server in servers)


@pytest.fixture
def server(serve):
    return serve("--seed", 1)
