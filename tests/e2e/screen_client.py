"""A full-screen player on a plain socket, so that no other process delays its keys."""

import re
import struct

import pyte

from harness import Server, wait_until
from raw_client import RawClient

COLUMNS, ROWS = 80, 60  # the message history of a short fight fits on one page
# Accepts ECHO and SGA, refuses TTYPE, and reports the window size.
NEGOTIATION = (b"\xff\xfd\x01\xff\xfd\x03\xff\xfc\x18\xff\xfb\x1f"
               b"\xff\xfa\x1f" + struct.pack(">2H", COLUMNS, ROWS) + b"\xff\xf0")


class ScreenClient(RawClient):
    """A full-screen client that is logged in as `name`."""

    def __init__(self, server: Server, name: str) -> None:
        super().__init__(server, negotiation=NEGOTIATION)
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.enter_game(name)
        self.emulated_length = self.match_offset

    def read_screen(self) -> str:
        """Returns the text on the screen, after all output that has arrived."""
        while self.receive(0):
            pass
        self.stream.feed(self.received[self.emulated_length:])
        self.emulated_length = len(self.received)
        return "\n".join("".join(row[x].data for x in range(COLUMNS)).rstrip()
                         for row in map(self.screen.buffer.__getitem__, range(ROWS)))

    def wait_for_text(self, pattern: str) -> re.Match[str]:
        return wait_until(lambda: re.search(pattern, self.read_screen()),
                          lambda: f"no {pattern!r} in:\n{self.read_screen()}",
                          lambda: self.receive(0.02))

    def run_command(self, command: str, expected: str) -> None:
        """Types `command` at the prompt, and waits for the pattern `expected` on the screen."""
        self.send(f"/{command}\r")
        self.wait_for_text(expected)

    def read_message_history(self) -> list[str]:
        """Opens the history and returns its rows. A repeated message is listed each time."""
        self.send("P")
        self.wait_for_text("q close")
        rows = re.findall(r"(?m)^│ (.*?)(?: \(×(\d+)\))? *│", self.read_screen())
        return [text for text, repeat_count in rows for _ in range(int(repeat_count or 1))]
