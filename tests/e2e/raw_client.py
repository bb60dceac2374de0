"""A byte-level loopback client with the same interface for every transport."""

import re
import select
import socket
import ssl
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import websocket

from credentials import make_certificate, make_ssh_command
from harness import EPHEMERAL_ADDRESS, PASSWORD, TIMEOUT_SECONDS, Server

TRANSPORTS = ["telnet", "tls", "web", "ssh"]
# Telnet replies that accept (screen mode) or refuse (line mode) ECHO and SGA, and refuse NAWS and
# TTYPE.
SCREEN_MODE = b"\xff\xfd\x01\xff\xfd\x03\xff\xfc\x1f\xff\xfc\x18"
LINE_MODE = b"\xff\xfe\x01\xff\xfe\x03\xff\xfc\x1f\xff\xfc\x18"
ENTER_ALT_SCREEN = b"\x1b[?1049h"
GO_AHEAD = b"\xff\xf9"  # follows each prompt in line mode
ANONYMOUS_SSH_USER = "0"  # not a valid hero name, so the server prompts for one

UNVERIFIED_TLS_CONTEXT = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
UNVERIFIED_TLS_CONTEXT.check_hostname = False
UNVERIFIED_TLS_CONTEXT.verify_mode = ssl.CERT_NONE


def make_transport_options(directory: Path) -> list[str | Path]:
    """Creates a certificate in `directory`, and returns options that enable every transport."""
    certificate, key = make_certificate(directory / "server")
    listen_options = [argument for transport in TRANSPORTS[1:]
                      for argument in (f"--{transport}", EPHEMERAL_ADDRESS)]
    return ["--tls-cert", certificate, "--tls-key", key, *listen_options]


def open_socket(server: Server, transport: str) -> socket.socket:
    """Returns a TCP socket with a small receive buffer, so that backpressure builds up quickly."""
    listener_names = {"tls": "TLS", "web": "HTTPS", "ssh": "SSH"}
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.settimeout(TIMEOUT_SECONDS)
    listener_name = listener_names.get(transport)
    port = server.get_port(listener_name) if listener_name else server.port
    connection.connect(("127.0.0.1", port))
    return connection


def open_websocket(server: Server, *messages: str,
                   headers: Sequence[str] = ()) -> websocket.WebSocket:
    """Connects to the HTTP listener, and sends the text `messages` and then a terminal size."""
    tcp_socket = socket.create_connection(("127.0.0.1", server.get_port("HTTP")), TIMEOUT_SECONDS)
    connection = websocket.create_connection("ws://localhost/play", TIMEOUT_SECONDS,
                                             socket=tcp_socket, header=list(headers))
    for message in *messages, "80 24":
        connection.send(message)
    return connection


def read_websocket_until(connection: websocket.WebSocket,
                         predicate: Callable[[str | bytes], bool]) -> str | bytes:
    """Returns the first message that satisfies `predicate`. Fails if `connection` closes."""
    while not predicate(message := connection.recv()):
        assert message
    return message


class RawClient:
    """A player's connection. It reads only inside receive() and the methods that wait."""

    def __init__(self, server: Server, transport: str = "telnet", *,
                 negotiation: bytes = SCREEN_MODE, user: str = ANONYMOUS_SSH_USER,
                 key: Path | None = None, term: str = "xterm") -> None:
        self.received = b""
        self.match_offset = 0
        self.is_at_eof = False
        self.websocket = self.ssh_process = None
        if transport == "ssh":
            self.socket, peer_socket = socket.socketpair()
            self.socket.settimeout(TIMEOUT_SECONDS)
            command = make_ssh_command(server.get_port("SSH"), user, "-tt", "-enone", key=key)
            with peer_socket:
                self.ssh_process = subprocess.Popen(
                    command, stdin=peer_socket, stdout=peer_socket, stderr=peer_socket,
                    env={"TERM": term}, start_new_session=True)
            return
        self.socket = open_socket(server, transport)
        if transport != "telnet":
            self.socket = UNVERIFIED_TLS_CONTEXT.wrap_socket(self.socket)
        if transport == "web":
            self.websocket = websocket.create_connection(
                "wss://localhost/play", TIMEOUT_SECONDS, socket=self.socket, suppress_origin=True)
            self.websocket.send("80 24")
        else:
            self.send(negotiation)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnects without a protocol-level close."""
        if self.ssh_process:
            self.ssh_process.kill()
            self.ssh_process.wait()
        self.socket.close()

    def send(self, keys: str | bytes) -> None:
        data = keys.encode() if isinstance(keys, str) else keys
        if self.websocket:
            self.websocket.send_binary(data)
        else:
            self.socket.sendall(data)

    def read_once(self) -> bytes:
        try:
            if not self.websocket:
                return self.socket.recv(65536)
            opcode, data = self.websocket.recv_data()
            return data if opcode == websocket.ABNF.OPCODE_BINARY else b""
        except (ConnectionError, ssl.SSLError, websocket.WebSocketConnectionClosedException):
            return b""

    def receive(self, timeout_seconds: float) -> bytes:
        has_buffered_data = isinstance(self.socket, ssl.SSLSocket) and self.socket.pending()
        if self.is_at_eof or not (has_buffered_data
                                  or select.select([self.socket], [], [], timeout_seconds)[0]):
            return b""
        data = self.read_once()
        self.is_at_eof = not data
        self.received += data
        return data

    def search_output(self, pattern: bytes, timeout_seconds: float) -> re.Match[bytes] | None:
        """Waits for `pattern` after the previous match. Returns None on timeout or EOF."""
        deadline = time.monotonic() + timeout_seconds
        while not (match := re.compile(pattern).search(self.received, self.match_offset)):
            if self.is_at_eof or time.monotonic() >= deadline:
                return None
            self.receive(max(deadline - time.monotonic(), 0))
        self.match_offset = match.end()
        return match

    def expect(self, pattern: bytes) -> re.Match[bytes]:
        if match := self.search_output(pattern, TIMEOUT_SECONDS):
            return match
        error_type = ConnectionError if self.is_at_eof else TimeoutError
        raise error_type(f"no {pattern!r} in {self.received[-600:]!r}")

    def expect_eof(self) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not self.is_at_eof:
            assert time.monotonic() < deadline, f"no EOF after {self.received[-600:]!r}"
            self.receive(0.1)

    def enter_game(self, name: str, password: str = PASSWORD) -> Self:
        """Logs in or signs up, and waits for the game."""
        answers = {b"Name:": name, b"assword:": password, b"[no]:": "yes", b"Class [1]:": ""}
        game_markers = [ENTER_ALT_SCREEN, b"help lists them."]
        pattern = b"|".join(map(re.escape, [*answers, *game_markers]))
        while (prompt := self.expect(pattern)[0]) in answers:
            self.send(answers[prompt] + "\r")
        return self


def connect_player(server: Server, name: str, password: str = PASSWORD) -> RawClient:
    """Returns a line-mode telnet client that has logged in or signed up as `name`."""
    return RawClient(server, negotiation=LINE_MODE).enter_game(name, password)
