"""Runs gloamd on loopback, and client programs in a terminal emulator.

Executables are in the directory $GLOAM_BUILD, or build/ by default.
"""

import fcntl
import os
import re
import select
import signal
import sqlite3
import struct
import subprocess
import termios
import time
from contextlib import closing
from pathlib import Path

import pyte

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GLOAM_BUILD", ROOT / "build")).resolve()
PASSWORD = "lantern-oil-7"
TIMEOUT_SECONDS = 20
EPHEMERAL_ADDRESS = "127.0.0.1:0"
START_COLUMN = 1  # the x coordinate of the spawn point in ROOM_LEVEL

ROOM_LEVEL = """\
level|1|The Test Room
####################
#@.................#
#..................#
#..................#
####################
end
"""


def wait_until(condition, format_failure, poll=lambda: time.sleep(0.01)):
    """Returns the first truthy result of condition(), calling poll() between attempts.

    Raises AssertionError(format_failure()) after TIMEOUT_SECONDS.
    """
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, format_failure()
        poll()
    return value


def run_program(name, *arguments, directory=None):
    """Runs the executable `name` from BUILD in `directory`, and captures its output as text."""
    return subprocess.run([BUILD / name, *map(str, arguments)], cwd=directory, capture_output=True,
                          text=True, timeout=TIMEOUT_SECONDS)


class Server:
    """A gloamd process with its files in `directory`.

    `world` is the text of a level file, or None for the built-in world. After stop() or kill(),
    start() reuses the database.
    """

    def __init__(self, directory, *options, world=ROOM_LEVEL):
        self.directory = Path(directory)
        self.database = self.directory / "gloam.db"
        self.world_file = self.directory / "levels.txt"
        self.log_file = self.directory / "gloamd.log"
        self.options = list(map(str, options))
        if world is not None:
            self.world_file.write_text(world)
            self.options += ["--world", str(self.world_file)]
        self.process = None
        self.port = None

    def launch(self):
        """Starts the process, without waiting for it to be ready."""
        command = [BUILD / "gloamd", "--listen", EPHEMERAL_ADDRESS, "--seed", "1", *self.options]
        with self.log_file.open("wb") as log:
            self.process = subprocess.Popen(
                command, cwd=self.directory, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def start(self):
        self.launch()
        self.port = int(self.wait_for_log(r"listening on \S+:(\d+)\n")[1])
        return self

    @property
    def log(self):
        return self.log_file.read_text(errors="replace")

    def wait_for_log(self, pattern):
        def find_match():
            is_running = self.process.poll() is None
            match = re.search(pattern, self.log)
            assert match or is_running, f"gloamd exited:\n{self.log}"
            return match

        return wait_until(find_match, lambda: f"no {pattern!r} in the log:\n{self.log}")

    def get_port(self, transport):
        """`transport` is SSH, TLS, HTTP or HTTPS."""
        return int(re.search(rf" {transport} is open at \S+:(\d+)", self.log)[1])

    def query(self, sql, *arguments):
        """Returns the rows of `sql`, read through a separate read-only connection."""
        with closing(sqlite3.connect(f"file:{self.database}?mode=ro", uri=True)) as database:
            return database.execute(sql, arguments).fetchall()

    def expect_exit(self, expected_status):
        process, self.process = self.process, None
        try:
            assert process.wait(TIMEOUT_SECONDS) == expected_status, self.log
        finally:
            process.kill()
        assert not re.search("Sanitizer|runtime error", self.log), self.log

    def stop(self, signal_number=signal.SIGTERM):
        self.process.send_signal(signal_number)
        self.expect_exit(0)

    def kill(self):
        self.process.kill()
        self.expect_exit(-signal.SIGKILL)


class TerminalClient:
    """A program in a pseudo-terminal. `screen` is updated only while a method reads or waits."""

    def __init__(self, *command, columns=80, rows=24, env=None):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.pty_master, pty_slave = os.openpty()
        self.resize(columns, rows)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, command)],
            stdin=pty_slave,
            stdout=pty_slave,
            stderr=pty_slave,
            env={**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **(env or {})},
        )
        os.close(pty_slave)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.pty_master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self.pty_master, data):]

    def read_output(self):
        """Waits up to 20 ms for output, and feeds all available output to `screen`."""
        timeout_seconds = 0.02
        while select.select([self.pty_master], [], [], timeout_seconds)[0]:
            try:
                data = os.read(self.pty_master, 65536)
            except OSError:  # the program has exited
                time.sleep(timeout_seconds)
                return
            self.received += data
            self.stream.feed(data)
            timeout_seconds = 0.002

    @property
    def lines(self):
        return self.screen.display

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def cursor(self):
        return self.screen.cursor.x, self.screen.cursor.y

    def get_cell(self, x, y):
        """Returns a pyte.screens.Char."""
        return self.screen.buffer[y][x]

    def wait_until(self, condition, description="the condition"):
        return wait_until(condition, lambda: f"timed out waiting for {description}:\n{self.text}",
                          self.read_output)

    def wait_for_text(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "the program to exit")
        self.read_output()
        return self.process.returncode

    @property
    def prompt(self):
        x, y = self.cursor
        return self.lines[y][:x].strip()

    def answer_prompt(self, prompt, text):
        self.wait_until(lambda: self.prompt.endswith(prompt), repr(prompt))
        self.send(text + "\r")

    @property
    def is_in_game(self):
        return self.get_cell(*self.cursor).data == "@"

    def wait_for_game(self):
        """Waits for the map. Confirms a sign-up, and accepts the default at any other prompt."""
        last_answered = (self.cursor[1], self.text)

        def answer_pending_prompt():
            nonlocal last_answered
            is_prompting = self.prompt.endswith((":", "?")) and "assword" not in self.prompt
            screen_state = (self.cursor[1], self.text)
            if not self.is_in_game and is_prompting and screen_state != last_answered:
                last_answered = screen_state
                self.send("yes\r" if self.prompt.endswith("[no]:") else "\r")
            return self.is_in_game

        self.wait_until(answer_pending_prompt, "the map")
        return self

    def sign_up(self, name, password=PASSWORD):
        self.answer_prompt("Name:", name)
        self.answer_prompt("New password:", password)
        self.answer_prompt("Repeat password:", password)
        return self.wait_for_game()

    def log_in(self, name, password=PASSWORD):
        self.answer_prompt("Name:", name)
        self.answer_prompt("Password:", password)
        return self.wait_for_game()

    def walk(self, keys):
        """Sends each of `keys` and waits for the hero to move, so no step may be blocked."""
        for key in keys:
            start = self.cursor
            self.send(key)
            self.wait_until(lambda: self.is_in_game and self.cursor != start, f"a step for {key!r}")

    @property
    def map_rows(self):
        """The text left of the side panel, in each row above the message separator."""
        return [line.split("│")[0].rstrip() for line in self.lines if "│" in line]

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.pty_master)
