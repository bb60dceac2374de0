"""Names, passwords and SSH keys: validation, authorization of changes, and admin recovery."""

import sqlite3
import subprocess
from contextlib import closing

from admin_client import get_admin_error, run_admin_command
from credentials import make_ssh_command, make_ssh_key
from harness import PASSWORD
from raw_client import LINE_MODE, RawClient, connect_player


def read_public_key(key):
    return key.with_suffix(".pub").read_text().strip()


def get_credentials(server):
    return server.query("SELECT (SELECT count(*) FROM ssh_keys), private_only FROM accounts")[0]


def test_credential_change_requires_password(server, tmp_path):
    key = make_ssh_key(tmp_path / "key")
    changes = [(f"addkey {read_public_key(key)}", b"key is added", (1, 0)),
               ("privateonly yes", b"only over encrypted", (1, 1)),
               ("removekeys yes", b"keys are removed", (0, 1))]
    with RawClient(server, "tls", negotiation=LINE_MODE).enter_game("Ann") as ann:
        for command, confirmation, expected in changes:
            before = get_credentials(server)
            ann.send(f"{command}\rnot the password\r")
            assert ann.expect(b"Wrong password|" + confirmation)[0] == b"Wrong password"
            assert get_credentials(server) == before
            ann.send(f"{command}\r{PASSWORD}\r")
            ann.expect(confirmation)
            assert get_credentials(server) == expected


def test_keys_command_lists_fingerprints(server, tmp_path):
    key = make_ssh_key(tmp_path / "key")
    fingerprint = subprocess.check_output(["ssh-keygen", "-lf", key]).split()[1]
    with connect_player(server, "Ann") as ann:
        ann.send(f"keys\raddkey {read_public_key(key)}\r{PASSWORD}\rkeys\r")
        assert ann.expect(b"no SSH keys|no command")[0] == b"no SSH keys"
        assert ann.expect(rb"SSH key: ssh-ed25519\s+(\S+)\r")[1] == fingerprint


def test_password_reset_revokes_sessions_keys_tokens_and_private_only(server, start_client,
                                                                      tmp_path):
    key = make_ssh_key(tmp_path / "key")
    with RawClient(server, "web").enter_game("Ann") as intruder:
        intruder.send(f"/addkey {read_public_key(key)}\r{PASSWORD}\r/privateonly yes\r{PASSWORD}\r")
        intruder.expect(b"encrypted")
        run_admin_command(server, "restart")  # issues a resume token to the web client
    with RawClient(server, "ssh", user="Ann", key=key).enter_game("Ann") as intruder:
        result = run_admin_command(server, "passwd", "Ann", stdin="recovered-password\n")
        assert get_credentials(server) == (0, 0)
        intruder.expect(b"reset this hero's password")
        intruder.expect_eof()
    assert (result["ended_sessions"], result["revoked_ssh_keys"], result["revoked_tokens"],
            result["cleared_private_only"]) == (1, 1, 1, True)
    assert "SSH keys revoked: 1" in result["message"]
    start_client(*make_ssh_command(server.get_port("SSH"), "Ann", "-oBatchMode=yes",
                                   key=key)).wait_for_text("denied")
    RawClient(server).enter_game("Ann", "recovered-password").close()


def test_new_password_requires_eight_characters(server):
    with RawClient(server, negotiation=LINE_MODE) as ann:
        ann.send("Ann\r1234567\r")
        assert ann.expect(b"8 characters|Repeat")[0] == b"8 characters"
        ann.send("седемен\r")
        ann.expect(b"8 characters")
        ann.send("12345678\r12345678\r\rpassword\r12345678\ra\r")
        ann.expect(b"help lists them")
        ann.expect(b"8 characters")
    assert "at least 8 characters" in get_admin_error(server, "passwd", "Ann", stdin="a\n")


def test_existing_short_password_still_logs_in(server):
    short_password_hash = ("$argon2id$v=19$m=8,t=1,p=1$zNHHwHjXoEatubnmLw+fWw$"
                           "n4aDNTETCrkA5J2A2VNgBprc5DGs6XZEk7cWuSEVuQU")
    RawClient(server).enter_game("Ann").close()
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE accounts SET password_hash = ?", [short_password_hash])
    RawClient(server).enter_game("Ann", "a").close()


def test_ssh_with_unknown_name_creates_no_account_unless_confirmed(server, tmp_path):
    key = make_ssh_key(tmp_path / "key")
    with RawClient(server, "ssh", user="Alcie", key=key) as alice:
        assert alice.expect(b"no hero called Alcie|Class")[0] != b"Class"
        alice.expect(rb"\[no\]:")
        alice.send("\r")
        alice.expect_eof()
    assert server.query("SELECT name FROM accounts") == []


def get_reply_to_name(server, name):
    with RawClient(server, negotiation=LINE_MODE) as client:
        client.send(f"{name}\r")
        return client.expect(b"looks too much like|New password:|Password:|A name is")[0]


def test_confusable_and_reserved_names_are_rejected_at_name_prompt(server, tmp_path):
    for name in "Bill", "Alice", "Tom":
        RawClient(server).enter_game(name).close()
    for name in ["BiII", "Bi11", "biII", "Alíce", "Ali.ce", "Том", "ТОМ", "Torn",
                 "Admin", "Host", "H0ST", "Betreiber"]:
        assert get_reply_to_name(server, name) == b"looks too much like", name
    for name in "Billy", "Alicia", "Tim", "Ghost", "Яна":
        assert get_reply_to_name(server, name) == b"New password:", name
    with RawClient(server, "ssh", user="BiII", key=make_ssh_key(tmp_path / "key")) as impostor:
        impostor.expect(b"looks too much like")
    run_admin_command(server, "delete", "Bill")
    assert get_reply_to_name(server, "BiII") == b"New password:"


def test_accounts_older_than_name_index_log_in_and_block_confusables(server):
    for name in "Bill", "Zed", "Yan":
        RawClient(server).enter_game(name).close()
    server.stop()
    with closing(sqlite3.connect(server.database)) as database, database:
        database.executescript("""
            UPDATE accounts SET name = 'BiII', key = 'biii' WHERE key = 'zed';
            UPDATE accounts SET name = 'Admin', key = 'admin' WHERE key = 'yan';
            DELETE FROM name_skeletons; DELETE FROM name_skeleton_version""")
    server.start()
    for name in "Bill", "BiII", "Admin":
        RawClient(server).enter_game(name).close()
    assert get_reply_to_name(server, "Bi11") == b"looks too much like"


def test_typographic_apostrophe_in_name_is_normalized_to_ascii(server):
    assert get_reply_to_name(server, "Muad’Dib") == b"New password:"
    with connect_player(server, "Muad’Dib") as paul:
        assert get_reply_to_name(server, "Muad'Dib") == b"Password:"
        with connect_player(server, "Ann") as ann:
            ann.send("look Muad’Dib\rtell Muad’Dib hello\r")
            ann.expect(b"You see: Muad'Dib")
            paul.expect(b"Ann tells you: hello")
        run_admin_command(server, "kick", "Muad’Dib")
        paul.expect_eof()


def test_tell_to_unresponsive_client_is_delivered_after_restart(server):
    with RawClient(server).enter_game("Bob"), connect_player(server, "Ann") as ann:
        ann.send("tell Bob Meet me below\r")
        ann.expect(b"You tell Bob")
        server.stop()
    with RawClient(server.start(), negotiation=LINE_MODE).enter_game("Bob") as bob:
        bob.send("quit\r")
        bob.expect_eof()
        assert b"Ann tells you: Meet me below" in bob.received


def test_shutdown_reason_and_emoji_in_server_name_reach_players(start_server):
    server = start_server("--name", "The Pit 👨‍💻")
    with RawClient(server) as ann:
        ann.expect("The Pit 👨".encode())
        ann.enter_game("Ann")
        run_admin_command(server, "shutdown", "disk swap")
        ann.expect(b"The host says: disk swap")
    server.expect_exit(0)
