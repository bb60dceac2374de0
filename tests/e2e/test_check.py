"""gloamd --check, and the settings and worlds that a restart or a reload rejects."""

import os
import shutil
import sqlite3
import ssl
import subprocess
from contextlib import ExitStack, closing

import pytest

from admin_client import get_admin_error, run_admin_command
from credentials import make_certificate
from harness import BUILD, EPHEMERAL_ADDRESS, ROOM_LEVEL, ROOT, TIMEOUT_SECONDS, Server
from raw_client import connect_player

UNREACHABLE_STAIRS = """\
level|1|The Sealed Room
########
#@..#.>#
########
"""
STAIRS_DIAGNOSTIC = "levels.txt:3: no hero can walk to"


def run_check(directory, *options, prefix=()):
    command = [*prefix, BUILD / "gloamd", "--listen", EPHEMERAL_ADDRESS, *options, "--check"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True,
                          timeout=TIMEOUT_SECONDS)


def assert_check_passes_without_writing(directory, *options):
    def take_snapshot():
        return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
                for path in [directory, *directory.iterdir()]}

    before = take_snapshot()
    result = run_check(directory, *options)
    assert result.returncode == 0, result.stderr
    assert take_snapshot() == before
    return result.stderr


def test_check_creates_no_host_key_or_database(tmp_path):
    output = assert_check_passes_without_writing(tmp_path, "--ssh", EPHEMERAL_ADDRESS)
    assert "gloam.db does not exist" in output


def test_check_does_not_modify_stopped_or_crashed_database(tmp_path):
    directory = tmp_path / "100%41 ?#"  # special in an SQLite URI
    directory.mkdir()
    server = Server(directory).start()
    server.stop()
    assert_check_passes_without_writing(directory, "--world", server.world_file)
    server.start()
    try:
        run_admin_command(server, "ban", "192.0.2.1")
    finally:
        server.kill()
    assert_check_passes_without_writing(directory, "--world", server.world_file)
    (directory / "gloam.db-shm").unlink()
    assert_check_passes_without_writing(directory, "--world", server.world_file)


def test_check_runs_pending_migrations_in_memory(tmp_path):
    with closing(sqlite3.connect(tmp_path / "gloam.db", isolation_level=None)) as database:
        database.executescript(min((ROOT / "db/migrations").iterdir()).read_text())
        database.executescript("PRAGMA application_id = 0x476c6f6d; PRAGMA user_version = 1")
        assert_check_passes_without_writing(tmp_path)
        database.execute("CREATE TABLE sanctions (conflict)")
    result = run_check(tmp_path)
    assert result.returncode == 1 and "sanctions already exists" in result.stderr


@pytest.mark.parametrize("options, expected", [
    (["--db", "missing/gloam.db"], "cannot use missing/gloam.db"),
    (["--db", "link.db"], "cannot use link.db"),
    (["--db", "."], "not a regular file"),
    (["--ssh", EPHEMERAL_ADDRESS, "--ssh-key", "missing/key"], "SSH host key missing/key"),
    (["--control", "missing/socket"], "control socket missing/socket")])
def test_check_fails_on_unusable_path(tmp_path, options, expected):
    (tmp_path / "link.db").symlink_to("missing/gloam.db")
    result = run_check(tmp_path, *options)
    assert result.returncode == 1 and expected in result.stderr


def test_check_fails_on_read_only_database(start_server, tmp_path):
    start_server().stop()
    (tmp_path / "gloam.db").chmod(0o400)
    without_root_override = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    result = run_check(tmp_path, prefix=without_root_override)
    assert result.returncode == 1 and "gloam.db: Permission denied" in result.stderr


def test_check_accepts_busy_port_only_while_database_is_in_use(start_server, tmp_path):
    server = start_server()
    options = ["--listen", f"127.0.0.1:{server.port}", "--world", server.world_file]
    assert run_check(tmp_path, *options).returncode == 0
    assert "already in use" in run_check(tmp_path, *options, "--db", "other.db").stderr


def test_restart_rejects_different_database_file(start_server, tmp_path):
    config_file = tmp_path / "gloam.conf"
    config_file.write_text("")
    server = start_server("--config", config_file)
    (tmp_path / "other").mkdir()
    with ExitStack() as cleanup, connect_player(server, "Ann") as ann:
        cleanup.callback(Server(tmp_path / "other").start().stop)
        run_admin_command(server, "backup", "backup.db")
        for path in "missing/gloam.db", "glaom.db", "backup.db", "other/gloam.db":
            config_file.write_text(f"db = {path}\n")
            assert f"db = {path} is not the file" in get_admin_error(server, "restart")
        assert not (tmp_path / "glaom.db").exists()

        server.database.rename(tmp_path / "moved.db")
        shutil.copy(tmp_path / "backup.db", server.database)
        for path in "moved.db", "gloam.db":
            config_file.write_text(f"db = {path}\n")
            assert f"db = {path} is not the file" in get_admin_error(server, "restart")
        (tmp_path / "moved.db").replace(server.database)

        config_file.write_text(f"db = {server.database}\n")
        run_admin_command(server, "restart")
        ann.send("say still here\r")
        ann.expect(b"[Ss]till here")


@pytest.mark.parametrize("command", ["reload", "restart"])
def test_world_with_unreachable_stairs_is_rejected_unless_forced(start_server, command):
    server = start_server()
    server.world_file.write_text(UNREACHABLE_STAIRS)
    assert STAIRS_DIAGNOSTIC in get_admin_error(server, command)
    with connect_player(server, "Ann") as ann:
        assert "--force" in get_admin_error(server, command)
        assert b"Sealed Room" not in ann.received
        run_admin_command(server, command, "--force")
        ann.send("look\r")
        ann.expect(b"Sealed Room")
    run_admin_command(server, "restart")


def test_world_with_diagnostics_starts_with_warning_and_restarts(start_server, tmp_path):
    server = start_server(world=UNREACHABLE_STAIRS)
    assert STAIRS_DIAGNOSTIC in server.log
    result = run_check(tmp_path, "--world", server.world_file)
    assert result.returncode == 0 and STAIRS_DIAGNOSTIC in result.stderr
    run_admin_command(server, "restart")


def test_reload_renews_certificate_independently_of_world(start_server, tmp_path):
    certificate, key = make_certificate(tmp_path / "server")
    server = start_server("--tls", EPHEMERAL_ADDRESS, "--web", EPHEMERAL_ADDRESS,
                          "--tls-cert", certificate, "--tls-key", key)

    def assert_serves_certificate(expected):
        for transport in "TLS", "HTTPS":
            address = "127.0.0.1", server.get_port(transport)
            assert ssl.get_server_certificate(address, timeout=TIMEOUT_SECONDS) == expected

    make_certificate(tmp_path / "server")
    run_admin_command(server, "reload")
    assert_serves_certificate(certificate.read_text())

    make_certificate(tmp_path / "server")
    renewed = certificate.read_text()
    server.world_file.write_text(UNREACHABLE_STAIRS)
    assert "reloaded the certificate\nkeeping the old world" in get_admin_error(server, "reload")
    assert_serves_certificate(renewed)

    certificate.write_text("not a certificate")
    server.world_file.write_text(ROOM_LEVEL)
    output = get_admin_error(server, "reload")
    assert "keeping the old certificate" in output and f"reloaded {server.world_file}" in output
    assert_serves_certificate(renewed)
