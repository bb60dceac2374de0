"""gloamctl argument parsing: ambiguous and unknown arguments are rejected."""

import shlex
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from admin_client import get_admin_error, run_admin_command, run_gloamctl
from harness import TIMEOUT_SECONDS, Server, wait_until
from raw_client import connect_player


def list_sanctions(server):
    return {entry["subject"]: entry for entry in run_admin_command(server, "bans")["sanctions"]}


def assert_refused(server, expected_errors):
    for command, expected in expected_errors.items():
        assert expected in get_admin_error(server, *shlex.split(command)), command


def test_shutdown_rejects_time_or_command_as_reason(start_server):
    server = start_server()
    times = ["10m", "10", "+5", "1h30m", "22:00", "10m for repairs", "in 10 minutes",
             "'in 10 minutes'", "in ten minutes", "in an hour", "tomorrow", "repairs at 22:00",
             "repairs 10m", "--in 10 minutes", "--in 1h 30m", "--in 10m now", "now 5m"]
    assert_refused(server, {f"shutdown {arguments}": "looks like a time" for arguments in times})
    assert_refused(server, {
        "shutdown abort": "looks like a command",
        "shutdown cancle": "looks like a command",
        "shutdown cancel": "no shutdown is scheduled",
        "shutdown cancel it": "'it' is an extra argument",
        "shutdown --for 10m": "takes --in TIME, not --for",
        "shutdown --in 1h --in 0": "given twice",
        "shutdown -c --in 5": "does not take --in",
        "restart --in 10m": "does not take --in",
        "reload -c": "does not take --cancel",
    })
    assert run_admin_command(server, "status")["ok"]


def test_shutdown_countdown_can_be_rescheduled_and_cancelled(start_server, monkeypatch):
    monkeypatch.setenv("POSIXLY_CORRECT", "1")
    server = start_server()
    with connect_player(server, "Ann") as ann:
        for cancel in "cancel", "-c", "--cancel":
            run_admin_command(server, "shutdown", "--in", "10m", "back", "in", "5", "minutes")
            ann.expect(b"shut down in 600 s. [Bb]ack in 5 minutes")
            assert "is due in" in get_admin_error(server, "shutdown", "nevermind")
            response = run_admin_command(server, "shutdown", "--in", "20m")
            assert "1200 s, instead of in" in response["message"]
            run_admin_command(server, "shutdown", cancel)
            ann.expect(b"The shutdown is cancelled")
        run_admin_command(server, "restart")  # would be rejected during a countdown


def test_cancelled_countdown_does_not_stop_the_server(start_server):
    server = start_server()
    run_admin_command(server, "shutdown", "--in", 2)
    run_admin_command(server, "shutdown", "cancel")
    deadline_seconds = run_admin_command(server, "status")["uptime_seconds"] + 2
    wait_until(lambda: run_admin_command(server, "status")["uptime_seconds"] > deadline_seconds,
               lambda: server.log, lambda: time.sleep(0.2))


@pytest.mark.parametrize("command", ["now", "disk upgrade", "'back in 10 minutes'", "--reason 10m"])
def test_shutdown_without_time_stops_immediately(start_server, command):
    server = start_server()
    run_admin_command(server, "shutdown", *shlex.split(command))
    server.expect_exit(0)


def test_moderation_rejects_stray_time_second_target_or_unknown_name(start_server):
    server = start_server()
    with connect_player(server, "Ann"), connect_player(server, "Bob"):
        assert_refused(server, {
            "ban Ann 2h": "give --for TIME",
            "ban Ann spam for 2 days": "give --for TIME",
            "ban Ann for a week": "give --for TIME",
            "ban Ann --for 2 hours": "give --for TIME",
            "mute Ann 90": "give --for TIME",
            "kick Ann 10m": "use ban --for TIME",
            "mute Ann --for": "requires an argument",
            "ban Ann --in 2h": "takes --for TIME, not --in",
            "ban Ann --for 1h --for 2h": "given twice",
            "ban Ann --reason spam 2h": "'2h' is an extra argument",
            "kick Ann Bob": "names another",
            "ban Ann and bob": "names another",
            "mute Ann 2001:db8::7": "names another",
            "ban 192.0.2.1 192.0.2.2": "names another",
            "ban Anm": "no hero called Anm",
            "mute Anm": "no hero called Anm",
            "ban 192.0.2": "neither a name nor an address",
            "ban 192.0.2.0/24": "neither a name nor an address",
            "delete Ann Bob": "'Bob' is an extra argument",
            "delete --force Ann": "does not take --force",
            "invite 7d": "'7d' is an extra argument",
        })
        assert run_admin_command(server, "status")["players"] == 2
    assert list_sanctions(server) == {}


def test_moderation_accepts_free_text_reasons_and_forced_names(start_server):
    server = start_server()
    for name in "Ann", "Bob":
        connect_player(server, name).close()
    for arguments in (["2nd", "offence"], ["broke", "rule", "5"], ["rude", "to", "Bob"],
                      ["Bob complained"], ["spammed for 2 hours"], ["--reason", "Bob"]):
        run_admin_command(server, "ban", "Ann", *arguments)
        sanction = list_sanctions(server)["ann"]
        assert sanction["reason"] == " ".join(arguments).removeprefix("--reason ")
        assert sanction["until"] is None
    run_admin_command(server, "ban", "--force", "Cal")
    run_admin_command(server, "ban", "--for", "2h", "Cal", "3", "warnings")
    assert list_sanctions(server)["cal"]["until"]
    assert "nobody is connected from" in run_admin_command(server, "ban", "192.0.2.1")["message"]


def test_backup_rejects_unsafe_paths(start_server, tmp_path):
    server = start_server()
    (tmp_path / "stale.db-wal").touch()
    files = set(tmp_path.iterdir())
    assert_refused(server, {
        "backup gloam.db-journal": "SQLite reserves",
        "backup stale.db": "stale.db-wal belongs to another database",
        "backup gloam.db-wal": "exists already",
        "backup -": "FILE must be a path",
    })
    assert set(tmp_path.iterdir()) == files


@pytest.mark.parametrize("database_name", ["gloam.db", "cellar"])
def test_gloamctl_reports_stopped_server_in_working_directory(start_server, database_name):
    server = start_server("--db", database_name)
    server.stop()
    assert f"this directory's server is not running: {database_name}" in get_admin_error(
        server, "status")


def test_restart_request_starts_with_version_independent_fields(tmp_path):
    with socket.socket(socket.AF_UNIX) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(TIMEOUT_SECONDS)
        listener.bind(str(tmp_path / "gloam.db.gloamctl"))
        listener.listen()
        result = pool.submit(run_gloamctl, Server(tmp_path), "restart")
        with listener.accept()[0] as connection, connection.makefile("rb") as stream:
            request = stream.read()
            connection.sendall(b"+restarted\n")
    assert request.split(b"\0")[:5] == [b"restart", b"text", b"0", b"", b""]
    assert result.result().stdout == "restarted\n"
