"""soak.py OUTPUT_DIRECTORY MINUTES: checks for leaks under connection churn on every transport.

The run is divided into rounds. After each, all clients disconnect and the idle server is sampled.
"""

import random
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from bot_runner import create_populated_server
from credentials import make_ssh_key
from harness import PASSWORD, TIMEOUT_SECONDS, Server
from process_stats import count_descriptors, read_memory_kib
from raw_client import (LINE_MODE, TRANSPORTS, UNVERIFIED_TLS_CONTEXT, RawClient,
                        make_transport_options, open_socket)

ROUND_COUNT = 18
WORKER_COUNT = 16
HEROES_PER_WORKER = 10
MAX_GROWTH_KIB = 256  # not 0, because the allocator's free lists converge slowly
PAGE_CACHE_KIB = 12000  # SQLite's cache_size in db/database_file.c

PARTIAL_HANDSHAKES = {
    # Accepts MCCP2 and GMCP, and begins a terminal type.
    "telnet": b"\xff\xfd\x56\xff\xfd\xc9\xff\xfb\x18\xff\xfa\x18\x00xte",
    "tls": b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03",
    "web": b"GET /play HTTP/1.1\r\nHost: localhost\r\nUpgrade: webso",
    "ssh": b"SSH-2.0-soak\r\n\x00\x00\x01\x0c\x0a\x14",
}
KEY_INPUTS = [*"wasdyubn.o>r\t", "iq", "mq", "?q", "Cq", "\x0c", "thello\r", "/who\rq", "/top\rq"]
LINE_COMMANDS = ["n", "e", "s", "w", "look", "map", "explore", "inventory", "say hello", "who"]


@dataclass
class IdleSample:
    connection_count: int  # cumulative
    descriptor_count: int
    memory_kib: int
    database_kib: int

    @property
    def memory_without_cache_kib(self) -> int:
        """Sign-ups grow the database, and SQLite caches its pages up to PAGE_CACHE_KIB."""
        return self.memory_kib - min(self.database_kib, PAGE_CACHE_KIB)


class ChurnWorker:
    """Runs random connection scenarios. Workers share no heroes, so no takeover is accidental."""

    def __init__(self, server: Server, index: int) -> None:
        self.server = server
        self.index = index
        self.rng = random.Random(index)
        self.scenario_counts: Counter[str] = Counter()
        self.half_open_sockets = ExitStack()
        self.connection_count = 0

    def open_client(self, transport: str, **options: object) -> RawClient:
        self.connection_count += 1
        return RawClient(self.server, transport, **options)

    def choose_hero(self) -> str:
        return f"Bot{self.index * HEROES_PER_WORKER + self.rng.randint(1, HEROES_PER_WORKER)}"

    def send_random_inputs(self, client: RawClient, inputs: list[str]) -> None:
        for keys in self.rng.choices(inputs, k=self.rng.randrange(10)):
            client.send(keys)
            time.sleep(0.1)
            while client.receive(0):
                pass

    def quit_game(self, transport: str) -> None:
        with self.open_client(transport) as client:
            client.enter_game(self.choose_hero()).send("Q")
            client.expect(b"Your hero is saved")

    def drop_connection(self, transport: str) -> None:
        with self.open_client(transport) as client:
            self.send_random_inputs(client.enter_game(self.choose_hero()), KEY_INPUTS)
            client.send("\x0c")

    def use_line_mode(self, transport: str) -> None:
        with self.open_client(transport, negotiation=LINE_MODE, term="dumb") as client:
            self.send_random_inputs(client.enter_game(self.choose_hero()),
                                    [f"/{command}\r" for command in LINE_COMMANDS])

    def take_over_session(self, transport: str) -> None:
        name = self.choose_hero()
        with (self.open_client(self.rng.choice(TRANSPORTS)) as old_client,
              self.open_client(transport) as new_client):
            old_client.enter_game(name)
            new_client.enter_game(name)
            old_client.expect(b"taken over")
            self.send_random_inputs(new_client, KEY_INPUTS)

    def create_account(self, transport: str) -> None:
        name = f"New{self.index}-{self.connection_count}"
        with self.open_client(transport, user=name, key=self.server.directory / "key") as client:
            self.send_random_inputs(client.enter_game(name), KEY_INPUTS)

    def abort_login(self, transport: str) -> None:
        """Disconnects during the account lookup or the password check."""
        with self.open_client(transport) as client:
            client.expect(b"Name:")
            client.send(self.rng.choice([f"{self.choose_hero()}\r{PASSWORD}\r", "Stranger\rhalf",
                                         "Bo"]))

    def abort_handshake(self, transport: str) -> None:
        """Some sockets stay open until the round ends or the server times them out."""
        self.connection_count += 1
        connection = open_socket(self.server, transport)
        if transport == "web" and self.rng.random() < 0.7:
            connection = UNVERIFIED_TLS_CONTEXT.wrap_socket(connection)
        self.half_open_sockets.enter_context(connection)
        handshake = PARTIAL_HANDSHAKES[transport]
        with suppress(ConnectionError):
            connection.sendall(handshake[:self.rng.randint(0, len(handshake))])
        if self.rng.random() < 0.8:
            connection.close()

    def run_scenarios(self, deadline: float) -> None:
        weights = {self.quit_game: 3, self.drop_connection: 6, self.use_line_mode: 2,
                   self.take_over_session: 2, self.create_account: 1, self.abort_login: 3,
                   self.abort_handshake: 4}
        with self.half_open_sockets:
            while time.monotonic() < deadline:
                scenario = self.rng.choices([*weights], [*weights.values()])[0]
                scenario(self.rng.choice(TRANSPORTS))
                self.scenario_counts[scenario.__name__] += 1
                time.sleep(self.rng.uniform(0, min(1.5, max(deadline - time.monotonic(), 0))))


def sample_idle_server(server: Server, expected_descriptor_count: int,
                       connection_count: int) -> IdleSample:
    """First waits, up to a timeout, for the descriptor count to fall to the expected one."""
    pid = server.process.pid
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while count_descriptors(pid) > expected_descriptor_count and time.monotonic() < deadline:
        time.sleep(0.05)
    # The minimum excludes the 19 MiB of any password hash that is still running.
    memory_samples_kib = []
    for _ in range(5):
        time.sleep(0.05)
        memory_samples_kib.append(read_memory_kib(pid))
    [(database_bytes,)] = server.query("SELECT page_count * page_size FROM pragma_page_count, "
                                       "pragma_page_size")
    return IdleSample(connection_count, count_descriptors(pid), min(memory_samples_kib),
                      database_bytes // 1024)


def run_soak(directory: Path, round_count: int, round_seconds: float) -> list[IdleSample]:
    """Returns a sample from before the first round, and one from after each round."""
    make_ssh_key(directory / "key")
    server = create_populated_server(directory, WORKER_COUNT * HEROES_PER_WORKER)
    server.options += make_transport_options(directory)
    server.start()
    try:
        workers = [ChurnWorker(server, index) for index in range(WORKER_COUNT)]
        samples = [sample_idle_server(server, sys.maxsize, 0)]
        for _ in range(round_count):
            deadline = time.monotonic() + round_seconds
            with ThreadPoolExecutor(WORKER_COUNT) as pool:
                list(pool.map(ChurnWorker.run_scenarios, workers, [deadline] * WORKER_COUNT))
            connection_count = sum(worker.connection_count for worker in workers)
            sample = sample_idle_server(server, samples[0].descriptor_count, connection_count)
            samples.append(sample)
            print(f"{connection_count:7} connections: {sample.descriptor_count} descriptors, "
                  f"{sample.memory_kib} KiB, database {sample.database_kib} KiB", flush=True)
        scenario_counts = sum((worker.scenario_counts for worker in workers), Counter())
        print(", ".join(f"{name} {count}" for name, count in scenario_counts.most_common()))
    finally:
        server.stop()
    return samples


def estimate_growth_kib(samples: list[IdleSample]) -> float:
    """Fits a line to the second half of `samples`. The first half is the caches' warm-up."""
    second_half = samples[len(samples) // 2:]
    fit = statistics.linear_regression([sample.connection_count for sample in second_half],
                                       [sample.memory_without_cache_kib for sample in second_half])
    return fit.slope * (second_half[-1].connection_count - second_half[0].connection_count)


def find_leaks(samples: list[IdleSample]) -> list[str]:
    checks = {"descriptors": samples[-1].descriptor_count > samples[0].descriptor_count,
              "memory": estimate_growth_kib(samples) > MAX_GROWTH_KIB}
    return [resource for resource, has_leaked in checks.items() if has_leaked]


def main(output_directory: str, minutes: str) -> int:
    samples = run_soak(Path(output_directory), ROUND_COUNT, float(minutes) * 60 / ROUND_COUNT)
    leaks = find_leaks(samples)
    print(f"descriptors  {samples[0].descriptor_count} at the start, "
          f"{samples[-1].descriptor_count} at the end")
    print(f"memory       {estimate_growth_kib(samples):+.0f} KiB over the second half; "
          f"the limit is {MAX_GROWTH_KIB}")
    print("result      ", "FAILED: leaks " + " and ".join(leaks) if leaks else "passed")
    return bool(leaks)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
