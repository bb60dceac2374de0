"""Runs gloam-bots against a loopback server, and parses its report."""

import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import BUILD, PASSWORD, ROOT, Server
from process_stats import read_cpu_seconds, read_memory_kib


@dataclass
class LoadResult:
    report: str
    login_seconds: float
    cpu_utilization: float  # of all server threads, as a fraction of one core
    peak_memory_kib: int

    def parse_number(self, line_label: str, pattern: str) -> float:
        """Returns group 1 of `pattern` in the report line that starts with `line_label`.

        Returns 0 if there is no match, as when no key waited for a shared round.
        """
        match = re.search(rf"^{line_label}.*?{pattern}", self.report, re.MULTILINE)
        return float(match[1]) if match else 0

    def get_latency_ms(self, percentile: str, line_label: str = "key to frame") -> float:
        return self.parse_number(line_label, rf"{percentile} ([\d.]+) ms")

    @property
    def frames_per_second(self) -> float:
        return self.parse_number("frames", r"(\d+) a second")

    @property
    def cpu_us_per_frame(self) -> float:
        return self.cpu_utilization * 1e6 / self.frames_per_second


def raise_descriptor_limit() -> None:
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))


def create_populated_server(directory: Path, hero_count: int, *, large_level_count: int = 0,
                            generated_level_count: int = 0) -> Server:
    """Returns a server that is not started, with the accounts Bot1 to Bot`hero_count`.

    The heroes are distributed over `large_level_count` large levels, or else the built-in ones.
    """
    generator = [sys.executable, ROOT / "tests/bench/generate_levels.py", str(large_level_count)]
    levels = subprocess.check_output(generator, text=True) if large_level_count else None
    server = Server(directory, world=levels)
    world = server.world_file if levels else "built-in"
    subprocess.run([BUILD / "tests/populate_database", server.database, world, str(hero_count),
                    PASSWORD, str(generated_level_count)], check=True)
    return server


def run_bots(server_pid: int, port: int, bot_count: int, duration_seconds: int, *options: str,
             during_run: Callable[[], None] = lambda: None) -> LoadResult:
    """Passes `options` to gloam-bots, and calls `during_run` once all bots have logged in."""
    command = [BUILD / "gloam-bots", "--bots", bot_count, "--seconds", duration_seconds,
               "--password", PASSWORD, *options, "127.0.0.1", port]
    launch_time = time.monotonic()
    with subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        assert process.stderr and process.stdout
        status_line = process.stderr.readline()
        assert "playing" in status_line, status_line
        login_seconds = time.monotonic() - launch_time
        # The CPU measurement excludes logins and disconnections.
        time.sleep(0.5)
        start_time, start_cpu_seconds = time.monotonic(), read_cpu_seconds(server_pid)
        during_run()
        time.sleep(max(start_time + duration_seconds - 0.5 - time.monotonic(), 0))
        cpu_seconds = read_cpu_seconds(server_pid) - start_cpu_seconds
        cpu_utilization = cpu_seconds / (time.monotonic() - start_time)
        report = process.stdout.read()
    assert process.returncode == 0, report
    return LoadResult(report, login_seconds, cpu_utilization, read_memory_kib(server_pid, "VmHWM"))
