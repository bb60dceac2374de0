from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("harness")

from browser import Browser  # noqa: E402
from harness import Server, TerminalClient  # noqa: E402
from raw_client import make_transport_options  # noqa: E402


@pytest.fixture
def start_server(tmp_path):
    """start_server(*options, world=) returns a running Server, which must exit with status 0."""
    with ExitStack() as cleanup:

        def start(*options, **settings):
            server = Server(tmp_path, *options, **settings)
            cleanup.callback(lambda: server.process and server.stop())
            return server.start()

        yield start


@pytest.fixture
def start_client(start_server):
    """start_client(*command, columns=, rows=, env=) returns a TerminalClient.

    Depends on start_server so that clients are closed before servers stop.
    """
    with ExitStack() as cleanup:

        def start(*command, **settings):
            client = TerminalClient(*command, **settings)
            cleanup.callback(client.close)
            return client

        yield start


@pytest.fixture
def start_telnet(start_client):
    """start_telnet(server, **settings) returns a TerminalClient that runs the telnet program."""

    def start(server, **settings):
        return start_client("inetutils-telnet", "127.0.0.1", server.port, **settings)

    return start


@pytest.fixture
def connect_client(start_server):
    """connect_client(client_class, server, name) returns a logged-in client of that class.

    Depends on start_server so that clients are closed before servers stop.
    """
    with ExitStack() as cleanup:
        yield lambda client_class, server, name: cleanup.enter_context(client_class(server, name))


@pytest.fixture
def server(start_server, tmp_path):
    """A running Server with every transport enabled."""
    return start_server(*make_transport_options(tmp_path))


@pytest.fixture(scope="module")
def browser():
    chromium = Browser()
    yield chromium
    chromium.driver.quit()
