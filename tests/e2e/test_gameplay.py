"""Gameplay through the real telnet program."""

import signal
import socket

import pytest

from harness import PASSWORD, ROOM_LEVEL, wait_until

# The gold is not visible from the spawn point, and neither item is visible from the other.
WINGS_LEVEL = """\
level|1|The Two Wings
###########################################
#.1.............+....@....+.............2.#
#...............#.........#...............#
###########################################
legend|1|gold|25|0
legend|2|item|potion_heal|1
end
"""


def get_map_text(client):
    return "\n".join(client.map_rows)


def quit_game(client):
    client.send("Q")
    client.wait_for_text("Your hero is saved.")
    client.wait_for_exit()


def walk_through_door(client, key):
    client.walk(key * 4)
    client.send(key)
    client.wait_until(lambda: "'" in get_map_text(client), "the door to open")
    client.walk(key * 10)


def test_each_hero_keeps_own_explored_map_across_restart(start_server, start_telnet):
    server = start_server(world=WINGS_LEVEL)
    ann = start_telnet(server).sign_up("Ann")
    bob = start_telnet(server).sign_up("Боб")
    ann.wait_for_text("Боб")
    bob.wait_for_text("Ann")
    ann.send("tSee you later\r")
    bob.wait_for_text("See you later")

    walk_through_door(ann, "a")
    quit_game(bob)
    bob = start_telnet(server).log_in("боб")
    while "'" not in get_map_text(bob)[get_map_text(bob).index("@"):]:
        before = get_map_text(bob)
        bob.send("d")
        bob.wait_until(lambda: get_map_text(bob) != before and bob.is_in_game, "a step")
    bob.walk("d" * 10)
    assert "$" in get_map_text(ann) and "!" not in get_map_text(ann)
    assert "!" in get_map_text(bob) and "$" not in get_map_text(bob)
    assert "Боб" not in "".join(line.split("│")[-1] for line in ann.lines if "│" in line)

    saved_views = {"Ann": (ann.map_rows, ann.cursor), "Боб": (bob.map_rows, bob.cursor)}
    quit_game(ann)
    quit_game(bob)
    server.stop()
    server.start()
    for name, (map_rows, cursor) in saved_views.items():
        client = start_telnet(server).log_in(name)
        client.wait_until(lambda: (client.map_rows, client.cursor) == (map_rows, cursor),
                          "the same map")
        x, y = cursor
        explored_cell = client.get_cell(map_rows[y].index("'"), y)
        assert explored_cell.fg != client.get_cell(x + 1, y).fg


def get_separator_width(client):
    return max((len(line.rstrip()) for line in client.lines if line[0] == "─"), default=0)


def test_layout_follows_window_size(start_server, start_telnet):
    ann = start_telnet(start_server()).sign_up("Ann")
    for columns, rows in [(160, 50), (100, 30), (80, 24)]:
        ann.resize(columns, rows)
        ann.wait_until(lambda: get_separator_width(ann) == columns and ann.is_in_game,
                       "a full-width separator")
        assert rows * 2 // 3 < len(ann.map_rows) < rows
        ann.walk("d")


def test_password_is_never_echoed_logged_or_stored(start_server, start_telnet):
    server = start_server()
    first = start_telnet(server).sign_up("Ann")
    quit_game(first)
    second = start_telnet(server)
    second.answer_prompt("Name:", "Ann")
    second.answer_prompt("Password:", PASSWORD + "?")
    second.wait_for_text("Wrong password.")
    second.answer_prompt("Password:", PASSWORD)
    second.wait_for_game()
    server.stop()
    files = b"".join(path.read_bytes() for path in server.directory.iterdir())
    assert b"Ann" in first.received and b"Ann" in files
    assert PASSWORD.encode() not in first.received + second.received + files


@pytest.mark.parametrize("exit_trigger", ["quit", signal.SIGINT, signal.SIGTERM])
def test_terminal_is_restored_on_quit_and_shutdown(start_server, start_telnet, exit_trigger):
    server = start_server()
    ann = start_telnet(server)
    modes = set(ann.screen.mode)
    ann.sign_up("Ann").walk("dd")
    position = ann.cursor
    assert ann.screen.mode != modes
    if exit_trigger == "quit":
        ann.send("Q")
    else:
        server.stop(exit_trigger)
    ann.wait_for_exit()
    assert "Your hero is saved." in ann.text
    assert ann.screen.mode == modes and not ann.screen.cursor.hidden
    assert ann.screen.cursor.attrs.fg == "default"
    if exit_trigger != "quit":
        server.start()
    assert start_telnet(server).log_in("Ann").cursor == position


def test_second_login_takes_over_hero(start_server, start_telnet):
    server = start_server()
    first = start_telnet(server).sign_up("Ann")
    first.walk("ddd")
    position = first.cursor
    second = start_telnet(server).log_in("Ann")
    first.wait_for_text("taken over")
    first.wait_for_exit()
    assert second.cursor == position
    second.walk("d")
    assert get_map_text(second).count("@") == 1


def test_account_name_ignores_case_and_normalization_form(start_server, start_telnet):
    server = start_server()
    start_telnet(server).sign_up("Zo\u00eb")
    for name in ["ZO\u00cb", "zoe\u0308"]:
        start_telnet(server).log_in(name).wait_for_text("Zo\u00eb")
    assert server.query("SELECT name FROM accounts") == [("Zo\u00eb",)]


def test_simultaneous_sign_ups_with_same_name_create_one_account(start_server, start_telnet):
    server = start_server()
    clients = {"Bob": start_telnet(server), "BOB": start_telnet(server)}
    for name, client in clients.items():
        client.answer_prompt("Name:", name)
        client.answer_prompt("New password:", 4 * name)
        client.answer_prompt("Repeat password:", 4 * name)
        client.wait_for_text("Class")
    for client in clients.values():
        client.send("\r")
    for client in clients.values():
        client.wait_until(lambda: client.is_in_game or "just taken" in client.text, "an outcome")
    winners = [(name,) for name, client in clients.items() if client.is_in_game]
    assert server.query("SELECT name FROM accounts") == winners and len(winners) == 1


def test_stalled_reader_blocks_no_other_client_and_catches_up(start_server, start_telnet):
    server = start_server()
    suspended = start_telnet(server, columns=200, rows=60).sign_up("Sleeper")
    ann = start_telnet(server).sign_up("Ann")
    with socket.socket() as stalled_socket:
        stalled_socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled_socket.connect(("127.0.0.1", server.port))
        suspended.process.send_signal(signal.SIGSTOP)
        will_naws_and_size = b"\xff\xfb\x1f\xff\xfa\x1f\x00\xc8\x00\x3c\xff\xf0"
        stalled_socket.sendall(b"\xff\xfd\x01\xff\xfd\x03" + will_naws_and_size)
        stalled_socket.sendall(f"Deaf\r{PASSWORD}\r{PASSWORD}\r\r".encode())
        ann.wait_for_text("Deaf")
        for key in "da" * 30:
            stalled_socket.sendall(b"\x0c")  # requests a full redraw
            ann.walk(key)
        ann.send("tstill here\r")
        suspended.process.send_signal(signal.SIGCONT)
        suspended.wait_for_text("still here")
        assert "dropped" not in server.log


def test_megabyte_paste_is_not_executed_as_moves(start_server, start_telnet):
    server = start_server(world=ROOM_LEVEL.replace("#@.", "#@#"))
    ann = start_telnet(server).sign_up("Ann")
    ann.walk("s")
    bob = start_telnet(server).sign_up("Bob")
    start = ann.cursor
    for _ in range(16):
        ann.send("d" * 65536)
        ann.read_output()
    bob.send("tI noticed nothing\r")
    ann.wait_for_text("I noticed nothing")
    assert ann.cursor == start

    def try_chat():
        ann.send("\x03tback\r")
        for _ in range(40):  # flood protection ends after 0.5 s without input
            bob.read_output()
        return "back" in bob.text

    wait_until(try_chat, lambda: ann.text)
    ann.wait_until(lambda: ann.is_in_game and ann.cursor == start, "an unchanged position")
