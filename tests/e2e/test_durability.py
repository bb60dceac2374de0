"""Durability of game state across SIGKILL and storage failures."""

import resource
import sqlite3
import time
from contextlib import closing

from admin_client import run_admin_command
from harness import wait_until

LAIR_LEVEL = """\
level|1|The Lair
#######
#@1...#
#####.#
#L+...#
#######
legend|1|gold|25|0
end
"""

STORE_LEVEL = """\
level|1|The Store
############
#@1.+......#
#...#......#
############
legend|1|item|ring_life|1
end
"""


def crash_and_restart(server):
    server.kill()
    assert server.query("PRAGMA integrity_check") == [("ok",)]
    server.start()


def pick_up_ring(client):
    client.walk("d")
    client.wait_for_text("You pick up")


def has_ring(client):
    client.send("i")
    client.wait_for_text("hand axe")
    return "ring" in "\n".join(client.lines[:18])


def test_sign_up_survives_crash(start_server, start_telnet):
    server = start_server()
    start_telnet(server).sign_up("Ann")
    crash_and_restart(server)
    start_telnet(server).log_in("Ann")


def test_quit_survives_crash(start_server, start_telnet):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    x, y = ann.cursor
    ann.send("dQ")
    ann.wait_for_text("Your hero is saved.")
    crash_and_restart(server)
    assert start_telnet(server).log_in("Ann").cursor == (x + 1, y)


def test_death_survives_crash(start_server, start_telnet):
    server = start_server(world=LAIR_LEVEL)
    ann = start_telnet(server).sign_up("Ann")
    start = ann.cursor
    ann.walk("ddddssaa")
    ann.wait_for_text("25 gold")
    ann.send("a")

    def wait_for_death():
        if "You wake" not in ann.text:
            ann.send(".")
        return "You wake" in ann.text

    ann.wait_until(wait_for_death, "death")
    crash_and_restart(server)
    ann = start_telnet(server).log_in("Ann")
    assert ann.cursor == start and "│ 0 gold" in ann.text
    assert server.query("SELECT count(*) FROM sectors WHERE holds_drops") == [(1,)]


def test_given_item_has_exactly_one_owner_after_crash(start_server, start_telnet):
    server = start_server(world=STORE_LEVEL)
    ann = start_telnet(server).sign_up("Ann")
    pick_up_ring(ann)
    ann.send("Q")
    ann.wait_for_exit()
    # The delays put the kill before and after the commit that follows /give.
    for delay_seconds in [0, 0.2, 0.5]:
        heroes = {name: start_telnet(server) for name in ["Ann", "Bob"]}
        heroes["Ann"].log_in("Ann")
        (heroes["Bob"].log_in if delay_seconds else heroes["Bob"].sign_up)("Bob")
        sender, recipient = sorted(heroes, key=lambda name: not has_ring(heroes[name]))
        heroes[sender].send(f"q/give ring to {recipient}\r")
        heroes[recipient].wait_for_text("gives you")
        time.sleep(delay_seconds)
        crash_and_restart(server)
        owner_rows = server.query("SELECT id FROM heroes WHERE instr(record, 'ring_life')")
        ground_rows = server.query("SELECT 1 FROM sectors WHERE instr(record, 'ring_life')")
        assert len(owner_rows) == 1 and not ground_rows


def test_state_older_than_one_second_survives_crash(start_server, start_telnet):
    server = start_server(world=STORE_LEVEL)
    ann = start_telnet(server).sign_up("Ann")
    pick_up_ring(ann)
    ann.walk("d")
    ann.send("d")
    ann.wait_until(lambda: "'" in "".join(ann.map_rows), "the door to open")
    ann.walk("dddds")
    map_rows, cursor = ann.map_rows, ann.cursor
    time.sleep(1)  # the documented maximum loss
    crash_and_restart(server)
    ann = start_telnet(server).log_in("Ann")
    ann.wait_until(lambda: (ann.map_rows, ann.cursor) == (map_rows, cursor), "the same map")
    assert has_ring(ann)
    bob = start_telnet(server).sign_up("Bob")
    bob.wait_until(lambda: "'" in "".join(bob.map_rows), "the open door")
    assert "=" not in "".join(bob.map_rows)


def test_idle_server_writes_nothing(start_server, start_telnet):
    server = start_server()
    start_telnet(server).sign_up("Ann").walk("d")
    with closing(sqlite3.connect(server.database)) as database:
        wait_until(lambda: run_admin_command(server, "status")["commit_age_seconds"] == 0,
                   lambda: server.log)
        version = database.execute("PRAGMA data_version").fetchall()
        time.sleep(0.5)
        assert database.execute("PRAGMA data_version").fetchall() == version


def test_saving_resumes_after_lock_is_released(start_server, start_telnet):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    bob = start_telnet(server).sign_up("Bob")
    with closing(sqlite3.connect(server.database, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        ann.walk("ss")
        ann.wait_for_text("cannot save")
        server.wait_for_log("error cannot save.*locked")
        ann.walk("ddd")
        bob.send("Q")
        bob.wait_for_exit()
        assert "may be lost" in bob.text and "is saved" not in bob.text
    ann.wait_for_text("saving again")
    position = ann.cursor
    server.stop()
    assert start_telnet(server.start()).log_in("Ann").cursor == position


def test_shutdown_with_failing_writes_reports_error(start_server, start_telnet):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    # The server log stays below this size limit, and the write-ahead log already exceeds it.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, 4096))
    ann.walk("d")
    ann.wait_for_text("cannot save")
    server.process.terminate()
    ann.wait_for_text("could not save")
    server.expect_exit(1)
    assert "disk I/O error" in server.log
    start_telnet(server.start()).log_in("Ann")
