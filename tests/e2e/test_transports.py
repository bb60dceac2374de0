"""TLS, SSH and WebSocket transports against an echo server: data integrity, limits and errors."""

import http.client
import os
import queue
import re
import resource
import socket
import ssl
import subprocess
import threading
from contextlib import ExitStack

import pytest
import websocket

from credentials import make_certificate, make_ssh_command
from harness import BUILD, TIMEOUT_SECONDS
from raw_client import LINE_MODE

EXPECTED_STREAM = b"".join(b"%07d\n" % i for i in range(400000))


class EchoServer:
    def __init__(self, directory, tls=("", ""), proxies="", origins="", handshake_timeout_ms=0,
                 env=None):
        self.process = subprocess.Popen(
            [BUILD / "tests/net_echo", *tls, directory / "host-key", proxies, origins,
             str(handshake_timeout_ms)], stdout=subprocess.PIPE, text=True, env=env)
        self.status_line = self.process.stdout.readline()
        self.events = queue.Queue()
        threading.Thread(target=lambda: [*map(self.events.put, self.process.stdout)]).start()

    def get_port(self, transport):
        address = self.status_line.split()[["telnet", "tls", "web", "ssh"].index(transport)]
        return int(address.split(":")[1])

    def expect_event(self, text):
        while text not in self.events.get(timeout=TIMEOUT_SECONDS):
            pass

    def stop(self):
        if self.status_line.startswith("127."):
            self.process.terminate()
        assert self.process.wait(TIMEOUT_SECONDS) == 0

    def open_socket(self, transport):
        return socket.create_connection(("127.0.0.1", self.get_port(transport)), TIMEOUT_SECONDS)

    def open_tls(self, certificate):
        context = ssl.create_default_context(cafile=certificate)
        return context.wrap_socket(self.open_socket("tls"), server_hostname="localhost")

    def start_ssh(self, *options, name="guest", command=()):
        return subprocess.Popen([*make_ssh_command(self.get_port("ssh"), name, *options), *command],
                                stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE, bufsize=0, start_new_session=True)

    def open_websocket(self, **options):
        connection = websocket.create_connection(f"ws://127.0.0.1:{self.get_port('web')}/play",
                                                 TIMEOUT_SECONDS, socket=self.open_socket("web"),
                                                 **options)
        connection.send("90 30")
        return connection


@pytest.fixture
def start_echo(tmp_path):
    servers = []

    def start(**settings):
        servers.append(EchoServer(tmp_path, **settings))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls") / "server")


def read_until_close(connection):
    parts = []
    while (frame := connection.recv_data())[0] != websocket.ABNF.OPCODE_CLOSE:
        parts.append(frame[1])
    connection.shutdown()
    return b"".join(parts), int.from_bytes(frame[1], "big")


def test_tls_delivers_large_stream_intact(start_echo, tls):
    with start_echo(tls=tls).open_tls(tls[0]) as client:
        client.sendall(LINE_MODE + b"S")
        assert EXPECTED_STREAM in client.makefile("rb").read()


def test_ssh_delivers_large_stream_intact_across_rekeying(start_echo):
    client = start_echo().start_ssh("-T", "-oRekeyLimit=500K")
    assert client.communicate(b"S", TIMEOUT_SECONDS)[0] == EXPECTED_STREAM
    assert client.returncode == 0


def test_websocket_delivers_large_stream_intact(start_echo):
    connection = start_echo().open_websocket()
    connection.send_binary(b"S")
    assert read_until_close(connection) == (EXPECTED_STREAM, 1000)


def test_output_is_bounded_on_every_transport(start_echo, tls):
    server = start_echo(tls=tls)
    with server.open_tls(tls[0]) as client:
        client.sendall(LINE_MODE + b"F")
        server.expect_event("backlog exceeds 1 MiB")
    server = start_echo()
    connection = server.open_websocket()
    connection.send_binary(b"F")
    server.expect_event("backlog exceeds 1 MiB")
    with server.start_ssh("-T") as client:
        client.stdin.write(b"F")
        server.expect_event("backlog exceeds 1 MiB")


def test_incomplete_handshake_times_out(start_echo, tls):
    server = start_echo(tls=tls, handshake_timeout_ms=100)
    for transport in "tls", "ssh":
        with server.open_socket(transport) as client:
            server.expect_event("handshake timed out")
            assert len(client.makefile("rb").read()) < 100


def test_wrong_protocol_closes_connection(start_echo, tls):
    server = start_echo(tls=tls)
    for transport in "tls", "ssh":
        with server.open_socket(transport) as client:
            client.sendall(b"GET / HTTP/1.1\r\n\r\n" * 20)
            server.expect_event("closed")


def test_unusable_certificate_reports_reason(start_echo, tls, tmp_path):
    other_pair = make_certificate(tmp_path / "other")
    assert "No such file" in start_echo(tls=(tmp_path / "missing", tls[1])).status_line
    assert "does not match" in start_echo(tls=(tls[0], other_pair[1])).status_line
    assert "not in PEM format" in start_echo(tls=(tls[1], tls[1])).status_line


def test_ssh_host_key_is_private_persistent_and_never_overwritten(start_echo, tmp_path):
    def scan_host_key(server):
        keys = subprocess.check_output(
            ["ssh-keyscan", "-t", "ed25519", "-p", str(server.get_port("ssh")), "127.0.0.1"])
        return keys.split()[-1]

    assert scan_host_key(start_echo()) == scan_host_key(start_echo())
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]
    (tmp_path / "host-key").write_text("damaged")
    assert "cannot use the SSH host key" in start_echo().status_line
    assert (tmp_path / "host-key").read_text() == "damaged"


def test_ssh_without_pty_uses_line_mode(start_echo):
    server = start_echo()
    for option, terminal in ("-T", "80x24 lines"), ("-tt", "80x24 screen"):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TERM", "xterm")
            server.start_ssh(option).communicate(b"Q", TIMEOUT_SECONDS)
        server.expect_event(terminal)


def test_ssh_rejects_exec_subsystems_forwarding_and_unknown_user(start_echo):
    server = start_echo()
    telnet_address = f"127.0.0.1:{server.get_port('telnet')}"
    for client, expected_error in [
        (server.start_ssh(command=["true"]), b"exec request failed"),
        (server.start_ssh("-s", command=["sftp"]), b"subsystem request failed"),
        (server.start_ssh("-W", telnet_address), b"stdio forwarding failed"),
        (server.start_ssh("-oExitOnForwardFailure=yes", "-R", f"0:{telnet_address}"),
         b"forwarding failed"),
        (server.start_ssh("-oPasswordAuthentication=no", name="stranger"), b"Permission denied"),
    ]:
        assert expected_error in client.communicate(b"", TIMEOUT_SECONDS)[1]
        assert client.returncode == 255


def get_ssh_proposal(server):
    """Returns the server's KEXINIT name lists as `ssh -vv` prints them, keyed by label."""
    client = server.start_ssh("-T", "-C", "-vv")
    debug_output = client.communicate(b"Q", TIMEOUT_SECONDS)[1].decode()
    proposal = debug_output.split("peer server KEXINIT proposal")[1].split("first_kex_follows")[0]
    name_lists = re.findall(r"debug2: (.+): (\S+)", proposal)
    return {label: names.split(",") for label, names in name_lists}


def test_ssh_offers_no_compression(start_echo):
    proposal = get_ssh_proposal(start_echo())
    assert proposal["compression ctos"] == proposal["compression stoc"] == ["none"]


def test_ssh_offers_post_quantum_key_exchange_if_libssh_implements_it(start_echo):
    server = start_echo()
    with open(f"/proc/{server.process.pid}/maps") as maps:
        library_path = re.search(r"/\S+/libssh\.so\S*", maps.read())[0]
    with open(library_path, "rb") as library:
        library_bytes = library.read()
    methods = get_ssh_proposal(server)["KEX algorithms"]
    for method in "mlkem768x25519-sha256", "sntrup761x25519-sha512", "curve25519-sha256":
        assert (method in methods) == (method.encode() in library_bytes), method
    assert not any(method.startswith("diffie-hellman") for method in methods)


def test_h2c_upgrade_is_ignored_and_page_is_served(start_echo):
    client = http.client.HTTPConnection("127.0.0.1", start_echo().get_port("web"), TIMEOUT_SECONDS)
    upgrade = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    for path in "/", "/xterm.js":
        bodies = []
        for headers in upgrade, {}:
            client.request("GET", path, headers=headers)
            response = client.getresponse()
            assert (response.version, response.status) == (11, 200)
            bodies.append(response.read())
        assert bodies[0] == bodies[1]


@pytest.mark.parametrize("limit, connection_count, expected_status",
                         [(1_073_741_816, 2600, 200), (64, 64, 503)])
def test_page_responds_at_high_descriptor_numbers(start_echo, limit, connection_count,
                                                  expected_status):
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    server = start_echo(env={**os.environ, "LD_PRELOAD": BUILD / "tests/net_descriptor_limit.so",
                             "MOCK_DESCRIPTOR_LIMIT": str(limit),
                             "ASAN_OPTIONS": "verify_asan_link_order=0"})
    with ExitStack() as connections:
        for _ in range(connection_count):
            connections.enter_context(server.open_socket("telnet")).recv(1)
        client = http.client.HTTPConnection("127.0.0.1", server.get_port("web"), TIMEOUT_SECONDS)
        client.request("GET", "/")
        assert client.getresponse().status == expected_status


def test_page_is_served_with_strict_content_security_policy(start_echo):
    client = http.client.HTTPConnection("127.0.0.1", start_echo().get_port("web"), TIMEOUT_SECONDS)
    for method, path in ("GET", "/"), ("HEAD", "/"), ("GET", "/xterm.js"):
        client.request(method, path)
        response = client.getresponse()
        assert (response.status, bool(response.read())) == (200, method == "GET")
        assert "default-src 'none'; script-src 'self';" in response.getheader(
            "content-security-policy")
    for method, path, status in ("GET", "/../host-key", 404), ("POST", "/", 405):
        client.close()
        client.request(method, path)
        assert client.getresponse().status == status


def test_websocket_accepts_only_allowed_origins(start_echo):
    server = start_echo(origins="https://friend.example", proxies="127.0.0.1")
    forwarded = ["X-Forwarded-For: 192.0.2.7"]
    for origin, host, header, is_allowed in [
        ("http://localhost:4080", "localhost:4080", [], True),
        ("http://[::1]:4080", "[::1]:4080", [], True),
        ("https://friend.example", "localhost:4080", [], True),
        ("https://game.example", "game.example", forwarded, True),
        ("https://other.example", "game.example", forwarded, False),
        ("http://localhost:8000", "localhost:4080", [], False),
        ("https://friend.example.net", "localhost:4080", [], False),
        ("null", "localhost:4080", [], False),
        ("http://rebound.example:4080", "rebound.example:4080", [], False),
        ("http://127.0.0.1.example", "127.0.0.1.example", [], False),
    ]:
        try:
            server.open_websocket(origin=origin, host=host, header=header).close()
            assert is_allowed, origin
        except websocket.WebSocketBadStatusException as error:
            assert (error.status_code, is_allowed) == (403, False), origin


@pytest.mark.parametrize("proxies, forwarded, expected_address", [
    ("", "192.0.2.7", "127.0.0.1"),
    ("127.0.0.1", "192.0.2.66, 2001:db8::7", "2001:db8::7"),
    ("192.0.2.1, 127.0.0.1", "192.0.2.66, ::ffff:192.0.2.7, 192.0.2.1", "192.0.2.7"),
    ("127.0.0.1", "192.0.2.66, nonsense", "127.0.0.1"),
    ("127.0.0.1", "192.0.2.66, 192.0.2.3:5555", "192.0.2.3"),
    ("127.0.0.1", "[2001:db8::7]:5555", "2001:db8::7"),
    ("127.0.0.1", "[2001:db8::7]", "2001:db8::7"),
    ("127.0.0.1", "2001:db8::7:5555", "2001:db8::7:5555"),
    ("192.0.2.1, 127.0.0.1", "192.0.2.3:5555, 192.0.2.1:443", "192.0.2.3"),
    ("127.0.0.1", "192.0.2.3:http", "127.0.0.1"),
])
def test_forwarded_address_is_used_only_from_trusted_proxy(start_echo, proxies, forwarded,
                                                           expected_address):
    server = start_echo(proxies=proxies)
    server.open_websocket(header=[f"X-Forwarded-For: {forwarded}"]).close()
    assert server.events.get(timeout=TIMEOUT_SECONDS).split()[:2] == ["opened", expected_address]


def test_invalid_proxy_or_origin_list_reports_entry(start_echo):
    assert "'proxy.example' is not an IP address" in start_echo(
        proxies="::1,proxy.example").status_line
    assert "'https://a.example/' is not of the form" in start_echo(
        origins="https://a.example/").status_line


def test_shutdown_closes_all_clients_and_sends_websocket_going_away(start_echo):
    server = start_echo()
    connection = server.open_websocket()
    server.expect_event("90x30 screen")
    with server.start_ssh("-T") as player, server.open_socket("web"), server.open_socket("ssh"):
        server.expect_event("80x24 lines")
        server.process.terminate()
        assert read_until_close(connection) == (b"", 1001)
        assert player.wait(TIMEOUT_SECONDS) == 0
        assert server.process.wait(TIMEOUT_SECONDS) == 0
