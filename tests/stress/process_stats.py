"""Reads the resource usage of a running process from /proc."""

import os
import re
from pathlib import Path


def count_descriptors(pid: int) -> int:
    return len(os.listdir(f"/proc/{pid}/fd"))


def read_main_thread_cpu_seconds(pid: int) -> float:
    """In gloamd, the main thread runs the event loop."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e9


def read_cpu_seconds(pid: int) -> float:
    """Returns the sum over all threads."""
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def read_memory_kib(pid: int, field: str = "VmRSS") -> int:
    """Returns the resident set size: the current one, or its peak if `field` is VmHWM."""
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


def read_disk_write_bytes(pid: int) -> int:
    return int(re.findall(r"\nwrite_bytes: (\d+)", Path(f"/proc/{pid}/io").read_text())[0])
