"""Input belongs to the prompt that it was typed for, across restarts, reloads and reconnections.

Alarms, deaths, takeovers and watching are in session/test_prompts.c.
"""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from admin_client import run_admin_command
from harness import BUILD, EPHEMERAL_ADDRESS, PASSWORD, wait_until
from raw_client import (ENTER_ALT_SCREEN, LINE_MODE, RawClient, connect_player,
                        make_transport_options, open_websocket, read_websocket_until)

# "t" starts a line of chat, so either half is sent as chat if it is interpreted as keys.
FIRST_HALF, SECOND_HALF = "tweed", "tledum"
SECRET = FIRST_HALF + SECOND_HALF


@pytest.fixture
def server(start_server):
    return start_server("--web", EPHEMERAL_ADDRESS)


@pytest.fixture
def open_client(server, start_client, start_telnet, request):
    """open_client(name) starts the real client "page", "gloam" or "telnet"."""

    def open_named_client(name):
        if name == "page":
            url = f"http://127.0.0.1:{server.get_port('HTTP')}"
            return request.getfixturevalue("browser").open(url)
        if name == "gloam":
            return start_client(BUILD / "gloam", "127.0.0.1", server.port)
        return start_telnet(server)

    return open_named_client


def assert_no_chat_leaked(observer):
    observer.send("say done\r")
    observer.expect(b"says: done")
    assert b"Ann says" not in observer.received


def assert_secret_logs_in(server):
    with RawClient(server, negotiation=LINE_MODE) as client:
        client.enter_game("Ann", SECRET)


@pytest.mark.parametrize("client, command", [
    ("telnet", "restart"), ("telnet", "reload"), ("page", "restart")])
def test_prompt_text_and_history_survive_restart_and_reload(server, open_client, client, command):
    ann = open_client(client).sign_up("Ann")
    with connect_player(server, "Bob") as bob:
        bob.send("say Remember me\r")
        ann.send(f"/tell Bob {FIRST_HALF}")
        ann.wait_for_text("Remember me")
        ann.wait_for_text(FIRST_HALF)
        run_admin_command(server, command)
        ann.send(f"{SECOND_HALF}\r/password\r{PASSWORD}\r{FIRST_HALF}")
        bob.expect(f"Ann tells you: {SECRET}".encode())
        ann.wait_for_text("New password:")
        run_admin_command(server, command)
        ann.send(f"{SECOND_HALF}\r{SECRET}\r")
        ann.wait_for_text("password is changed")
        ann.send("P")
        ann.wait_for_text("Messages")
        assert "Remember me" in ann.text
        assert_no_chat_leaked(bob)
    assert_secret_logs_in(server)


@pytest.mark.parametrize("client", ["telnet", "page"])
def test_sign_up_survives_restart(server, open_client, client):
    ann = open_client(client)
    ann.answer_prompt("Name:", "Ann")
    ann.answer_prompt("New password:", SECRET)
    ann.wait_for_text("Repeat password:")
    ann.send(FIRST_HALF)
    run_admin_command(server, "restart")
    ann.send(f"{SECOND_HALF}\r")
    ann.wait_for_text("Class")
    assert SECOND_HALF not in ann.text
    run_admin_command(server, "restart")
    ann.send("\r")
    ann.wait_for_text("Test Room")
    assert_secret_logs_in(server)


def test_gloam_over_tls_keeps_keys_typed_while_it_reconnects(start_server, start_client, tmp_path):
    server = start_server(*make_transport_options(tmp_path))
    ann = start_client(BUILD / "gloam", "--ca", tmp_path / "server.crt", "127.0.0.1",
                       server.get_port("TLS"))
    ann.sign_up("Ann").send(f"/password\r{PASSWORD}\r")
    ann.wait_for_text("New password:")
    run_admin_command(server, "restart")
    ann.wait_until(lambda: b"Reconnecting" in ann.received)
    ann.send(f"{SECRET}\r{SECRET}\r")
    ann.wait_for_text("password is changed")
    assert SECOND_HALF.encode() not in ann.received


def test_line_client_keeps_echo_off_through_restart(server):
    wont_echo = b"\xff\xfc\x01"
    with connect_player(server, "Ann") as ann:
        ann.send("password\r")
        ann.expect(b"Current password")
        ann.send(b"\xff\xfd\x01")
        start = len(ann.received)
        run_admin_command(server, "restart")
        ann.expect(b"Current password")
        assert wont_echo not in ann.received[start:]


@pytest.mark.parametrize("client", ["gloam", "page"])
@pytest.mark.parametrize("prefix", ["/password\r", "/tell Bob "])
def test_text_typed_after_reconnection_is_not_a_name(server, open_client, client, prefix):
    ann = open_client(client).sign_up("Ann")
    ann.send(prefix + FIRST_HALF)
    server.options += ["--listen", f"127.0.0.1:{server.port}",
                       "--web", f"127.0.0.1:{server.get_port('HTTP')}"]
    server.kill()
    server.start()
    ann.wait_until(lambda: "go on:" in ann.text or "Name:" in ann.text)
    ann.send(f"{SECOND_HALF}\r{SECRET}\r\r")
    ann.wait_until(lambda: "Name:" in ann.text)
    assert SECOND_HALF not in ann.text
    ann.log_in("Ann")


def test_input_lost_during_websocket_reconnect_discards_rest_of_line(server):
    login = f"Ann\r{PASSWORD}\r{PASSWORD}\r\r".encode()
    with connect_player(server, "Bob") as bob:
        with closing(open_websocket(server)) as connection:
            connection.send_binary(login)
            read_websocket_until(connection, lambda message: ENTER_ALT_SCREEN in message)
            run_admin_command(server, "restart")
            resume_message = read_websocket_until(connection,
                                                  lambda message: isinstance(message, str))
        with closing(open_websocket(server, f"{resume_message} {len(login + b'/')}")) as connection:
            connection.send_binary(f"tell Bob {SECRET}\r\r/shout back\r".encode())
            bob.expect(b"Ann shouts: back")
        assert SECRET.encode() not in bob.received


def test_input_overflow_during_pause_discards_rest_of_line(server):
    def get_received_byte_count():
        return run_admin_command(server, "status")["received_bytes_total"]

    with RawClient(server).enter_game("Ann") as ann, connect_player(server, "Bob") as bob:
        with ThreadPoolExecutor() as pool, closing(sqlite3.connect(server.database)) as database:
            database.execute("BEGIN IMMEDIATE")  # the reload's commit waits for this
            ann.send("l")
            reload = pool.submit(run_admin_command, server, "reload")
            wait_until(lambda: not bob.send("who\r") and not bob.search_output(b"Online", 0.2),
                       lambda: "the game did not pause")
            initial_byte_count = get_received_byte_count()
            ann.send(b"\0" * 4096 + b"/")
            wait_until(lambda: get_received_byte_count() > initial_byte_count + 4096,
                       lambda: "the input was not read")
            database.rollback()
        reload.exception()  # on a slow machine the reload fails, which also ends the pause
        ann.send(f"tell Bob {SECRET}\r\r/shout back\r")
        bob.expect(b"Ann shouts: back")
        assert b"Ann says" not in bob.received
