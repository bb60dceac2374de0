"""Scripts that send all their input, half-close the connection and read until EOF."""

import socket
import subprocess

import pytest

from credentials import make_ssh_command
from database_reader import read_snapshot
from harness import PASSWORD, START_COLUMN, TIMEOUT_SECONDS
from raw_client import ANONYMOUS_SSH_USER, UNVERIFIED_TLS_CONTEXT, open_socket

SIGN_UP = f"Ann\n{PASSWORD}\n{PASSWORD}\n\n"


def run_script(server, transport, script):
    """Returns all that the server sends in response to `script` and the end of input."""
    if transport.startswith("ssh"):
        command = make_ssh_command(server.get_port("SSH"), ANONYMOUS_SSH_USER, transport.split()[1])
        return subprocess.run(command, input=script.encode(), stdout=subprocess.PIPE, check=True,
                              timeout=TIMEOUT_SECONDS, env={"TERM": "xterm"}).stdout
    client = open_socket(server, transport)
    with UNVERIFIED_TLS_CONTEXT.wrap_socket(client) if transport == "tls" else client as client:
        client.sendall(script.encode())
        # SSLSocket.shutdown() would also stop decrypting.
        socket.socket.shutdown(client, socket.SHUT_WR)
        return client.makefile("rb").read()


@pytest.mark.parametrize("transport", ["ssh -T", "telnet", "tls"])
def test_typed_lines_run_and_hero_is_saved(server, transport):
    output = run_script(server, transport, SIGN_UP + "east\nsay hello\ne 4\nsay unterminated")
    assert b"Ann says: hello" in output and b"Your hero is saved" in output
    assert b"says: unterminated" not in output
    assert read_snapshot(server.database).heroes["Ann"].x == START_COLUMN + 5


def test_typed_keys_run_in_full_screen_over_ssh(server):
    assert b"Your hero is saved" in run_script(server, "ssh -tt", SIGN_UP + "ddd")
    assert read_snapshot(server.database).heroes["Ann"].x == START_COLUMN + 3


@pytest.mark.parametrize("transport", ["ssh -T", "telnet", "tls"])
def test_end_of_input_during_login_closes_connection(server, transport):
    assert b"New password:" in run_script(server, transport, "Ann\n")
    assert server.query("SELECT count(*) FROM accounts") == [(0,)]
