"""gloamctl: moderation, accounts, backups, shutdown and metrics."""

import shutil
import urllib.request

from admin_client import get_admin_error, run_admin_command, run_gloamctl
from database_reader import read_snapshot
from harness import EPHEMERAL_ADDRESS, PASSWORD, Server, wait_until
from raw_client import RawClient, connect_player


def expect_reply_to_name(server, name, pattern):
    with RawClient(server) as client:
        client.expect(b"Name:")
        client.send(name + "\r")
        client.expect(pattern)


def test_admin_socket_is_private_and_handles_long_path_and_crash(tmp_path):
    directory = tmp_path / ("deep" * 30)
    directory.mkdir()
    server = Server(directory, "--db", directory / "gloam.db").start()
    socket_path = directory / "gloam.db.gloamctl"
    try:
        assert socket_path.stat().st_mode & 0o777 == 0o600
    finally:
        server.kill()
    assert "no server is running" in get_admin_error(server, "status")
    server.start()
    try:
        assert run_admin_command(server, "--socket", socket_path, "status")["players"] == 0
    finally:
        server.stop()
    assert not socket_path.exists()


def test_invalid_command_reports_specific_error(start_server):
    server = start_server()
    for arguments, expected_error in [(["frob"], "not a command"), (["ban"], "expected: ban"),
                                      (["ban", "--for", "soon", "Ann"], "not a time"),
                                      (["passwd", "Ann", "secret"], "expected: passwd NAME"),
                                      (["kick", "Ann"], "not connected"),
                                      (["unban", "Ann"], "no ban"),
                                      (["delete", "Ann"], "no hero called"),
                                      (["ban", "\x1b[2J"], "'?[2J' is neither")]:
        assert expected_error in get_admin_error(server, *arguments)


def test_who_say_mute_and_kick_apply_to_online_players(start_server):
    server = start_server()
    with connect_player(server, "Zoë") as zoe, connect_player(server, "Bob") as bob:
        players = run_admin_command(server, "who")["players"]
        assert {(entry["name"], entry["depth"], entry["address"]) for entry in players} == {
            ("Zoë", 1, "127.0.0.1"), ("Bob", 1, "127.0.0.1")}
        assert "Zoë" in run_gloamctl(server, "who").stdout
        run_admin_command(server, "say", "mind", "the \x1b[2Jgap")
        bob.expect(rb"The host says: mind the \[2Jgap")

        run_admin_command(server, "mute", "ZOË")
        zoe.send("shout unheard\r")
        zoe.expect(b"muted you")
        run_admin_command(server, "unmute", "zoë")
        zoe.send("shout second\r")
        bob.expect(b"second")
        assert b"unheard" not in bob.received

        run_admin_command(server, "kick", "bob", "bed time")
        bob.expect(b"disconnected you. [Bb]ed time")
        bob.expect_eof()
    server.wait_for_log("notice gloamctl mute: muted ZOË for good")


def test_bans_and_mutes_persist_and_expire(start_server):
    server = start_server()
    with connect_player(server, "Ann") as ann:
        run_admin_command(server, "ban", "ann", "cheating")
        ann.expect(b"banned you. [Cc]heating")
    run_admin_command(server, "mute", "--force", "--for", "2h", "Bob")
    run_admin_command(server, "ban", "2001:db8::7")
    server.stop()
    server.start()
    sanctions = run_admin_command(server, "bans")["sanctions"]
    assert [(entry["kind"], entry["subject"]) for entry in sanctions] == [
        ("ban", "2001:db8::/64"), ("ban", "ann"), ("mute", "bob")]
    expect_reply_to_name(server, "ANN", b"banned this hero")
    run_admin_command(server, "unban", "Ann")
    with connect_player(server, "Ann"), connect_player(server, "Bob") as bob:
        bob.send("say hello\r")
        bob.expect(b"muted you")
        run_admin_command(server, "ban", "--for", 1, "::ffff:127.0.0.1")
        bob.expect(b"banned you")
    with RawClient(server) as client:
        client.expect(b"banned your address until")
    wait_until(lambda: len(run_admin_command(server, "bans")["sanctions"]) == 2,
               lambda: "the ban did not expire")
    expect_reply_to_name(server, "Ann", b"Password:")


def test_invitation_is_single_use(start_server):
    server = start_server("--sign-up", "invitation")
    code = run_admin_command(server, "invite")["code"]
    with RawClient(server) as ann, RawClient(server) as bob:
        ann.send("Ann\rwrong\r")
        ann.expect(b"invitation is unknown")
        ann.send(code.upper() + "\r")
        ann.expect(b"New password:")
        bob.send(f"Bob\r{code}\r")
        bob.expect(b"New password:")
        ann.send(PASSWORD + "\r")
        ann.enter_game("Ann")
        bob.send(f"{PASSWORD}\r{PASSWORD}\r\r")
        bob.expect(b"Name:")
        bob.send(f"Bob\r{code}\r")
        bob.expect(b"invitation is unknown")
    assert server.query("SELECT name FROM accounts") == [("Ann",)]
    assert code not in server.log


def test_passwd_reads_standard_input(start_server):
    server = start_server()
    connect_player(server, "Ann").close()
    assert "at least 8 characters, at most 256 bytes" in get_admin_error(
        server, "passwd", "Ann", stdin="\n")
    run_admin_command(server, "passwd", "Ann", stdin="tallow and twine\r\n")
    expect_reply_to_name(server, f"Ann\r{PASSWORD}", b"[Ww]rong")
    connect_player(server, "Ann", "tallow and twine").close()
    assert "tallow" not in server.log


def test_delete_removes_all_rows_and_saving_continues(start_server):
    server = start_server()
    connect_player(server, "Cal").close()
    with connect_player(server, "Ann") as ann, connect_player(server, "Bob") as bob:
        ann.send("east\r")
        run_admin_command(server, "delete", "Ann")
        run_admin_command(server, "delete", "Cal")
        ann.expect(b"deleted your hero")
        bob.received = bob.received[:bob.match_offset]
        bob.send("top\r")
        bob.expect(b"1\\W.*Bob")
        bob.send("quit\r")
        bob.expect(b"Your hero is saved")
        assert b"Cal" not in bob.received[bob.received.rindex(b"Bob") - 80:]
    for table, id_column in ("accounts", "id"), ("heroes", "id"), ("memories", "hero"):
        assert server.query(f"SELECT DISTINCT {id_column} FROM {table}") == [(3,)]
    expect_reply_to_name(server, "Ann", b"New password:")
    assert "cannot save" not in server.log


def test_restored_backup_has_state_at_backup_time(start_server, start_telnet, tmp_path):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    ann.walk("lll")
    backup_position = ann.cursor
    run_admin_command(server, "backup", "copy.db")
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600
    assert "exists already" in get_admin_error(server, "backup", "gloam.db")
    assert "No such file" in get_admin_error(server, "backup", "nowhere/copy.db")
    ann.walk("jl")

    run_admin_command(server, "shutdown", "--in", 1, "for repairs")
    ann.wait_for_text("shut down in 1 s")
    ann.wait_for_text("Your hero is saved")
    server.expect_exit(0)
    assert read_snapshot(server.database).heroes["Ann"].x == 5
    (tmp_path / "old").mkdir()
    for name in "gloam.db", "gloam.db-wal", "gloam.db-shm":
        if (tmp_path / name).exists():
            shutil.move(tmp_path / name, tmp_path / "old")
    shutil.copy(tmp_path / "copy.db", server.database)
    assert start_telnet(server.start()).log_in("Ann").cursor == backup_position


def test_metrics_report_player_activity(start_server, start_telnet):
    server = start_server("--metrics", EPHEMERAL_ADDRESS)
    start_telnet(server).sign_up("Ann").walk("ll")
    run_admin_command(server, "backup", "copy.db")
    url = server.wait_for_log(r"metrics are at (\S+)")[1]
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        lines = response.read().decode().splitlines()
    metrics = {
        name: float(value)
        for name, value in (entry.split() for entry in lines if entry[0] != "#")
    }
    assert metrics["gloam_players"] == metrics["gloam_connections"] == 1
    assert metrics["gloam_actions_total"] == 2
    assert metrics["gloam_refusals_total"] == metrics["gloam_commit_age_seconds"] == 0
    for name in "frames_total", "sent_bytes_total", "received_bytes_total", "commit_seconds_count":
        assert metrics[f"gloam_{name}"] > 0
    iteration_count = metrics["gloam_loop_delay_seconds_count"]
    assert metrics['gloam_loop_delay_seconds_bucket{le="+Inf"}'] == iteration_count > 0
    assert metrics["gloam_loop_delay_seconds_sum"] < metrics["gloam_uptime_seconds"]
