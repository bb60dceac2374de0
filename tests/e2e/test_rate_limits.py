"""Limits on connections, sign-ups and wrong passwords."""

import re
import resource
import socket
import sqlite3
import ssl
import subprocess
import time
from contextlib import ExitStack, closing

import pytest

from admin_client import run_admin_command
from credentials import make_ssh_command
from harness import EPHEMERAL_ADDRESS, PASSWORD, TIMEOUT_SECONDS, wait_until
from raw_client import (ENTER_ALT_SCREEN, UNVERIFIED_TLS_CONTEXT, RawClient, make_transport_options,
                        open_socket, open_websocket)

PROXY_OPTIONS = ["--web", EPHEMERAL_ADDRESS, "--trusted-proxies", "127.0.0.1"]


class ProxiedClient(RawClient):
    """A web client behind a loopback proxy that reports `address` in X-Forwarded-For."""

    def __init__(self, server, address):
        self.received = b""
        self.match_offset = 0
        self.is_at_eof = False
        self.ssh_process = None
        self.websocket = open_websocket(server, headers=[f"X-Forwarded-For: {address}"])
        self.socket = self.websocket.sock


def wait_for_connections(server, count):
    wait_until(lambda: run_admin_command(server, "status")["connections"] == count,
               lambda: server.log)


def test_connection_limit_counts_handshakes_and_reports_reason(start_server):
    server = start_server("--max-connections", 2, "--max-per-address", 1,
                          "--web", EPHEMERAL_ADDRESS, "--ssh", EPHEMERAL_ADDRESS)

    def connect_to_listener(transport):
        return socket.create_connection(("127.0.0.1", server.get_port(transport)), TIMEOUT_SECONDS)

    with connect_to_listener("HTTP"), connect_to_listener("SSH"):
        wait_for_connections(server, 2)
        with RawClient(server) as telnet_client, connect_to_listener("HTTP") as http_socket:
            telnet_client.expect(b"The server is full")
            telnet_client.expect_eof()
            http_socket.sendall(b"GET / HTTP/1.1\r\n\r\n")
            assert http_socket.recv(1000).startswith(b"HTTP/1.1 503")
        ssh = subprocess.run(make_ssh_command(server.get_port("SSH"), "Ann"),
                             stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS)
        assert b"The server is full" in ssh.stderr
    wait_for_connections(server, 0)
    assert run_admin_command(server, "status")["refusals_total"] == 3
    RawClient(server).enter_game("Ann").close()


@pytest.mark.parametrize("transport", ["tls", "web"])
def test_connection_limit_rejects_tls_client_with_alert(start_server, tmp_path, transport):
    server = start_server("--max-connections", 1, *make_transport_options(tmp_path))
    with (RawClient(server, transport).enter_game("Ann"),
          open_socket(server, transport) as connection):
        with pytest.raises(ssl.SSLError, match="ALERT_ACCESS_DENIED"):
            UNVERIFIED_TLS_CONTEXT.wrap_socket(connection)
    wait_for_connections(server, 0)
    assert run_admin_command(server, "status")["refusals_total"] == 1
    RawClient(server, transport).enter_game("Bob").close()


def test_five_hundred_simultaneous_logins_succeed(start_server):
    server = start_server()
    RawClient(server).enter_game("Ann").close()
    server.stop()
    names = [f"Ann{number}" for number in range(500)]
    with closing(sqlite3.connect(server.database)) as database, database:
        database.executemany("""INSERT INTO accounts (key, name, password_hash)
                                SELECT lower(?1), ?1, password_hash FROM accounts LIMIT 1""",
                             zip(names))
        database.execute("""INSERT INTO heroes (id, class)
                            SELECT accounts.id, class FROM accounts, heroes WHERE key <> 'ann'""")
    server.start()
    with ExitStack() as connections:
        clients = [connections.enter_context(RawClient(server)) for _ in names]
        for client, name in zip(clients, names):
            client.send(f"{name}\r{PASSWORD}\r")
        for client in clients:
            client.expect(re.escape(ENTER_ALT_SCREEN))
        assert run_admin_command(server, "status")["players"] == len(names)


@pytest.mark.parametrize("address, same_prefix, other_prefix", [
    ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2"),
    ("2001:db8::1", "2001:db8::f:0:0:2", "2001:db8:0:1::1")])
def test_connections_and_sign_ups_are_limited_per_address(start_server, address, same_prefix,
                                                          other_prefix):
    server = start_server("--max-per-address", 1, "--max-sign-ups", 1, *PROXY_OPTIONS)
    with (ProxiedClient(server, address).enter_game("Ann"),
          ProxiedClient(server, same_prefix) as second):
        second.expect(b"too many connections from your address")
        ProxiedClient(server, other_prefix).enter_game("Bob").close()
    wait_for_connections(server, 0)
    with ProxiedClient(server, same_prefix) as client:
        client.send("Cal\r")
        client.expect(b"Too many heroes")
        client.enter_game("Ann")
    with RawClient(server).enter_game("Dee"), RawClient(server).enter_game("Eve"):
        pass


def test_wrong_passwords_are_delayed_but_correct_password_is_not(start_server):
    server = start_server(*PROXY_OPTIONS)
    RawClient(server).enter_game("Ann").close()

    def measure_failed_login(client):
        with client:
            client.send("Ann\r")
            client.expect(b"Password:")
            start_time = time.monotonic()
            client.send("guess\r")
            client.expect(b"[Ww]rong")
            return time.monotonic() - start_time

    delays_seconds = [
        measure_failed_login(ProxiedClient(server, f"192.0.2.{octet}")) for octet in range(1, 6)
    ]
    assert delays_seconds[3] >= 0.24 and delays_seconds[4] >= 0.49
    ProxiedClient(server, "198.51.100.1").enter_game("Ann").close()
    with ExitStack() as connections:
        # The third failure takes seconds, so the owner logs in first even on a slow machine.
        for count in 1, 2, 3:
            failing_client = connections.enter_context(RawClient(server))
            failing_client.send("Ann\rguess\r")
            server.wait_for_log(f"(?s)(wrong password for 'ann' from 127.0.0.1.*){{{count}}}")
        owner = connections.enter_context(RawClient(server))
        owner.enter_game("Ann", PASSWORD)
        assert not failing_client.search_output(b"[Ww]rong", 0.01)
        failing_client.expect(b"[Ww]rong")


def test_low_descriptor_limit_reduces_max_connections(start_server):
    server = start_server()
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (130, 130))
    run_admin_command(server, "restart")
    server.wait_for_log("reduces --max-connections from 16000 to 65")
    with ExitStack() as connections:
        clients = [connections.enter_context(RawClient(server)) for _ in range(140)]
        clients[64].expect(b"Name:")
        clients[-1].expect(b"The server is full")


def test_soft_descriptor_limit_is_raised_only_as_far_as_max_connections_needs(start_server):
    server = start_server("--max-connections", 500)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (256, 1000))
    run_admin_command(server, "restart")
    assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (600, 1000)


def test_ssh_asks_for_password_only_if_account_exists(start_server, start_client):
    port = start_server("--ssh", EPHEMERAL_ADDRESS).get_port("SSH")
    new_player = start_client(*make_ssh_command(port, "Bob")).sign_up("Bob")
    assert b"'s password" not in new_player.received
    start_client(*make_ssh_command(port, "Bob")).wait_for_text("'s password:")
