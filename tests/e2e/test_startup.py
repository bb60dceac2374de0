"""Startup of gloamd and gloam-bots, and startup errors."""

import re
import signal

import pytest

from harness import ROOM_LEVEL, Server, run_program


def get_startup_error(directory, *options, world=ROOM_LEVEL):
    directory.mkdir(exist_ok=True)
    server = Server(directory, *options, world=world)
    server.launch()
    server.expect_exit(1)
    assert "listening" not in server.log
    return server.log


@pytest.mark.parametrize("name", ["gloamd", "gloam-bots"])
def test_program_prints_help_and_version_and_rejects_unknown_option(name, tmp_path):
    assert run_program(name, "--help").stdout.startswith(f"Usage: {name} ")
    assert re.fullmatch(rf"{name} [\d.]+\n", run_program(name, "--version").stdout)
    result = run_program(name, "--nonsense", directory=tmp_path)
    assert result.returncode == 2 and "--nonsense" in result.stderr
    assert not list(tmp_path.iterdir())


def test_level_error_reports_file_line_and_cause(tmp_path):
    log = get_startup_error(tmp_path, world=ROOM_LEVEL.replace("#@.", "#@7"))
    assert re.search(r"levels\.txt:3: .*7.*legend", log), log
    assert not (tmp_path / "gloam.db").exists()


def test_port_or_database_in_use_is_reported(start_server, tmp_path):
    first = start_server()
    other_directory = tmp_path / "other"
    assert "already in use" in get_startup_error(other_directory, "--listen",
                                                 f"127.0.0.1:{first.port}")
    assert "another server is using it" in get_startup_error(other_directory, "--db",
                                                             first.database)


def test_non_database_file_is_rejected_unmodified(tmp_path):
    text_file = tmp_path / "diary.txt"
    text_file.write_text("Dear diary,\n" * 100)
    assert re.search("cannot use .*diary.txt: .*not a database",
                     get_startup_error(tmp_path, "--db", text_file))
    assert text_file.read_text() == "Dear diary,\n" * 100


def test_builtin_world_is_served_and_survives_sighup(start_server, start_telnet):
    server = start_server(world=None)
    assert "is open at" not in server.log
    assert server.database.stat().st_mode & 0o777 == 0o600
    ann = start_telnet(server).sign_up("Ann")
    server.process.send_signal(signal.SIGHUP)
    server.wait_for_log("reloaded")
    ann.send("Q")
    ann.wait_for_text("Your hero is saved.")


def test_bots_sign_up_play_and_log_in_again(start_server):
    server = start_server()
    options = ["--bots", 3, "--rate", 10, "--seconds", 1, "--chat", 10, "127.0.0.1", server.port]
    for log_event in ["signed up", "logged in"]:
        bots = run_program("gloam-bots", *options)
        assert bots.returncode == 0, bots.stderr
        assert re.search(r"key to frame +30 keys, p50 [\d.]+ ms, p99 [\d.]+ ms", bots.stdout)
        assert re.search(r"unanswered +0 keys", bots.stdout), bots.stdout
        server.wait_for_log(f"'bot3' {log_event}")
    result = run_program("gloam-bots", "--password", "wrong", *options)
    assert result.returncode == 1 and "cannot log in" in result.stderr
