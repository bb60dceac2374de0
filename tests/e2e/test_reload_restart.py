"""World reload and hot restart with players connected."""

import os
import shutil
import socket
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import harness
from admin_client import get_admin_error, run_admin_command, run_gloamctl
from harness import BUILD, EPHEMERAL_ADDRESS, PASSWORD, ROOM_LEVEL, TIMEOUT_SECONDS, wait_until
from process_stats import count_descriptors
from raw_client import (ENTER_ALT_SCREEN, LINE_MODE, RawClient, connect_player,
                        make_transport_options, open_websocket, read_websocket_until)

WALLED_LEVEL = ROOM_LEVEL.replace("Test Room", "Walled Room").replace("#@....", "#@.##.")


def test_reload_applies_new_world_and_moves_hero_out_of_wall(start_server, start_telnet):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    start = ann.cursor
    ann.walk("ll")
    with RawClient(server) as new_player:
        new_player.send(f"Bob\r{PASSWORD}\r{PASSWORD}\r")
        new_player.expect(b"Class")
        server.world_file.write_text(WALLED_LEVEL)
        run_admin_command(server, "reload")
        ann.wait_for_text("Walled Room")
        ann.wait_until(lambda: ann.cursor == start)
        ann.walk("j")
        new_player.send("\r")
        new_player.expect(b"Walled Room")
    run_admin_command(server, "reload")
    ann.walk("l")
    position = ann.cursor
    server.stop()
    assert start_telnet(server.start()).log_in("Ann").cursor == position


def test_failed_reload_keeps_old_world(start_server, start_telnet):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    server.world_file.write_text(ROOM_LEVEL.replace("#@.", "#@7"))
    assert "levels.txt:3: " in get_admin_error(server, "reload")
    server.world_file.write_text(WALLED_LEVEL)
    with closing(sqlite3.connect(server.database)) as database:
        database.execute("BEGIN IMMEDIATE")
        ann.walk("l")
        assert "cannot save" in get_admin_error(server, "reload")
    ann.walk("ll")
    assert "Test Room" in ann.text


def test_bots_stay_connected_through_reloads_and_restarts(start_server):
    server = start_server(world=None)
    command = [BUILD / "gloam-bots", "--bots", "8", "--rate", "10", "--seconds", "3",
               "127.0.0.1", str(server.port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bots:
        wait_until(lambda: run_admin_command(server, "status")["players"] == 8, lambda: server.log)
        for admin_command in "reload", "restart", "reload":
            run_admin_command(server, admin_command)
        report = bots.communicate(timeout=TIMEOUT_SECONDS)[0]
    assert bots.returncode == 0, report
    assert "error" not in server.log


def test_restart_keeps_telnet_connections_and_runs_replaced_executable(
        start_server, start_telnet, tmp_path, monkeypatch):
    program = shutil.copy(BUILD / "gloamd", tmp_path)
    monkeypatch.setattr(harness, "BUILD", tmp_path)
    server = start_server(*make_transport_options(tmp_path))
    ann = start_telnet(server, columns=120, rows=40).sign_up("Ann")
    ann.walk("ll")
    position, output_offset = ann.cursor, len(ann.received)

    os.rename(program, tmp_path / "first")
    assert "failed its check:\ncannot run " in get_admin_error(server, "restart")
    shutil.copy("/bin/true", program)
    assert "failed its check" in get_admin_error(server, "restart")
    shutil.copy(BUILD / "gloamd", program)
    server.world_file.write_text("level|1|Broken\n")
    assert "levels.txt:" in get_admin_error(server, "restart")
    server.world_file.write_text(ROOM_LEVEL)

    with RawClient(server, negotiation=LINE_MODE) as new_player:
        new_player.expect(b"Name:")
        assert run_admin_command(server, "restart")["message"].endswith("kept: 2")
        new_player.enter_game("Bob")
    assert os.readlink(f"/proc/{server.process.pid}/exe") == str(program)
    ann.wait_until(
        lambda: ENTER_ALT_SCREEN in ann.received[output_offset:] and ann.cursor == position)
    ann.walk("l")
    assert len(ann.map_rows) > 24 and b"Name:" not in ann.received[output_offset:]

    def count_idle_descriptors():
        wait_until(lambda: run_admin_command(server, "status")["connections"] == 1,
                   lambda: server.log)
        return count_descriptors(server.process.pid)

    before = count_idle_descriptors()
    run_admin_command(server, "restart")
    wait_until(lambda: count_idle_descriptors() <= before, lambda: "a descriptor leaked")


@pytest.fixture
def start_server_with_hook(start_server, tmp_path, monkeypatch):
    """Starts a server, then wraps its executable to run the command `after_check` after --check."""

    def start(after_check):
        program = tmp_path / "gloamd"
        program.symlink_to(BUILD / "gloamd")
        monkeypatch.setattr(harness, "BUILD", tmp_path)
        server = start_server()
        program.unlink()
        program.write_text(f"""#!/bin/sh
            [ "$1" = --check ] || exec "{BUILD}/gloamd" "$@"
            "{BUILD}/gloamd" "$@" && {after_check}""")
        program.chmod(0o700)
        return server

    return start


def test_restart_falls_back_to_old_executable_if_exec_fails(start_server_with_hook, start_telnet):
    server = start_server_with_hook('rm "$0"')
    ann = start_telnet(server).sign_up("Ann")
    x, y = ann.cursor
    error = get_admin_error(server, "restart")
    assert "No such file" in error and "old program started again; connections kept: 1" in error
    ann.send("l")
    ann.wait_until(lambda: ann.cursor == (x + 1, y))


def test_keys_typed_immediately_after_restart_are_executed(start_server, start_telnet):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    x, y = ann.cursor
    for step_count in 2, 4, 6:
        run_admin_command(server, "restart")
        ann.send("ll")
        ann.wait_until(lambda: ann.cursor == (x + step_count, y))


def test_keys_typed_during_restart_commit_are_executed(start_server_with_hook, tmp_path):
    server = start_server_with_hook("touch held && while [ -e held ]; do sleep 0.01; done")
    hold_file, pid = tmp_path / "held", server.process.pid
    with RawClient(server).enter_game("Ann") as ann, connect_player(server, "Bob") as bob:
        with ThreadPoolExecutor() as pool, closing(sqlite3.connect(server.database)) as database:
            restart = pool.submit(run_gloamctl, server, "restart")
            wait_until(hold_file.exists, lambda: server.log)
            (check_pid,) = subprocess.check_output(["pgrep", "-P", str(pid)], text=True).split()
            database.execute("BEGIN IMMEDIATE")  # the commit waits for this
            ann.send("ltReady\r")
            bob.expect(b"Ann says: Ready")
            hold_file.unlink()
            wait_until(lambda: not Path("/proc", check_pid).exists(), lambda: server.log)
            ann.send("tUnbroken\r")
            database.rollback()
        # On a slow machine the commit may time out on the lock. No key is lost in that case either.
        assert restart.result().returncode == 0 or "cannot save" in restart.result().stderr
        ann.expect(b"Unbroken")


def test_restart_fails_if_new_port_is_in_use(start_server, tmp_path):
    config_file = tmp_path / "gloam.conf"
    config_file.write_text("")
    server = start_server("--config", config_file)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config_file.write_text(f"ssh = 127.0.0.1:{listener.getsockname()[1]}\nname = Second Home\n")
        assert "already in use" in get_admin_error(server, "restart")
    run_admin_command(server, "restart")
    with RawClient(server) as client, RawClient(server, "ssh") as ssh_client:
        client.expect(b"Second Home")
        ssh_client.expect(b"Second Home")


def test_restart_preserves_pending_output_of_slow_reader(start_server):
    server = start_server()
    with connect_player(server, "Ann") as ann:
        sent_byte_counts = [0]

        def has_stalled():
            ann.send("help\r" * 4)
            time.sleep(0.15)  # line input is rate-limited
            sent_byte_counts.append(run_admin_command(server, "status")["sent_bytes_total"])
            return sent_byte_counts[-1] == sent_byte_counts[-2]

        wait_until(has_stalled, lambda: sent_byte_counts)
        run_admin_command(server, "restart")
        assert ann.expect(b"The server is restarting").end() > sent_byte_counts[-1]
        ann.expect(b"Test Room")


def test_gloam_resumes_after_restart_and_other_clients_are_notified(start_server, start_client,
                                                                    tmp_path):
    server = start_server(*make_transport_options(tmp_path))
    ann = start_client(BUILD / "gloam", "--ca", tmp_path / "server.crt", "127.0.0.1",
                       server.get_port("TLS"))
    ann.sign_up("Ann").walk("l")
    output_offset = len(ann.received)
    with (RawClient(server, "ssh").enter_game("Bob") as bob,
          RawClient(server, "tls").enter_game("Cal") as cal):
        run_admin_command(server, "restart")
        for client in bob, cal:
            client.expect(b"Your hero is saved; connect again")
            client.expect_eof()
    ann.wait_until(lambda: ENTER_ALT_SCREEN in ann.received[output_offset:] and ann.is_in_game)
    ann.walk("l")
    assert b"assword:" not in ann.received[output_offset:]


def test_resume_token_is_single_use_and_not_stored_in_plaintext(start_server, tmp_path):
    server = start_server("--web", EPHEMERAL_ADDRESS)

    with closing(open_websocket(server)) as connection:
        connection.send_binary(f"Ann\r{PASSWORD}\r{PASSWORD}\r\r".encode())
        read_websocket_until(connection, lambda message: ENTER_ALT_SCREEN in message)
        run_admin_command(server, "restart")
        resume_message = read_websocket_until(connection, lambda message: isinstance(message, str))
    title = b"Welcome to gloam"
    for message, expected in [("ticket 22222", title), (resume_message, ENTER_ALT_SCREEN),
                              (resume_message, title)]:
        with closing(open_websocket(server, message)) as connection:
            assert expected in connection.recv()
    code = resume_message.split()[1].encode()
    assert not any(code in file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
