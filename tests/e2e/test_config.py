"""The settings file, and settings for logging and metrics."""

import socket

import pytest

from harness import run_program
from raw_client import SCREEN_MODE, RawClient


def test_config_file_is_applied_and_options_override_it(start_server, tmp_path):
    config_file = tmp_path / "gloam.conf"
    config_file.write_bytes("\ufeff[gloam]\r\n  Name: Elsewhere\r\nlog_level = Warning # quiet\r\n"
                            "greeting = Grüß dich; we are #1  ; a comment\r\n".encode())
    server = start_server("--config", config_file, "--name", "The Pit")
    assert f"to play: telnet 127.0.0.1 {server.port}\n" in server.log
    with RawClient(server, negotiation=b"\xff\xfd\x46" + SCREEN_MODE) as ann:
        ann.expect("\x01NAME\x02The Pit\x01DESCRIPTION\x02Grüß dich; we are #1\x01".encode())
        ann.expect("(?s)The Pit.*Grüß dich; we are #1".encode())
        ann.enter_game("Ann")
    server.stop()
    assert "signed up" not in server.log


@pytest.mark.parametrize("line, expected_error", [
    ("lisen = :1", "'lisen' is not a setting; they are name, greeting,"),
    ("sign-up = closed", "sign-up must be open or invitation, not 'closed'"),
    ("ssh = 2222", "ssh must be HOST:PORT"),
    ("max-connections = 1,000", "max-connections must be an integer from 1 to"),
    ("plain = no", "plain is already set on line 1"),
    ("plain", "expected key = value")])
def test_config_error_reports_line_number(tmp_path, line, expected_error):
    (tmp_path / "gloam.conf").write_text(f"plain = yes\n\n{line}\n")
    result = run_program("gloamd", "--config", "gloam.conf", "--check", directory=tmp_path)
    assert result.returncode == 2 and f"gloam.conf:3: {expected_error}" in result.stderr


def test_every_setting_from_print_config_is_valid(tmp_path):
    lines = run_program("gloamd", "--print-config", directory=tmp_path).stdout.splitlines()
    settings = [line[1:] for line in lines if line[:1] == "#" and line[1] != " "]
    assert "listen = :4000" in settings
    (tmp_path / "gloam.conf").write_text("\n".join(settings))
    result = run_program("gloamd", "--config", "gloam.conf", "--version", directory=tmp_path)
    assert result.returncode == 0


def test_metrics_port_in_use_is_only_a_warning(start_server):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = start_server("--metrics", f"127.0.0.1:{listener.getsockname()[1]}")
    assert "warning cannot listen on --metrics address" in server.log


def test_journal_log_lines_start_with_priority(start_server, tmp_path, monkeypatch):
    log = tmp_path / "gloamd.log"
    log.touch()
    monkeypatch.setenv("JOURNAL_STREAM", f"{log.stat().st_dev}:{log.stat().st_ino}")
    assert "\n<6>listening on" in start_server().log
