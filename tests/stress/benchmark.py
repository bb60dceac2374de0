"""benchmark.py OUTPUT_DIRECTORY [PART...]: prints the figures in docs/performance.md as Markdown.

All server threads are pinned to one core, and this script and the bots to another.
"""

import os
import selectors
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from admin_client import run_admin_command
from bot_runner import LoadResult, create_populated_server, raise_descriptor_limit, run_bots
from harness import BUILD, PASSWORD, ROOT, Server
from plot import render_chart
from process_stats import (read_cpu_seconds, read_disk_write_bytes, read_main_thread_cpu_seconds,
                           read_memory_kib)
from raw_client import LINE_MODE, SCREEN_MODE, RawClient, make_transport_options

SERVER_CORE, CLIENT_CORE = sorted(os.sched_getaffinity(0))[:2]
BOT_OPTIONS = ("--rate", "2", "--chat", "1")
DURATION_SECONDS = 12
RUN_COUNT_BY_BOT_COUNT = {200: 1, 1000: 1, 2500: 1, 5000: 1, 7500: 1, 10000: 5}
DO_MCCP2 = b"\xff\xfd\x56"


@contextmanager
def pin_to_server_core() -> Iterator[None]:
    """Processes started inside the block inherit the affinity, and keep it afterwards."""
    os.sched_setaffinity(0, [SERVER_CORE])
    yield
    os.sched_setaffinity(0, [CLIENT_CORE])


@contextmanager
def run_server(server: Server) -> Iterator[int]:
    """Yields the process id."""
    with pin_to_server_core():
        server.start()
    try:
        yield server.process.pid
    finally:
        server.stop()


def print_table_header(*headings: str) -> None:
    print_table_row(*headings)
    print("|---" * len(headings) + "|")


def print_table_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_load_result(result: LoadResult) -> None:
    print(f"{result.report}server CPU      {result.cpu_utilization:.0%} of a core")


def measure_baseline(bot_count: int) -> LoadResult:
    with pin_to_server_core():
        process = subprocess.Popen([BUILD / "tests/baseline_server"], stderr=subprocess.PIPE,
                                   text=True)
    with process:
        try:
            assert process.stderr
            port = int(process.stderr.readline().split(":")[-1])
            return run_bots(process.pid, port, bot_count, DURATION_SECONDS, *BOT_OPTIONS)
        finally:
            process.kill()


def measure_gloam(directory: Path, bot_count: int) -> LoadResult:
    server = create_populated_server(Path(tempfile.mkdtemp(dir=directory)), bot_count)
    with run_server(server) as pid:
        return run_bots(pid, server.port, bot_count, DURATION_SECONDS, *BOT_OPTIONS)


def select_median_run(results: list[LoadResult]) -> LoadResult:
    return sorted(results, key=lambda result: result.get_latency_ms("p99"))[len(results) // 2]


def print_load_row(bot_count: int, gloam: LoadResult, baseline: LoadResult) -> None:
    shared_key_count = gloam.parse_number("shared rounds", r"(\d+) keys")
    key_count = shared_key_count + gloam.parse_number("key to frame", r"(\d+) keys")
    bytes_per_frame = gloam.parse_number("frames", r"(\d+) bytes")
    print_table_row(
        f"{bot_count:,}",
        *(f"{result.get_latency_ms('p50'):.1f}, {result.get_latency_ms('p99'):.1f}"
          for result in (gloam, baseline)),
        f"{shared_key_count / key_count:.0%}, {gloam.get_latency_ms('p50', 'shared rounds'):.0f}",
        f"{gloam.frames_per_second:,.0f}", f"{bytes_per_frame:,.0f}",
        f"{gloam.cpu_us_per_frame:.1f}", f"{baseline.cpu_us_per_frame:.1f}",
        f"{gloam.cpu_us_per_frame / baseline.cpu_us_per_frame:.1f}×",
        f"{gloam.cpu_utilization:.0%}", f"{gloam.peak_memory_kib / 1024:.0f}")


def benchmark_load(directory: Path) -> None:
    print_table_header("Heroes", "p50, p99 ms", "Baseline", "Shared rounds: keys, p50 ms",
                       "Frames per second", "Bytes per frame", "µs per frame", "Baseline", "Ratio",
                       "CPU", "Peak MiB")
    series: dict[str, list[float]] = {}
    for bot_count, run_count in RUN_COUNT_BY_BOT_COUNT.items():
        gloam_runs, baseline_runs = [], []
        for _ in range(run_count):
            gloam_runs.append(measure_gloam(directory, bot_count))
            baseline_runs.append(measure_baseline(bot_count))
        gloam, baseline = select_median_run(gloam_runs), select_median_run(baseline_runs)
        for name, result in {"gloam": gloam, "baseline": baseline}.items():
            for percentile in "p99", "p50":
                latency_ms = result.get_latency_ms(percentile)
                series.setdefault(f"{name} {percentile}", []).append(latency_ms)
        print_load_row(bot_count, gloam, baseline)
    print("\np99 of each run of the last row:", *(run.get_latency_ms("p99") for run in gloam_runs))
    print(gloam.report)
    (ROOT / "docs/latency.svg").write_text(render_chart(
        list(RUN_COUNT_BY_BOT_COUNT), series, "heroes, at two keys per second each", "ms"))


def benchmark_overload(directory: Path) -> None:
    """Measures the commit age when input arrives faster than the server can process it."""
    bot_count, commit_ages_seconds = 10000, []
    server = create_populated_server(directory, bot_count)

    def sample_commit_age() -> None:
        deadline = time.monotonic() + DURATION_SECONDS - 1
        while time.monotonic() < deadline:
            commit_ages_seconds.append(run_admin_command(server, "status")["commit_age_seconds"])
            time.sleep(0.05)

    with run_server(server) as pid:
        result = run_bots(pid, server.port, bot_count, DURATION_SECONDS, "--rate", "4",
                          during_run=sample_commit_age)
    print_load_result(result)
    print(f"max commit age  {max(commit_ages_seconds):.2f} s")


def benchmark_large_levels(directory: Path) -> None:
    bot_count, duration_seconds = 1000, 60
    server = create_populated_server(directory, bot_count, large_level_count=10)
    with run_server(server) as pid:
        result = run_bots(pid, server.port, bot_count, duration_seconds, "--rate", "5")
    print_load_result(result)


def benchmark_village(directory: Path) -> None:
    bot_count = 2000
    server = create_populated_server(directory, bot_count)
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE heroes SET record = NULL")  # the state just after sign-up
    with run_server(server) as pid:
        result = run_bots(pid, server.port, bot_count, DURATION_SECONDS, *BOT_OPTIONS)
    print_load_result(result)
    print(f"login time      {result.login_seconds:.1f} s for all")


def benchmark_memory(directory: Path) -> None:
    bot_count, duration_seconds = 5000, 180
    server = create_populated_server(directory, bot_count)
    with run_server(server) as pid:
        initial_kib = read_memory_kib(pid)
        result = run_bots(pid, server.port, bot_count, duration_seconds, *BOT_OPTIONS)
    kib_per_hero = (result.peak_memory_kib - initial_kib) / bot_count
    print(f"{bot_count:,} heroes for {duration_seconds} s: {kib_per_hero:.1f} KiB each")
    print(result.report)


def drain_sockets(selector: selectors.BaseSelector, duration_seconds: float) -> int:
    """Returns the number of bytes read."""
    byte_count, deadline = 0, time.monotonic() + duration_seconds
    while time.monotonic() < deadline:
        for key, _ in selector.select(0.01):
            byte_count += len(os.read(key.fd, 65536))
    return byte_count


def benchmark_idle(directory: Path) -> None:
    hero_count, duration_seconds = 10000, 10
    server = create_populated_server(directory, hero_count)
    with run_server(server) as pid, selectors.DefaultSelector() as selector:
        initial_kib = read_memory_kib(pid)
        connections = []
        for hero_number in range(1, hero_count + 1):
            connections.append(socket.create_connection(("127.0.0.1", server.port)))
            connections[-1].sendall(SCREEN_MODE + f"Bot{hero_number}\r{PASSWORD}\r".encode())
            selector.register(connections[-1], selectors.EVENT_READ)
            if hero_number % 50 == 0:
                drain_sockets(selector, 0.03)
        drain_sockets(selector, 35)  # until every hero has been marked as away
        assert run_admin_command(server, "status")["players"] == hero_count
        start_cpu_seconds, start_write_bytes = read_cpu_seconds(pid), read_disk_write_bytes(pid)
        sent_bytes = drain_sockets(selector, duration_seconds)
        print(f"{hero_count:,} idle heroes for {duration_seconds} s: {sent_bytes} bytes sent, "
              f"{read_disk_write_bytes(pid) - start_write_bytes} bytes written, "
              f"{(read_cpu_seconds(pid) - start_cpu_seconds) / duration_seconds:.3%} of a core, "
              f"{(read_memory_kib(pid) - initial_kib) / hero_count:.1f} KiB each")
        for connection in connections:
            connection.close()


def benchmark_startup(directory: Path) -> None:
    server = create_populated_server(directory, 100000, generated_level_count=1000)
    start_time = time.monotonic()
    with run_server(server) as pid:
        print(f"100,000 heroes and 1,000 generated levels in {server.database.stat().st_size >> 20}"
              f" MiB: ready in {time.monotonic() - start_time:.2f} s, "
              f"{read_memory_kib(pid) >> 10} MiB")


def measure_steps(client: RawClient, keys: Sequence[str],
                  step_count: int) -> tuple[list[float], int]:
    """Alternates between the two `keys` every ten steps.

    Returns the latency of each step in seconds, and the total number of bytes received.
    """
    latencies_seconds, byte_count = [], 0
    for step in range(step_count):
        while client.receive(0.04):  # the rules allow an action every 34 ms
            pass
        start_time = time.monotonic()
        client.send(keys[step // 10 % 2])
        byte_count += len(client.receive(1))
        latencies_seconds.append(time.monotonic() - start_time)
    return latencies_seconds, byte_count


def benchmark_transports(directory: Path) -> None:
    step_count = 200
    cases = {"telnet": ("telnet", SCREEN_MODE), "telnet, line mode": ("telnet", LINE_MODE),
             "telnet, MCCP2": ("telnet", SCREEN_MODE), "TLS": ("tls", SCREEN_MODE),
             "web client, over TLS": ("web", b""), "SSH, through `ssh`": ("ssh", b"")}
    print_table_header("Transport", "Connect and sign up, ms", "Of that on the event loop, ms",
                       "Longest iteration, ms", "Median step, ms", "Server µs per step",
                       "Bytes per step")
    for name, (transport, negotiation) in cases.items():
        server_directory = Path(tempfile.mkdtemp(dir=directory))
        server = Server(server_directory, *make_transport_options(server_directory), world=None)
        keys = ("e\r", "w\r") if negotiation == LINE_MODE else "lh"
        with run_server(server) as pid:
            start_time, start_cpu_seconds = time.monotonic(), read_main_thread_cpu_seconds(pid)
            with RawClient(server, transport, negotiation=negotiation) as client:
                client.enter_game("Walker")
                sign_up_seconds = time.monotonic() - start_time
                sign_up_cpu_seconds = read_main_thread_cpu_seconds(pid) - start_cpu_seconds
                if "MCCP2" in name:
                    client.send(DO_MCCP2)
                start_cpu_seconds = read_main_thread_cpu_seconds(pid)
                latencies_seconds, byte_count = measure_steps(client, keys, step_count)
                walk_cpu_seconds = read_main_thread_cpu_seconds(pid) - start_cpu_seconds
            max_iteration_seconds = run_admin_command(server, "status")["loop_delay_max_seconds"]
        print_table_row(name, f"{sign_up_seconds * 1e3:.0f}", f"{sign_up_cpu_seconds * 1e3:.1f}",
                        f"{max_iteration_seconds * 1e3:.0f}",
                        f"{statistics.median(latencies_seconds) * 1e3:.2f}",
                        f"{walk_cpu_seconds / step_count * 1e6:.0f}", f"{byte_count // step_count}")


def benchmark_fov(_: Path) -> None:
    subprocess.run([BUILD / "tests/bench_fov"], check=True)


def benchmark_features(_: Path) -> None:
    subprocess.run([BUILD / "tests/bench_features"], check=True)


def benchmark_balance(_: Path) -> None:
    subprocess.run([BUILD / "tests/balance_test_balance", "100"], check=True)


# Each part receives an empty directory.
PARTS: dict[str, Callable[[Path], None]] = {
    "large-levels": benchmark_large_levels,
    "load": benchmark_load,
    "overload": benchmark_overload,
    "village": benchmark_village,
    "memory": benchmark_memory,
    "idle": benchmark_idle,
    "startup": benchmark_startup,
    "transports": benchmark_transports,
    "fov": benchmark_fov,
    "features": benchmark_features,
    "balance": benchmark_balance,
}


def main(output_directory: str, *part_names: str) -> int:
    if unknown_names := set(part_names) - set(PARTS):
        print(f"Unknown part {unknown_names.pop()!r}; expected one of: {', '.join(PARTS)}",
              file=sys.stderr)
        return 2
    raise_descriptor_limit()
    for name in part_names or PARTS:
        print(f"\n## {name}\n", flush=True)
        PARTS[name](Path(tempfile.mkdtemp(prefix=f"{name}.", dir=output_directory)))
        sys.stdout.flush()
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
