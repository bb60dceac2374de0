"""Write failures and recovery, invalid database files, and file permissions."""

import os
import re
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from database_reader import read_snapshot
from harness import PASSWORD, Server
from raw_client import LINE_MODE, RawClient, make_transport_options

UNLIMITED = resource.RLIM_INFINITY


@contextmanager
def fail_writes(server):
    # The server log stays below this size limit, and the write-ahead log already exceeds it.
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, UNLIMITED))
    yield "disk I/O error"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (UNLIMITED, UNLIMITED))


@contextmanager
def hold_write_lock(server):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield "locked"


@pytest.mark.parametrize("inject_failure", [fail_writes, hold_write_lock])
def test_storage_failure_is_reported_and_saving_resumes(start_server, inject_failure):
    server = start_server()
    with (RawClient(server, negotiation=LINE_MODE) as ann, RawClient(server) as bob,
          RawClient(server) as cat):
        ann.enter_game("Ann")
        bob.enter_game("Bob")
        with inject_failure(server) as expected_error:
            ann.send("s 2\re 5\r")
            ann.expect(b"cannot save")
            server.wait_for_log(f"error cannot save.*{expected_error}")
            bob.send("Q")
            cat.send(f"Cat\r{PASSWORD}\r{PASSWORD}\r\r")
            bob.expect(b"latest progress may be lost")
            cat.expect(b"could not store")
        ann.expect(b"saving again")
        server.wait_for_log("saving works again")
        ann.send("quit\r")
        ann.expect(b"is saved")
    server.kill()
    heroes = read_snapshot(server.database).heroes
    assert heroes.keys() == {"Ann", "Bob"} and heroes["Ann"].x == 6
    assert server.log.count("cannot save") == 1


def make_sql_mutation(sql):
    def mutate(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(sql)
    return mutate


def overwrite_page(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xa5" * 4096)


@pytest.mark.parametrize("mutate, expected_error", [
    (overwrite_page, "corrupt|malformed|damaged"),
    (lambda path: os.truncate(path, 10000), "corrupt|malformed|damaged"),
    (make_sql_mutation("PRAGMA application_id = 7"), "not a gloam database"),
    (make_sql_mutation("PRAGMA user_version = 999"), "newer"),
], ids=["overwritten", "truncated", "foreign", "newer"])
def test_invalid_database_is_rejected_unmodified(tmp_path, mutate, expected_error):
    server = Server(tmp_path).start()
    server.stop()
    mutate(server.database)
    server.database.chmod(0o644)
    before = server.database.read_bytes()
    server.launch()
    server.expect_exit(1)
    assert re.search(f"error cannot use gloam.db: .*({expected_error})", server.log)
    assert server.database.read_bytes() == before
    assert server.database.stat().st_mode & 0o777 == 0o644


def test_created_files_are_private_regardless_of_umask(start_server, tmp_path):
    options = make_transport_options(tmp_path)
    original_umask = os.umask(0)
    try:
        start_server(*options)
    finally:
        os.umask(original_umask)
    modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.glob("gloam.db*")}
    assert modes.keys() >= {f"gloam.db{suffix}" for suffix in ("", "-wal", "-shm", ".ssh-key")}
    assert set(modes.values()) == {0o600}, modes
