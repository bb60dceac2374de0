"""Setup for persistence tests: world directories, crowds of idle heroes, and line-mode clients."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from harness import BUILD, PASSWORD, ROOT, Server
from raw_client import GO_AHEAD, LINE_MODE, RawClient, connect_player

CROWD_SIZE = 64  # with more heroes online, a full level opens an instance
CROWD_OPTIONS = ["--max-per-address", 2 * CROWD_SIZE]
RELEASED_WORLD = ROOT / "tests/content/released/world-0.1.0.tar.xz"
SHIPPED_TILES = (ROOT / "server/world/tiles.ini").read_text()


def write_world(directory: Path, records: str, levels: str, tiles: str = SHIPPED_TILES) -> Path:
    """Creates or overwrites the world in `directory`/world, and returns that path."""
    world = directory / "world"
    (world / "levels").mkdir(parents=True, exist_ok=True)
    (world / "tiles.ini").write_text(tiles)
    (world / "records.ini").write_text(records)
    (world / "levels/levels.txt").write_text(levels)
    return world


def create_crowd_accounts(directory: Path, world: Path) -> None:
    """Creates the database, with CROWD_SIZE heroes spread evenly over the levels of `world`."""
    subprocess.run([BUILD / "tests/populate_database", directory / "gloam.db", world,
                    str(CROWD_SIZE), PASSWORD], check=True)


@contextmanager
def connect_crowd(server: Server) -> Iterator[None]:
    """Keeps the heroes of create_crowd_accounts() online and idle."""
    with ExitStack() as connections:
        for number in range(1, CROWD_SIZE + 1):
            connections.enter_context(connect_player(server, f"Bot{number}"))
        yield


class LineModeClient(RawClient):
    """A line-mode client that is logged in as `name`."""

    def __init__(self, server: Server, name: str) -> None:
        super().__init__(server, negotiation=LINE_MODE)
        self.enter_game(name)

    def run_command(self, command: str, expected: str) -> None:
        """Sends `command`, and waits for output that matches the pattern `expected`."""
        self.send(command + "\r")
        self.expect(expected.encode())

    def read_page(self, command: str) -> str:
        """Returns the text that `command` prints."""
        # The error for an unknown command quotes it, which marks the end of all earlier output.
        self.send("marker\r")
        self.expect(rb"(?s)marker.*?" + GO_AHEAD)
        self.send(command + "\r")
        page = self.expect(rb"(?s)(.*?)" + GO_AHEAD)[1].decode()
        return re.sub(r"\x1b\[[\d;]*m|\r", "", page).removesuffix("> ").strip("\n")
