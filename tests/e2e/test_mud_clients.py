"""Telnet options as MUD clients and Windows telnet use them: ECHO, TTYPE, MCCP2 and GMCP."""

import json
import re
import zlib

import pytest

from admin_client import run_admin_command
from harness import PASSWORD, wait_until
from raw_client import ENTER_ALT_SCREEN, LINE_MODE, RawClient

IAC, SB, SE = b"\xff", b"\xfa", b"\xf0"
WILL, WONT, DO, DONT = IAC + b"\xfb", IAC + b"\xfc", IAC + b"\xfd", IAC + b"\xfe"
ECHO, SGA, TTYPE, NAWS, MCCP2, GMCP = (bytes([code]) for code in (1, 3, 24, 31, 86, 201))


def encode_subnegotiation(option, payload=b""):
    return IAC + SB + option + payload + IAC + SE


def encode_terminal_type(*names):
    """Returns a negotiation that refuses NAWS and answers TTYPE with `names`."""
    answers = (encode_subnegotiation(TTYPE, b"\0" + name) for name in names)
    return WONT + NAWS + WILL + TTYPE + b"".join(answers)


def send_gmcp(client, package, body):
    client.send(encode_subnegotiation(GMCP, f"{package} {json.dumps(body)}".encode()))


def start_tintin(start_client, server, setting):
    return start_client("/usr/games/tt++", "-G", "-e",
                        f"{setting};#session gloam 127.0.0.1 {server.port}", rows=60,
                        env={"HOME": str(server.directory)})


@pytest.mark.parametrize("setting", ["#split", "#config {screen reader} on"])
def test_tintin_in_line_mode_hides_only_passwords(start_server, start_client, setting):
    player = start_tintin(start_client, start_server(), setting)
    for prompt, text in [("Name:", "Ann"), ("New password:", PASSWORD),
                         ("Repeat password:", PASSWORD), ("Class", ""), ("Test Room", "/password"),
                         ("Current password", PASSWORD)]:
        player.wait_for_text(prompt)
        player.send(text + "\r")
    player.wait_until(lambda: player.text.count("New password:") == 2, "the second prompt")
    assert "/password" in player.text
    assert PASSWORD not in player.text and PASSWORD.encode() not in player.received


def test_mudlet_is_not_offered_character_mode(start_server):
    with RawClient(start_server(), negotiation=encode_terminal_type(*[b"MUDLET"] * 3)) as mudlet:
        mudlet.expect(b"Name:")
        assert not re.search(b"\xff[\xfb\xfc][\x01\x03]", mudlet.received)


def test_echo_changes_twice_in_login_with_wrong_password(start_server):
    server = start_server()
    with RawClient(server) as ann:
        ann.enter_game("Ann")
    with RawClient(server, negotiation=encode_terminal_type(*[b"MUDLET"] * 3)) as mudlet:
        def wait_for_prompt(prompt):
            """Answers each change as Mudlet does, until `prompt` arrives."""
            while (match := mudlet.expect(b"\xff[\xfb\xfc]\x01|" + prompt)[0]) != prompt:
                mudlet.send((DO if match == WILL + ECHO else DONT) + ECHO)

        for prompt, text in (b"Name:", "Ann"), (b"Password:", "wrong"), (b"Password:", PASSWORD):
            wait_for_prompt(prompt)
            mudlet.send(text + "\r")
        wait_for_prompt(b"Test Room")
        events = re.findall(b"\xff[\xfb\xfc]\x01|Name:|Password:|Test Room", mudlet.received)
        assert events[:6] == [b"Name:", WILL + ECHO, b"Password:", b"Password:", WONT + ECHO,
                              b"Test Room"]


def test_terminal_type_ansi_gets_ascii(start_server):
    with RawClient(start_server(),
                   negotiation=DO + ECHO + DO + SGA + encode_terminal_type(b"ANSI")) as windows:
        windows.enter_game("Ann").send("thello\r")
        windows.expect(b"says")
        assert windows.received.partition(ENTER_ALT_SCREEN)[2].isascii()


def wait_for_compressed_text(client, text):
    """Waits for an MCCP2 stream that contains `text`, and returns the offset of its start."""
    start = client.expect(encode_subnegotiation(MCCP2)).end()
    wait_until(lambda: text in zlib.decompressobj().decompress(client.received[start:]),
               lambda: client.received, lambda: client.receive(0.1))
    return start


@pytest.mark.parametrize("answer", [DO + MCCP2, DONT + MCCP2 + DO + MCCP2])
def test_restart_offers_mccp2_again_and_waits_for_agreement(start_server, answer):
    server = start_server()
    with RawClient(server, negotiation=DO + MCCP2 + LINE_MODE) as ann:
        ann.send(f"Ann\r{PASSWORD}\r{PASSWORD}\r\r")
        start = wait_for_compressed_text(ann, b"Test Room")
        run_admin_command(server, "restart")

        def get_bytes_after_stream():
            stream = zlib.decompressobj()
            stream.decompress(ann.received[start:])
            return stream.unused_data

        uncompressed = wait_until(get_bytes_after_stream, lambda: ann.received,
                                  lambda: ann.receive(0.1))
        assert uncompressed.startswith(WONT + MCCP2 + WILL + MCCP2)
        ann.send("say plain\r")
        ann.expect(b"says: plain")
        ann.send(answer + b"say compressed\r")
        wait_for_compressed_text(ann, b"says: compressed")


def test_tintin_session_continues_after_restart_with_mccp2(start_server, start_client):
    server = start_server()
    player = start_tintin(start_client, server, "#config mccp on").sign_up("Ann")
    run_admin_command(server, "restart")
    player.send("thello\r")
    player.wait_for_text("says: hello")


def test_gmcp_ping_is_answered(start_server):
    with RawClient(start_server(), negotiation=DO + GMCP + LINE_MODE) as ann:
        send_gmcp(ann, "Core.Ping", 120)
        ann.expect(encode_subnegotiation(GMCP, b"Core.Ping"))


def test_gmcp_supports_list_applies_across_restart(start_server):
    server = start_server()
    with RawClient(server, negotiation=DO + GMCP + LINE_MODE) as ann:
        unknown_modules = [f"Unknown.Module{index} 1" for index in range(40)]
        send_gmcp(ann, "Core.Supports.Set", [*unknown_modules, "Char 1"])
        ann.enter_game("Ann").send("say first\r")
        ann.expect(b"says: first")
        run_admin_command(server, "restart")
        ann.send("say second\r")
        ann.expect(b"says: second")
        assert b"Char.Vitals" in ann.received and b"Comm.Channel" not in ann.received
        send_gmcp(ann, "Core.Supports.Add", ["Comm.Channel 1"])
        ann.send("say third\r")
        ann.expect(rb"Comm\.Channel\.Text .*third")
