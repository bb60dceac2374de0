"""`gloamctl restart` from gloamd 0.1.0, whose handoff is a sequence of raw structs."""

import os
import socket
import struct
import subprocess

from harness import BUILD, EPHEMERAL_ADDRESS, ROOM_LEVEL, TIMEOUT_SECONDS


def encode_listener(address, descriptors):
    text = address.encode() + b"\0"
    sockets = b"".join(struct.pack("=i28x", descriptor) for descriptor in descriptors)
    return struct.pack("=Q", len(text)) + text + struct.pack("=i", len(descriptors)) + sockets


def encode_connection(descriptor, pending_input, pending_output):
    return (b"\1" + struct.pack("=72xQ", len(pending_input)) + pending_input
            + struct.pack("=288xi52xQ", descriptor, len(pending_output)) + pending_output)


def read_until_closed(connection):
    connection.settimeout(TIMEOUT_SECONDS)
    with connection, connection.makefile("rb") as stream:
        return stream.read()


def test_legacy_handoff_keeps_the_port_and_tells_players_to_reconnect(start_server, tmp_path):
    (tmp_path / "levels.txt").write_text(ROOM_LEVEL)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    address = listener.getsockname()
    player, player_peer = socket.socketpair()
    admin, admin_peer = socket.socketpair()
    handoff = os.memfd_create("handoff")
    os.write(handoff, encode_listener(EPHEMERAL_ADDRESS, [listener.fileno()])
             + 3 * encode_listener("", [])
             + encode_connection(player_peer.fileno(), b"half typed", b"Wait a moment.") + b"\0"
             + b"\1" + bytes(144) + b"\0"
             + struct.pack("=i?3x", admin_peer.fileno(), False))
    command = [BUILD / "gloamd", "--listen", EPHEMERAL_ADDRESS, "--world", "levels.txt"]
    check_environment = {**os.environ,
                         "GLOAM_RESTART_FROM": f"parcel 2.496\ntelnet at {EPHEMERAL_ADDRESS}\n"}
    predecessor = start_server()
    subprocess.run([*command, "--check"], cwd=tmp_path, env=check_environment, check=True)
    predecessor.stop()

    inherited = [listener.detach(), player_peer.detach(), admin_peer.detach(), handoff]
    server = subprocess.Popen(command, cwd=tmp_path, pass_fds=inherited,
                              env={**os.environ, "GLOAM_PARCEL": str(handoff)})
    try:
        for descriptor in inherited:
            os.close(descriptor)
        assert read_until_closed(admin).startswith(b"+restarted as gloamd")
        notice = read_until_closed(player)
        assert notice.startswith(b"Wait a moment.") and b"Connect again" in notice
        with socket.create_connection(address, TIMEOUT_SECONDS) as client:
            assert client.recv(1) == b"\xff"
    finally:
        server.terminate()
        assert server.wait(TIMEOUT_SECONDS) == 0
