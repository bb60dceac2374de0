"""A party that moves between levels, with one member in full screen and one in line mode."""

import pytest

from party_scenario import form_party, write_party_world
from scenario import LineModeClient
from screen_client import ScreenClient

LEVELS = """\
level|0|Village
##########
#@......>#
#........#
##########
end
level|1|Cellar
##########
#<......>#
#........#
##########
end
level|2|Crypt
##########
#<.......#
#........#
##########
end
"""


@pytest.fixture
def players(start_server, connect_client, tmp_path):
    server = start_server("--world", write_party_world(tmp_path, LEVELS), world=None)
    return (connect_client(ScreenClient, server, "Ann"),
            connect_client(LineModeClient, server, "Bob"))


def walk_east_and_descend(player, level_name):
    player.send("l" * 7 + ">")
    player.wait_for_text(f"You are in: {level_name}")


def test_latecomer_joins_from_village_only_with_consent(players):
    ann, bob = players
    walk_east_and_descend(ann, "Cellar")
    walk_east_and_descend(ann, "Crypt")
    bob.run_command("join Ann", "You ask to join Ann")
    ann.run_command("decline", "You decline")
    assert "Village" in bob.read_page("look")

    bob.run_command("join Ann", "You ask to join Ann")
    ann.run_command("accept", "Bob arrives")
    bob.expect(b"You are in: Crypt")
    assert "Ann: health 200 of 200, 1 " in bob.read_page("party")


def test_follower_takes_stairs_until_its_next_command(players):
    ann, bob = players
    form_party({"Ann": ann, "Bob": bob})
    bob.run_command("follow Ann", "You follow Ann")
    walk_east_and_descend(ann, "Cellar")
    bob.expect(b"You are in: Cellar")
    bob.run_command("say still behind you", "Bob says")
    walk_east_and_descend(ann, "Crypt")
    bob.expect(b"You are in: Crypt")

    bob.run_command("wait", "You stop following Ann")
    ann.send("<")
    ann.wait_for_text("│ Cellar")
    assert "Crypt" in bob.read_page("look")


def test_member_who_explores_after_scout_has_stopped_follows_it(players):
    ann, bob = players
    form_party({"Ann": ann, "Bob": bob})
    ann.send("o")
    ann.wait_for_text("nothing more to explore")
    bob.run_command("explore", "You follow Ann")
    bob.send("explore\r")
    bob.run_command("say ready", "Bob says: ready")
    assert bob.received.count(b"You follow Ann") == 1 and b"stop following" not in bob.received
