"""Clients that flood, stall, disconnect or violate the protocol, on every transport."""

import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import websocket

from database_reader import read_snapshot
from harness import PASSWORD, START_COLUMN, wait_until
from process_stats import count_descriptors
from raw_client import ENTER_ALT_SCREEN, SCREEN_MODE, TRANSPORTS, RawClient, open_socket

for_each_transport = pytest.mark.parametrize("transport", TRANSPORTS)


def quit_and_read_column(server, client, name):
    client.send("Q")
    client.expect(b"Your hero is saved")
    return read_snapshot(server.database).heroes[name].x


@for_each_transport
def test_input_split_at_every_byte_is_decoded(server, transport):
    with RawClient(server, transport) as zoe:
        zoe.expect(b"Name:")
        for byte in f"Zoë\r\n{PASSWORD}\r{PASSWORD}\r\0\r".encode():
            zoe.send(bytes([byte]))
            zoe.receive(0.002)
        zoe.expect(b"Test Room")
        for byte in b"\x1b[C\x1bOC":
            zoe.send(bytes([byte]))
        assert quit_and_read_column(server, zoe, "Zoë") == START_COLUMN + 2


@for_each_transport
def test_terminal_is_restored_on_takeover_quit_and_shutdown(server, transport):
    def assert_terminal_restored(client, reason):
        client.expect_eof()
        modes_and_reason = [b"\x1b[?2004l", b"\x1b[?7h", b"\x1b[?25h", b"\x1b[?1049l", reason]
        final_output = client.received[client.received.rindex(b"\x1b[2J"):]
        assert client.received.count(ENTER_ALT_SCREEN) == 1
        assert all(part in final_output for part in modes_and_reason), final_output

    with (RawClient(server, transport) as first, RawClient(server, transport) as second,
          RawClient(server, transport) as third):
        first.enter_game("Ann")
        second.enter_game("Ann").send("Q")
        assert_terminal_restored(first, b"taken over")
        assert_terminal_restored(second, b"Your hero is saved")
        third.enter_game("Ann")
        server.process.terminate()
        assert_terminal_restored(third, b"shutting down")
    server.expect_exit(0)


@for_each_transport
def test_input_flood_is_ignored_throttled_and_disconnected(server, transport):
    with RawClient(server, transport) as ann, RawClient(server) as bob:
        ann.enter_game("Ann")
        bob.enter_game("Bob")
        start_time = time.monotonic()
        ann.send("d" * 2**18)
        bob.send("tI noticed nothing\r")
        bob.expect(b"Bob says")
        with suppress(OSError, websocket.WebSocketException):
            for _ in range(80):
                ann.send("d" * 2**16)
        server.wait_for_log("more than 4 MiB")
        assert time.monotonic() - start_time > 0.5
    server.stop()
    assert read_snapshot(server.database).heroes["Ann"].x == START_COLUMN


@for_each_transport
def test_stalled_reader_catches_up_and_disconnect_leaks_no_descriptor(server, transport):
    with RawClient(server) as bob:
        bob.enter_game("Bob")
        descriptor_count = count_descriptors(server.process.pid)
        with RawClient(server, transport) as stalled, RawClient(server, transport) as disconnecting:
            stalled.enter_game("Ann")
            disconnecting.enter_game("Cat")
            for _ in range(100):
                for client in stalled, disconnecting, bob:
                    client.send("\x0c")  # requests a full redraw
                bob.expect(b"Test Room")
            bob.send("tawake?\r")
            bob.expect(rb"awake\?")
            disconnecting.close()
            stalled.expect(rb"awake\?")
        wait_until(lambda: count_descriptors(server.process.pid) == descriptor_count,
                   lambda: server.log)
    assert "dropped" not in server.log


@for_each_transport
def test_disconnect_during_login_leaves_no_duplicate_hero(server, transport):
    with RawClient(server, transport) as ann:
        ann.enter_game("Ann")
        for partial_input in "An", "Ann\r", f"Ann\r{PASSWORD}\r":
            with RawClient(server, transport) as duplicate:
                duplicate.expect(b"Name:")
                duplicate.send(partial_input)
    with RawClient(server, transport) as ann:
        ann.enter_game("Ann").send("d")  # a duplicate would have displaced her
        assert quit_and_read_column(server, ann, "Ann") == START_COLUMN + 1


@for_each_transport
def test_idle_connection_has_tcp_keepalive(server, transport):
    def read_tcp_timers():
        rows = map(str.split, Path("/proc/net/tcp").read_text().splitlines())
        return [row[5][:2] for row in rows if row[1:3] == endpoints]

    with open_socket(server, transport) as silent:
        endpoints = [
            f"0100007F:{address[1]:04X}" for address in (silent.getpeername(), silent.getsockname())
        ]
        keepalive_timer = "02"
        wait_until(lambda: read_tcp_timers() == [keepalive_timer],
                   lambda: f"TCP timers: {read_tcp_timers()}")


def test_web_client_may_report_any_terminal_size(server):
    with RawClient(server, "web") as ann:
        ann.enter_game("Ann")
        for size in "65535 65535", "1 1", "0 0", "-1 x":
            ann.websocket.send(size)
            ann.expect(rb"\x1b\[2J")
        ann.websocket.send("20 5")
        ann.expect(b"enlarge")


def test_name_in_same_read_as_negotiation_is_accepted(server):
    for transport in "telnet", "tls":
        with RawClient(server, transport, negotiation=SCREEN_MODE + b"Ann\r") as ann:
            ann.expect(b"New password:")


@for_each_transport
def test_repeated_protocol_errors_do_not_flood_log(server, transport):
    for _ in range(200):
        with open_socket(server, transport) as connection, suppress(ConnectionError):
            connection.sendall(b"GET / HTTP/1.1\r\n\r\n" * 20)
            while connection.recv(4096):
                pass
    server.stop()
    assert len(server.log.splitlines()) < 40


def test_password_hashing_runs_at_lower_priority_than_event_loop(server):
    pid = server.process.pid

    def get_max_niceness():
        with suppress(ProcessLookupError):  # the thread has just exited
            threads = map(int, os.listdir(f"/proc/{pid}/task"))
            return max(os.getpriority(os.PRIO_PROCESS, thread) for thread in threads)
        return 0

    with ExitStack() as stack:
        for number in range(20):
            sign_up = f"Ann{number}\r{PASSWORD}\r{PASSWORD}\r\r".encode()
            stack.enter_context(RawClient(server, negotiation=SCREEN_MODE + sign_up))
        wait_until(lambda: get_max_niceness() >= 10, lambda: "no thread has niceness >= 10")
    assert os.getpriority(os.PRIO_PROCESS, pid) == os.getpriority(os.PRIO_PROCESS, 0)
