"""Real client programs against a real server, on every transport."""

import math
import re
import shutil
import signal
import socket
import ssl
import subprocess
import termios

import pytest

from admin_client import run_admin_command
from credentials import make_certificate, make_ssh_command, make_ssh_key
from harness import BUILD, EPHEMERAL_ADDRESS, PASSWORD, ROOT, wait_until

GLOAM = BUILD / "gloam"
# Every cell is within the light radius of a hero at the centre.
HALL_LEVEL = """\
level|1|The Test Room
###########
#.........#
#.........#
#.........#
#....@....#
#.........#
#.........#
#.........#
###########
end
"""
DIRECTIONS_BY_KEY = {
    "l": ("east", 1, 0),
    "j": ("south", 0, 1),
    "h": ("west", -1, 0),
    "k": ("north", 0, -1),
    "y": ("northwest", -1, -1),
    "u": ("northeast", 1, -1),
    "b": ("southwest", -1, 1),
    "n": ("southeast", 1, 1)
}


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path / "server")[0]


def make_tls_options(certificate):
    return ["--tls", EPHEMERAL_ADDRESS, "--tls-cert", certificate,
            "--tls-key", certificate.with_suffix(".key")]


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def sign_up_in_line_mode(client, name):
    for prompt, text in [("Name:", name), ("New password:", PASSWORD),
                         ("Repeat password:", PASSWORD), ("Class", "")]:
        client.wait_for_text(prompt)
        client.send(text + "\r")
    client.wait_for_text("Test Room")
    return client


class Observer:
    """A stationary hero whose screen is used to check the positions of other heroes."""

    def __init__(self, client):
        self.client = client
        self.known_positions = self.find_glyphs("@")

    def find_glyphs(self, glyphs):
        return {(x, y) for y, row in enumerate(self.client.map_rows)
                for x, glyph in enumerate(row) if glyph in glyphs}

    def expect_moves(self, send_move):
        """Moves the newest hero twice with send_move(key, direction), and waits for each move."""
        (x, y), = self.client.wait_until(lambda: self.find_glyphs("@") - self.known_positions,
                                         "a new hero")
        # Moves away from the observer, to keep the spawn area free for the next hero.
        for _ in range(2):
            free_steps = [(key, direction, (x + dx, y + dy))
                          for key, (direction, dx, dy) in DIRECTIONS_BY_KEY.items()
                          if (x + dx, y + dy) in self.find_glyphs(".")]
            key, direction, (x, y) = max(free_steps,
                                         key=lambda step: math.dist(step[2], self.client.cursor))
            send_move(key, direction)
            self.client.wait_until(lambda: self.find_glyphs("@") == self.known_positions | {(x, y)},
                                   direction)
        self.known_positions.add((x, y))

    def expect_moves_by_key(self, player):
        self.expect_moves(lambda key, _: player.send(key))

    def expect_moves_by_command(self, player):
        self.expect_moves(lambda _, direction: player.send(direction + "\r"))


def test_moves_from_every_client_program_are_visible_to_observer(start_server, start_client,
                                                                 start_telnet, browser, certificate,
                                                                 tmp_path):
    server = start_server("--ssh", EPHEMERAL_ADDRESS, "--web", EPHEMERAL_ADDRESS,
                          *make_tls_options(certificate), world=HALL_LEVEL)
    host, port, tls_port = "127.0.0.1", server.port, server.get_port("TLS")
    environment = {"HOME": str(tmp_path)}
    observer = Observer(start_telnet(server).sign_up("Witness"))

    for name, command in {
        "Нина": ["inetutils-telnet", host, port],
        "Busy": ["busybox", "telnet", host, port],
        "Plink": ["plink", "-telnet", "-P", port, host],
        "Tintin": ["/usr/games/tt++", "-G", "-e", f"#session gloam {host} {port}"],
        "Gloam": [GLOAM, host, port],
        "Secure": [GLOAM, "--ca", certificate, host, tls_port],
    }.items():
        observer.expect_moves_by_key(start_client(*command, env=environment).sign_up(name))
        observer.client.wait_for_text(name)

    key = make_ssh_key(tmp_path / "key")
    observer.expect_moves_by_key(
        start_client(*make_ssh_command(server.get_port("SSH"), "Shell", key=key)).wait_for_game())
    observer.expect_moves_by_key(
        browser.open(f"https://{host}:{server.get_port('HTTPS')}").sign_up("Page"))

    for name, command in {
        "Netcat": ["nc", host, port],
        "Fugue": ["tf5", "-f", host, port],
        "Dumb": ["env", "TERM=dumb", "inetutils-telnet", host, port],
        "Openssl": ["openssl", "s_client", "-quiet", "-verify_return_error", "-CAfile", certificate,
                    "-connect", f"{host}:{tls_port}"],
    }.items():
        player = sign_up_in_line_mode(start_client(*command, env=environment, rows=60), name)
        observer.expect_moves_by_command(player)
        assert (PASSWORD.encode() in player.received) == (name in ("Netcat", "Openssl"))


def quit_game(player):
    player.send("Q")
    assert player.wait_for_exit() == 0


def test_ssh_key_signs_up_without_password(start_server, start_client, tmp_path):
    port = start_server("--ssh", EPHEMERAL_ADDRESS).get_port("SSH")
    key, other_key = make_ssh_key(tmp_path / "key"), make_ssh_key(tmp_path / "other")
    for _ in range(2):
        player = start_client(*make_ssh_command(port, "Ann", key=key)).wait_for_game()
        assert b"assword:" not in player.received
        quit_game(player)
    impostor = start_client(
        *make_ssh_command(port, "ANN", "-oPasswordAuthentication=no", key=other_key))
    impostor.wait_for_text("Permission denied")


def test_ssh_password_account_can_add_key(start_server, start_client, tmp_path):
    port = start_server("--ssh", EPHEMERAL_ADDRESS).get_port("SSH")
    key = make_ssh_key(tmp_path / "key", "ecdsa")
    new_player = start_client(*make_ssh_command(port, "Bob", "-oPreferredAuthentications=password"))
    new_player.answer_prompt("password:", "anything")
    quit_game(new_player.sign_up("Bob"))

    player = start_client(*make_ssh_command(port, "Bob", key=key))
    player.answer_prompt("password:", "not the password")
    player.wait_for_text("try again")
    player.answer_prompt("password:", PASSWORD)
    player.wait_for_game()
    player.send(f"/addkey\r{key.with_suffix('.pub').read_text().strip()}\r{PASSWORD}\r")
    player.wait_for_text("The key is added")
    quit_game(player)
    start_client(*make_ssh_command(port, "Bob", "-oBatchMode=yes", key=key)).wait_for_game()


@pytest.mark.parametrize("transport", ["ssh", "gloam"])
def test_terminal_resize_changes_layout(start_server, start_client, tmp_path, transport):
    server = start_server("--ssh", EPHEMERAL_ADDRESS)
    if transport == "ssh":
        key = make_ssh_key(tmp_path / "key")
        player = start_client(
            *make_ssh_command(server.get_port("SSH"), "Ann", key=key)).wait_for_game()
    else:
        player = start_client(GLOAM, "127.0.0.1", server.port).sign_up("Ann")
    player.resize(140, 45)
    player.wait_until(lambda: len(player.map_rows) > 24 and player.lines[0].find("│") > 80)


def test_reload_replaces_certificate_and_keeps_connections(start_server, start_client, certificate,
                                                           tmp_path):
    server = start_server("--web", EPHEMERAL_ADDRESS, *make_tls_options(certificate))
    ports = server.get_port("TLS"), server.get_port("HTTPS")
    player = start_client(GLOAM, "--ca", certificate, "127.0.0.1", ports[0]).sign_up("Ann")

    def fetch_certificates():
        return {ssl.get_server_certificate(("127.0.0.1", port)) for port in ports}

    old_certificate = certificate.read_text()
    certificate.write_text("half written")
    server.process.send_signal(signal.SIGHUP)
    server.wait_for_log("keeping the old certificate")
    assert fetch_certificates() == {old_certificate}

    make_certificate(tmp_path / "server")
    server.process.send_signal(signal.SIGHUP)
    server.wait_for_log("reloaded --tls-cert and --tls-key")
    assert fetch_certificates() == {certificate.read_text()} != {old_certificate}
    player.walk("l")


def test_gloam_rejects_invalid_certificate(start_server, start_client, tmp_path):
    certificate = make_certificate(tmp_path / "server", "DNS:other.example")[0]
    port = start_server(*make_tls_options(certificate)).get_port("TLS")
    for arguments, expected_error in [(["--tls", "127.0.0.1"], "self-signed"),
                                      (["--ca", certificate, "127.0.0.1"], "IP address mismatch"),
                                      (["--ca", certificate, "localhost"], "hostname mismatch")]:
        player = start_client(GLOAM, *arguments, port, columns=200)
        assert player.wait_for_exit() == 1
        assert expected_error in player.text and "Name:" not in player.text


@pytest.mark.parametrize("key_or_signal", ["Q", "\x1d", signal.SIGTERM, signal.SIGQUIT])
def test_gloam_restores_terminal_on_exit(start_server, start_client, key_or_signal):
    player = start_client(GLOAM, "127.0.0.1", start_server().port).sign_up("Ann")
    assert not termios.tcgetattr(player.pty_master)[3] & termios.ICANON
    (player.send if isinstance(key_or_signal, str) else player.process.send_signal)(key_or_signal)
    assert player.wait_for_exit() == (0 if isinstance(key_or_signal, str) else -key_or_signal)
    assert termios.tcgetattr(player.pty_master)[3] & termios.ICANON
    assert re.findall(rb"\x1b\[\?1049(.)", player.received) == [b"h", b"l"]


def test_gloam_does_not_echo_while_reconnecting(start_server, start_client):
    server = start_server()
    player = start_client(GLOAM, "127.0.0.1", server.port)
    player.answer_prompt("Name:", "Ann")
    player.wait_for_text("New password:")
    server.kill()
    player.wait_for_text("Reconnecting")
    assert not termios.tcgetattr(player.pty_master)[3] & termios.ECHO
    player.send("\x03")
    player.wait_for_exit()
    assert termios.tcgetattr(player.pty_master)[3] & termios.ECHO


def test_gloam_prints_help_version_and_usage_errors(start_client):
    for arguments, expected_status, text in [(["--help"], 0, "Usage: gloam"),
                                             (["--version"], 0, "gloam 0"),
                                             ([], 2, "expected HOST"),
                                             (["127.0.0.1", "x"], 2, "PORT must")]:
        player = start_client(GLOAM, *arguments)
        assert (player.wait_for_exit(), text in player.text) == (expected_status, True)


def test_gloam_and_web_client_reconnect_unless_player_quit(start_server, start_client, browser):
    port, web_port = find_free_port(), find_free_port()
    server = start_server("--listen", f"127.0.0.1:{port}", "--web", f"127.0.0.1:{web_port}")
    player = start_client(GLOAM, "127.0.0.1", port).sign_up("Ann")
    page = browser.open(f"http://127.0.0.1:{web_port}").sign_up("Bob")

    run_admin_command(server, "restart")
    wait_until(lambda: run_admin_command(server, "status")["players"] == 2, lambda: page.text)
    page.wait_for_text("Test Room")

    for stop_server in server.stop, server.kill:
        stop_server()
        player.wait_for_text("Reconnecting")
        page.wait_until(lambda: "Reconnecting" in page.find_element("#notice").text)
        server.start()
        player.answer_prompt("Press Enter alone to go on:", "")
        player.log_in("Ann")
        page.wait_until(lambda: not page.find_element("#notice").is_displayed())
        page.answer_prompt("Press Enter alone to go on:", "")
        page.log_in("Bob")

    quit_game(player)
    page.send("Q")
    page.wait_until(lambda: "You have left" in page.find_element("#notice").text)
    page.find_element("#again").click()
    page.log_in("Bob")
    player = start_client(GLOAM, "127.0.0.1", port).log_in("Ann")
    player.wait_until(lambda: "".join(player.map_rows).count("@") == 2)
    page.driver.get("about:blank")
    player.wait_until(lambda: "".join(player.map_rows).count("@") == 1, "Bob to disconnect")


def test_web_client_fits_viewport_and_loads_only_same_origin_files(start_server, browser):
    url = f"http://127.0.0.1:{start_server('--web', EPHEMERAL_ADDRESS).get_port('HTTP')}/"
    page = browser.open(url).sign_up("Ann")
    assert not page.find_element("#compass").is_displayed()
    for width, height in (1900, 1000), (700, 500):
        page.resize(width, height)

        def fits_viewport():
            box = page.find_element(".xterm-screen").rect
            margins = width - box["x"] - box["width"], height - box["y"] - box["height"]
            return all(0 <= pixels < 70 for pixels in margins)

        page.wait_until(fits_viewport)
    resource_urls = page.driver.execute_script(
        "return performance.getEntriesByType('resource').map(it => it.name)")
    assert resource_urls and all(name.startswith(url) for name in resource_urls)
    assert page.read_console_log() == []


def test_web_client_accepts_touch_input(start_server, start_telnet, browser):
    server = start_server("--web", EPHEMERAL_ADDRESS, world=HALL_LEVEL)
    observer = Observer(start_telnet(server).sign_up("Witness"))
    url = f"http://127.0.0.1:{server.get_port('HTTP')}"
    page = browser.open(url, 390, 750, has_touch=True)
    page.sign_up("Ann")
    observer.expect_moves(lambda _, direction: page.tap(f"[aria-label={direction} i]"))
    page.tap("[data-key=i]")
    page.wait_for_text("Inventory")
    page.tap("[data-key=Escape]")
    page.wait_until(lambda: "Inventory" not in page.text)

    page.driver.execute_script("document.activeElement.blur()")
    page.tap("#keyboard")
    page.wait_until(lambda: page.driver.switch_to.active_element.tag_name == "textarea")


def test_web_client_renders_chat_markup_as_text(start_server, browser, start_telnet):
    server = start_server("--web", EPHEMERAL_ADDRESS)
    page = browser.open(f"http://127.0.0.1:{server.get_port('HTTP')}").sign_up("Bob")
    markup = "<img src=x>&lt;</div>"
    start_telnet(server).sign_up("Ann").send(f"t\x1b[2J\u202e{markup}\r")
    page.wait_for_text(f"Ann says: {markup}")
    assert not page.driver.execute_script("return document.images.length")


def test_websocket_from_rebound_dns_name_is_rejected(start_server, browser):
    server = start_server("--web", EPHEMERAL_ADDRESS)
    page = browser.open(f"http://rebound.example:{server.get_port('HTTP')}")
    server.wait_for_log("Origin http://rebound.example")
    assert "Name:" not in page.text


def test_documented_nginx_config_forwards_client_address(start_server, browser, certificate,
                                                         tmp_path):
    server = start_server("--web", EPHEMERAL_ADDRESS, "--trusted-proxies", "127.0.0.2")
    location = re.search("```nginx(.*?)```", (ROOT / "docs/clients.md").read_text(), re.S)[1]
    port = find_free_port()
    temp_paths = "".join(f"{kind}_temp_path {tmp_path};"
                         for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    # The proxy binds to 127.0.0.2, so that the log shows which address the server used.
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {tmp_path}/nginx.pid; events {{}}
        http {{ access_log off; {temp_paths} proxy_bind 127.0.0.2;
            server {{ listen 127.0.0.1:{port} ssl; ssl_certificate {certificate};
                ssl_certificate_key {certificate.with_suffix(".key")};
                {location.replace("4080", str(server.get_port("HTTP")))} }} }}""")
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            wait_until((tmp_path / "nginx.pid").exists, lambda: "nginx did not start")
            browser.open(f"https://game.example:{port}/gloam/").sign_up("Ann")
            server.wait_for_log(r"'ann' signed up from 127\.0\.0\.1\n")
        finally:
            nginx.terminate()
