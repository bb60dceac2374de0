"""Player input cannot inject controls into other terminals, GMCP, the log or SQL."""

import json
import re
import unicodedata
from contextlib import suppress

import pytest
import websocket

from credentials import make_ssh_key
from harness import PASSWORD
from raw_client import (GO_AHEAD, LINE_MODE, SCREEN_MODE, TRANSPORTS, UNVERIFIED_TLS_CONTEXT,
                        RawClient, make_transport_options, open_socket)

METACHARACTERS = "'); DROP TABLE heroes;--\"\\%s%n{who}{0}<img src=x>&lt;"
INVISIBLE_TEXT = "\u0085\u009b\u009d\u00ad\u061c\u200b\u200f\u2028\u202e\u2066\ufeff\U000e0041"
# Escape sequences, non-editing control characters, a doubled IAC before SE, and invalid UTF-8.
CONTROL_SEQUENCES = (b"\x1b[31m\x1b]52;c;eA==\x07\x1bP$q\x1b\\\x01\x05\x07\x0e\x1a" +
                     INVISIBLE_TEXT.encode() +
                     b"\xff\xff\xf0\x9b\xc0\x9b\xed\xa0\x80\xf4\x90\x80\x80")
DO_GMCP = b"\xff\xfd\xc9"
GMCP_PATTERN = rb"(?s)\xff\xfa\xc9(\S+) (.*?)\xff\xf0"


@pytest.fixture
def server(start_server, tmp_path):
    return start_server(*make_transport_options(tmp_path), "--trusted-proxies", "127.0.0.1")


def assert_no_controls(data):
    controls = [
        character for character in data.decode()
        if unicodedata.category(character) in ("Cc", "Cf", "Zl", "Zp")
    ]
    assert set(controls) <= set("\r\n"), data


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_chat_is_delivered_without_controls(server, transport):
    with (RawClient(server, transport) as ann,
          RawClient(server, negotiation=DO_GMCP + LINE_MODE) as bob):
        ann.enter_game("Ann")
        bob.enter_game("Bob").send("/colour off\r/invite Ann\r")
        ann.expect(b"invites")
        ann.send("/accept\r")
        start = bob.expect(b"joins the party").end()
        for command in b"/say", b"/shout", b"/tell Bob", b"/p":
            ann.send(command + b" <" + CONTROL_SEQUENCES + b">" + METACHARACTERS.encode() + b"\r")
            bob.expect(GMCP_PATTERN)
        ann.send("Q")
        ann.expect_eof()
        bob.send("quit\r")
        output = bob.received[start:bob.expect(b"is saved").end()]
    texts = [json.loads(body)["text"] for package, body in re.findall(GMCP_PATTERN, output)
             if package == b"Comm.Channel.Text"]
    assert len(texts) == 4 and all(text.endswith(">" + METACHARACTERS) for text in texts), texts
    assert_no_controls("".join(texts).encode())
    assert_no_controls(re.sub(GMCP_PATTERN, b"", output).replace(GO_AHEAD, b""))


def test_wide_and_combining_chat_keeps_columns_aligned(start_server, start_telnet):
    server = start_server()
    ann = start_telnet(server).sign_up("Ann")
    with RawClient(server) as other:
        other.enter_game("山田").send("t" + "界x\u0301" * 40 + " end\r")
        ann.wait_for_text(" end")
    rows = [[ann.get_cell(x, y).data for x in range(80)] for y in range(24)]
    assert len({row.index("│") for row in rows if "│" in row}) == 1
    assert sum(row.count("界") for row in rows) == 40


def test_client_input_cannot_inject_controls_into_log(server):
    payload = "\x1b[2J\u202e\u009b%n"
    key = make_ssh_key(server.directory / "key")
    with RawClient(server, "ssh", user="Ann", key=key, term=f"xterm{payload}\nerror forged") as ann:
        ann.enter_game("Ann")
        ann.send(b"/addkey\r" + CONTROL_SEQUENCES + METACHARACTERS.encode() + b"\r")
        ann.expect(b"key")
    with RawClient(server, "ssh", user="Eve\u202e\u009b%n", key=key) as eve:
        eve.expect(b"Name:")
    terminal_type = b"\xff\xfb\x18\xff\xfa\x18\0" + payload.encode() + b"\xff\xf0"
    with RawClient(server, negotiation=terminal_type + SCREEN_MODE) as bob:
        bob.expect(b"Name:")
        bob.send(CONTROL_SEQUENCES + METACHARACTERS.encode() + b"\r")
        bob.expect(b"A name is")
        assert b"%n\x1b" not in bob.received and payload.encode() not in bob.received
    with UNVERIFIED_TLS_CONTEXT.wrap_socket(open_socket(server, "web")) as connection:
        with suppress(websocket.WebSocketException):
            websocket.create_connection("wss://localhost/play", socket=connection, origin=payload,
                                        header=[f"X-Forwarded-For: {payload}"])
    server.wait_for_log("refused 127.0.0.1")
    server.stop()
    assert_no_controls(server.log_file.read_bytes())
    assert all(re.match(r"\S+Z (info|notice|warning) ", line) for line in server.log.splitlines())
    assert server.query("SELECT name FROM accounts") == [("Ann",)]


def test_quotes_in_name_or_password_are_literal(server):
    for _ in "sign up", "log in":
        with RawClient(server) as client:
            client.enter_game("O'Neil", METACHARACTERS)
    assert server.query("SELECT name FROM accounts") == [("O'Neil",)]
    assert "'o'neil' logged in" in server.wait_for_log("logged in").string


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_password_is_not_logged_even_if_typed_as_name(server, transport):
    with RawClient(server, transport) as ann:
        ann.expect(b"Name:")
        ann.send(f"{PASSWORD}\r\r")
        ann.expect(b"New password:")
        ann.enter_game("Ann").send(f"/password\r{PASSWORD}\rnew-{PASSWORD}\rnew-{PASSWORD}\r")
        ann.expect(b"changed")
    server.stop()
    assert PASSWORD not in server.log and PASSWORD.encode() not in server.database.read_bytes()


def test_confusable_name_is_rejected(start_server):
    server = start_server()
    existing_names = ["Tom", "Кора", "Bill", "Тим", "Том-2"]
    for name in existing_names:
        with RawClient(server) as client:
            client.enter_game(name)
    # Cyrillic, Greek and Lisu for Tom; Latin for Кора; a dotless i, and an i with a second dot.
    for name in "Том", "ΤΟΜ", "ꓔꓳꓟ", "Kopa", "Bıll", "Bi\u0307ll":
        with RawClient(server, negotiation=SCREEN_MODE + f"{name}\r".encode()) as client:
            client.expect(b"looks too much like")
    assert server.query("SELECT name FROM accounts ORDER BY id") == [
        (name,) for name in existing_names]
