"""client_isolation.py OUTPUT_DIRECTORY BOT_COUNT: measures latency beside misbehaving clients.

The misbehaving clients connect while the bots are playing. They share a machine with the server, so
they run at the lowest priority and do little but system calls.
"""

import os
import sched
import selectors
import socket
import sqlite3
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from bot_runner import create_populated_server, raise_descriptor_limit, run_bots
from harness import PASSWORD, Server
from raw_client import ENTER_ALT_SCREEN, SCREEN_MODE, RawClient, open_socket

DURATION_SECONDS = 25
RAMP_UP_SECONDS = 5  # the stalled, silent and flooding clients connect evenly over this interval
BURST_START_SECONDS = 8
ACCEPTABLE_P99_MS = 5.0
# Like SCREEN_MODE, but reports a 160x50 window.
LARGE_SCREEN = b"\xff\xfd\x01\xff\xfd\x03\xff\xfc\x18\xff\xfb\x1f\xff\xfa\x1f\0\xa0\0\x32\xff\xf0"
REDRAW_KEY = b"\x0c"
FLOOD_DATA = b"All work and no play makes a dull dungeon.\r" * 1500


def encode_login(hero_number: int, negotiation: bytes = SCREEN_MODE) -> bytes:
    return negotiation + f"Bot{hero_number}\r{PASSWORD}\r".encode()


class HeroRanges:
    """The hero numbers of each kind of client. The bots use 1 to `bot_count`."""

    def __init__(self, bot_count: int) -> None:
        self.bot_count = bot_count
        self.stalled = range(bot_count + 1, 2 * bot_count + 1)
        self.flooding = range(self.stalled.stop, self.stalled.stop + bot_count // 10)
        self.burst = range(self.flooding.stop, self.flooding.stop + bot_count // 2)


class MisbehavingClients:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.stalled: list[socket.socket] = []  # log in and request redraws, but never read
        self.silent: list[socket.socket] = []  # never send anything
        self.burst: list[socket.socket] = []  # log in simultaneously
        self.flooding = selectors.DefaultSelector()  # send FLOOD_DATA whenever writable
        self.scheduler = sched.scheduler(time.monotonic)
        self.flood_byte_count = self.reconnection_count = 0

    def open_connection(self, initial_data: bytes) -> socket.socket:
        connection = open_socket(self.server, "telnet")
        connection.sendall(initial_data)
        connection.setblocking(False)
        return connection

    def add_stalled_client(self, hero_number: int) -> None:
        self.stalled.append(self.open_connection(encode_login(hero_number, LARGE_SCREEN)))
        self.scheduler.enter(1, 0, self.request_redraw, [self.stalled[-1]])

    def request_redraw(self, connection: socket.socket) -> None:
        with suppress(ConnectionError):
            connection.send(REDRAW_KEY)
            self.scheduler.enter(1, 0, self.request_redraw, [connection])

    def add_silent_client(self, _: int) -> None:
        self.silent.append(self.open_connection(b""))

    def add_burst_client(self, hero_number: int) -> None:
        self.burst.append(self.open_connection(encode_login(hero_number)))

    def add_flooding_client(self, hero_number: int) -> None:
        """An odd `hero_number` floods the game, and an even one the login prompt."""
        initial_data = encode_login(hero_number) if hero_number % 2 else SCREEN_MODE
        self.scheduler.enter(0.2, 0, self.flooding.register,
                             [self.open_connection(initial_data), selectors.EVENT_WRITE,
                              hero_number])

    def send_flood_data(self, timeout_seconds: float) -> None:
        for key, _ in self.flooding.select(timeout_seconds):
            connection = key.fileobj
            try:
                self.flood_byte_count += connection.send(FLOOD_DATA)
            except ConnectionError:
                self.flooding.unregister(connection)
                connection.close()
                self.reconnection_count += 1
                self.add_flooding_client(key.data)

    def schedule_clients(self, add_client: Callable[[int], None], hero_numbers: range,
                         start_seconds: float = 0, span_seconds: float = RAMP_UP_SECONDS) -> None:
        for index, hero_number in enumerate(hero_numbers):
            delay_seconds = start_seconds + span_seconds * index / len(hero_numbers)
            self.scheduler.enter(delay_seconds, 0, add_client, [hero_number])

    def run_clients(self, ranges: HeroRanges) -> None:
        os.nice(19)  # on Linux, this affects only the calling thread
        self.schedule_clients(self.add_stalled_client, ranges.stalled)
        self.schedule_clients(self.add_silent_client, range(ranges.bot_count))
        self.schedule_clients(self.add_flooding_client, ranges.flooding)
        self.schedule_clients(self.add_burst_client, ranges.burst, BURST_START_SECONDS, 0)
        deadline = time.monotonic() + DURATION_SECONDS - 0.5
        while time.monotonic() < deadline:
            self.send_flood_data(min(self.scheduler.run(blocking=False) or 1, 0.1))


def set_full_cost_hashes(server: Server, hero_numbers: range) -> None:
    """Replaces the accounts' minimum-cost password hashes with one from a real sign-up."""
    with RawClient(server) as client:
        client.enter_game("Model")
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE accounts SET password_hash = (SELECT password_hash FROM accounts "
                         "WHERE name = 'Model') WHERE id BETWEEN ? AND ?",
                         [hero_numbers[0], hero_numbers[-1]])


def measure_p99_ms(label: str, server: Server, bot_count: int,
                   during_run: Callable[[], None]) -> float:
    """Runs the bots, with `during_run` on another thread, and prints one line of results."""
    with ThreadPoolExecutor(1) as pool:
        result = run_bots(server.process.pid, server.port, bot_count, DURATION_SECONDS,
                          during_run=lambda: pool.submit(during_run).result())
    latencies = ", ".join(f"{percentile} {result.get_latency_ms(percentile):.2f} ms"
                          for percentile in ("p50", "p99", "max"))
    print(f"{label:12}{latencies}; peak memory {result.peak_memory_kib // 1024} MiB", flush=True)
    return result.get_latency_ms("p99")


def is_logged_in(connection: socket.socket) -> bool:
    """Looks for the start of the first game frame in the unread data."""
    with suppress(BlockingIOError, ConnectionError):
        return ENTER_ALT_SCREEN in connection.recv(65536)
    return False


def main(output_directory: str, bot_count: str) -> int:
    raise_descriptor_limit()
    ranges = HeroRanges(max(int(bot_count), 10))
    server = create_populated_server(Path(output_directory), ranges.burst.stop,
                                     large_level_count=-(-ranges.bot_count // 100))
    server.start()
    try:
        baseline_p99_ms = measure_p99_ms("baseline", server, ranges.bot_count, lambda: None)
        set_full_cost_hashes(server, ranges.burst)
        clients = MisbehavingClients(server)
        stressed_p99_ms = measure_p99_ms("stressed", server, ranges.bot_count,
                                         partial(clients.run_clients, ranges))
        stalled_login_count = sum(map(is_logged_in, clients.stalled))
        burst_login_count = sum(map(is_logged_in, clients.burst))
    finally:
        server.stop()
    print(f"clients     {stalled_login_count} logged in and never read; "
          f"{ranges.bot_count} never logged in; "
          f"{len(ranges.flooding)} sent {clients.flood_byte_count >> 20} MiB and reconnected "
          f"{clients.reconnection_count} times; "
          f"{burst_login_count} of a burst of {len(ranges.burst)} logged in")
    is_latency_acceptable = (stressed_p99_ms <= 2 * baseline_p99_ms
                             or stressed_p99_ms < ACCEPTABLE_P99_MS)
    has_passed = is_latency_acceptable and stalled_login_count == len(ranges.stalled)
    print("result     ", "passed" if has_passed else "FAILED",
          f"(all {len(ranges.stalled)} stalled clients must log in, and p99 must at most double or "
          f"stay under {ACCEPTABLE_P99_MS:g} ms)")
    return not has_passed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
