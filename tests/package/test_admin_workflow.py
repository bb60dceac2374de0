"""An operator's workflow with the package, from the first login to restoring a backup."""

import json
import shutil
from contextlib import ExitStack, closing

import harness
from harness import PASSWORD, Server, TerminalClient
from raw_client import ENTER_ALT_SCREEN
from subprocess_helpers import run_command

CELLAR_LEVEL = """\
level|1|The Cellar
##########
#@.1.2...#
#.......>#
##########
legend|1|gold|77|0
legend|2|item|lantern
"""


def capture_screens(player):
    """Returns the rows of the map and panel, and those of the inventory menu."""
    map_rows = player.lines[:8]
    player.send("i")
    player.wait_for_text("Worn")
    inventory_rows = player.map_rows
    player.send("q")
    player.wait_until(lambda: player.is_in_game, "the map")
    return map_rows, inventory_rows


def test_serve_ban_back_up_reload_restart_and_restore(package_root, tmp_path, monkeypatch):
    bin_directory = package_root / "usr/bin"
    monkeypatch.setattr(harness, "BUILD", bin_directory)

    def run_gloamctl(*arguments):
        return run_command(bin_directory / "gloamctl", *arguments, cwd=tmp_path)

    run_command(bin_directory / "gloamd", "--export-world", "world", cwd=tmp_path)
    shutil.rmtree(tmp_path / "world/levels")
    (tmp_path / "world/levels").mkdir()
    (tmp_path / "world/quests.ini").unlink()
    level_file = tmp_path / "world/levels/cellar.txt"
    level_file.write_text(CELLAR_LEVEL)
    config_file = tmp_path / "gloam.conf"
    default_config = (package_root / "etc/gloam/gloam.conf").read_text()
    config_file.write_text(default_config.replace("#world", "world"))
    server = Server(tmp_path, "--config", config_file, world=None).start()

    with ExitStack() as cleanup:
        cleanup.callback(lambda: server.process and server.stop())

        def connect_player():
            player = TerminalClient("inetutils-telnet", "127.0.0.1", server.port)
            return cleanup.enter_context(closing(player))

        def assert_is_banned(name):
            player = connect_player()
            player.answer_prompt("Name:", name)
            player.wait_until(lambda: player.prompt == "Password:" or "banned" in player.text)
            if "banned" not in player.text:
                player.send(PASSWORD + "\r")
            player.wait_for_text("banned")

        heroes = {}
        for name, steps, expected in [("Ann", "dd", "77 gold"), ("Bob", "nddu", "up the lantern")]:
            heroes[name] = connect_player().sign_up(name)
            heroes[name].walk(steps)
            heroes[name].wait_for_text(expected)
        ann, bob = heroes.values()
        troll = connect_player().sign_up("Troll")
        assert all(name in run_gloamctl("who") for name in ("Ann", "Bob", "Troll"))

        run_gloamctl("ban", "Troll")
        troll.wait_for_exit()
        assert_is_banned("Troll")
        for player in ann, bob:
            player.wait_until(lambda: "Troll" not in "".join(player.lines[:18]), "two heroes")
        expected_screens = [capture_screens(ann), capture_screens(bob)]
        run_gloamctl("backup", "backup.db")

        level_file.write_text(
            CELLAR_LEVEL.replace("The Cellar", "The Pool").replace("#....", "#~~~."))
        run_gloamctl("reload")
        ann.wait_for_text("The Pool")
        ann.wait_for_text("#~~~")
        bob.wait_for_text("updated the world")

        received_length = len(bob.received)
        run_gloamctl("restart")
        assert server.process.poll() is None
        bob.wait_until(
            lambda: ENTER_ALT_SCREEN in bob.received[received_length:] and bob.is_in_game)
        bob.send("tStill here\r")
        ann.wait_for_text("Bob says: Still here")
        ann.walk("a")

        run_gloamctl("delete", "Ann")
        assert json.loads(run_gloamctl("--json", "shutdown"))["ok"]
        server.expect_exit(0)

        for file in tmp_path.glob("gloam.db-*"):
            file.unlink()
        shutil.copy(tmp_path / "backup.db", server.database)
        level_file.write_text(CELLAR_LEVEL)
        server.start()
        ann, bob = connect_player().log_in("Ann"), connect_player().log_in("Bob")
        ann.wait_for_text("@ Bob")
        assert [capture_screens(ann), capture_screens(bob)] == expected_screens
        assert_is_banned("Troll")
