"""Mail, parties, knockouts and trades across each way in which play can be interrupted."""

import pytest

from admin_client import run_admin_command
from party_scenario import form_party, write_party_world
from scenario import LineModeClient

# The first hero starts adjacent to the monster, and no other does.
LEVEL = "level|1|Arena\n#######\n#o@...#\n#######\nend\n"
MONSTERLESS_LEVEL = "level|1|Market\n#######\n#.@...#\n#######\nend\n"


def stop_and_start(server):
    server.stop()
    server.start()


def kill_and_start(server):
    # A quit is acknowledged only after a commit, which includes every earlier change.
    with LineModeClient(server, "Committer") as player:
        player.run_command("quit", "saved")
    server.kill()
    server.start()


def restart(server):
    run_admin_command(server, "restart")


def reload_world(server):
    run_admin_command(server, "reload")


@pytest.fixture(params=[stop_and_start, kill_and_start, restart, reload_world])
def interrupt_server(request):
    return request.param


@pytest.fixture
def log_in(connect_client):
    """A login takes over the hero if its previous connection has survived the interruption."""
    return lambda server, name: connect_client(LineModeClient, server, name)


def test_offline_tell_is_delivered_once(start_server, log_in, interrupt_server):
    server = start_server()
    log_in(server, "Bob").run_command("quit", "saved")
    log_in(server, "Ann").run_command("tell bob meet at the well", "who will read it on returning")
    interrupt_server(server)
    bob = log_in(server, "Bob")
    bob.read_page("look")
    assert bob.received.count(b"Ann tells you: meet at the well") == 1
    bob.run_command("reply on my way", "You tell Ann.*: on my way")
    bob.run_command("quit", "saved")
    assert server.query("SELECT text FROM mail WHERE text LIKE 'meet%'") == []


def test_party_keeps_roster_pace_and_seniority(start_server, log_in, interrupt_server):
    server = start_server()
    players = {name: log_in(server, name) for name in ["Ann", "Bob", "Cat", "Dan"]}
    form_party(players)
    players["Bob"].run_command("pace slow", "sets the pace to slow")
    players["Cat"].run_command("quit", "saved")
    players["Dan"].run_command("quit", "saved")
    players["Ann"].expect(b"Dan has gone offline")
    players["Ann"].run_command("dismiss Dan", "Ann removes Dan")
    interrupt_server(server)

    bob = log_in(server, "Bob")
    log_in(server, "Ann")
    roster = bob.read_page("party")
    assert "pace is slow" in roster and "Ann: health" in roster and "Cat: offline" in roster
    assert "Dan" not in roster
    bob.run_command("dismiss Ann", "Ann joined before you")
    dan = log_in(server, "Dan")
    assert "no party" in dan.read_page("party")
    assert b"Ann has removed you from the party" in dan.received


def test_down_hero_stays_down_and_can_be_revived(start_server, log_in, interrupt_server, tmp_path):
    world = write_party_world(tmp_path, LEVEL, monster_damage=999)
    server = start_server("--world", world, world=None)
    ann, bob = log_in(server, "Ann"), log_in(server, "Bob")
    form_party({"Ann": ann, "Bob": bob})
    ann.run_command("wait", "You are down!")
    interrupt_server(server)

    ann, bob = log_in(server, "Ann"), log_in(server, "Bob")
    assert "health: 0 of 200" in ann.read_page("hero")
    bob.run_command("revive", "You revive Ann")
    assert "health: 50 of 200" in ann.read_page("hero")


def test_completed_trade_is_kept_on_both_sides(start_server, log_in, interrupt_server, tmp_path):
    server = start_server("--world", write_party_world(tmp_path, MONSTERLESS_LEVEL), world=None)
    ann, bob = log_in(server, "Ann"), log_in(server, "Bob")
    bob.run_command("remove stick", "stick")
    ann.run_command("trade 2 pebbles with Bob", "You put up: pebble")
    bob.run_command("trade stick with Ann", "You put up: stick")
    ann.run_command("accept Bob", "You agree to the trade")
    bob.run_command("accept Ann", "Your trade with Ann is complete")
    interrupt_server(server)

    ann_inventory = log_in(server, "Ann").read_page("inventory")
    bob_inventory = log_in(server, "Bob").read_page("inventory")
    assert "pebble: " in ann_inventory and ann_inventory.count("stick") == 2
    assert "pebble ×5: " in bob_inventory and "stick" not in bob_inventory
