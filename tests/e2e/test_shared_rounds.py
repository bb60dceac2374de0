"""Shared fights in real time. Upper bounds on durations leave seconds for a loaded machine."""

import math
import re
import time

import pytest

from harness import wait_until
from party_scenario import form_party, write_party_world
from scenario import LineModeClient
from screen_client import ScreenClient

HERO_NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]
NORMAL_PACE_SECONDS = 10
TURN_TIMEOUT_SECONDS = 1.5  # the default
CLOCK_TOLERANCE_SECONDS = 0.05  # the server's clock is read once per iteration, in milliseconds

# Both heroes start adjacent to the monster.
MELEE_LEVEL = "level|1|Arena\n####\n#@o#\n#..#\n####\nend\n"
# The nearest of six heroes starts beyond the monster's sight radius.
CORRIDOR_LEVEL = "level|1|Corridor\n###############\n#@...........o#\n###############\nend\n"
# Wide enough that the heroes who arrive first leave a way round them.
ROOM_LEVEL = """\
level|1|Room
##############
#............#
#............#
#@.........o.#
#............#
#............#
##############
end
"""


def count_messages(history, pattern):
    return sum(bool(re.match(pattern, message)) for message in history)


def get_experience(player):
    """Waits until the experience in the panel is positive, and returns it."""
    return int(player.wait_for_text(r"XP \S+ +([1-9]\d*)/")[1])


def test_fast_and_slow_members_act_in_every_round_and_gain_equal_experience(
        start_server, connect_client, tmp_path):
    round_count, fast_interval_seconds, slow_interval_seconds = 3, 0.3, 4
    world = write_party_world(tmp_path, MELEE_LEVEL, monster_health=2 * round_count)
    server = start_server("--world", world, world=None)
    fast, slow = (connect_client(ScreenClient, server, name) for name in ["Ann", "Bob"])
    form_party({"Ann": fast, "Bob": slow})
    fast.send(".")  # alerts the monster, so that no hit does double damage
    fast.wait_for_text("The ogre hits you")
    slow.send("\t")
    fast.wait_for_text("Your move")

    for _ in range(round_count - 1):
        next_slow_key_time = time.monotonic() + slow_interval_seconds
        while time.monotonic() < next_slow_key_time:
            fast.send("\t")
            time.sleep(fast_interval_seconds)
        fast.wait_for_text(r"Waiting for Bob\. Your next action is ready\. \(\d+ s\)")
        slow.wait_for_text(r"Your move\. \(\d+ s\)")
        slow.send("\t")

    assert get_experience(fast) == get_experience(slow) == 15
    histories = [fast.read_message_history(), slow.read_message_history()]
    assert [count_messages(history, "You hit the ogre") for history in histories] == [
        round_count, round_count]
    # The monster has one turn after the alert, and one in each round that it survives.
    assert count_messages(sum(histories, []), "The ogre hits you") == round_count
    assert count_messages(sum(histories, []), "The round went on") == 0


@pytest.mark.parametrize("hero_count", range(2, len(HERO_NAMES) + 1))
@pytest.mark.parametrize("level", [CORRIDOR_LEVEL, ROOM_LEVEL], ids=["corridor", "room"])
def test_members_who_all_press_tab_kill_monster_without_swap_loop(
        start_server, connect_client, tmp_path, level, hero_count):
    # In the room, the monster must outlast the approach of the last hero.
    monster_health = 8 * hero_count if level == ROOM_LEVEL else 12
    world = write_party_world(tmp_path, level, monster_health=monster_health)
    server = start_server("--world", world, world=None)
    players = {name: connect_client(ScreenClient, server, name) for name in HERO_NAMES[:hero_count]}
    form_party(players)

    def press_tab():
        for player in players.values():
            player.send("\t")
        time.sleep(0.04)  # just over the minimum interval between a hero's actions

    wait_until(lambda: re.search(r"XP \S+ +[1-9]", players["Ann"].read_screen()),
               players["Ann"].read_screen, press_tab)

    assert len({get_experience(player) for player in players.values()}) == 1
    histories = [player.read_message_history() for player in players.values()]
    assert all(history[0].startswith("You are in") for history in histories), "truncated history"
    # A hero may pass one that is not yet fighting, but no pair may swap back.
    assert count_messages(sum(histories, []), r"\w+ squeezes past") <= math.comb(hero_count, 2)
    if level == ROOM_LEVEL:
        assert all(count_messages(history, "You (hit|catch) the") for history in histories)


@pytest.mark.parametrize("is_member, limit_seconds", [
    (True, NORMAL_PACE_SECONDS), (False, TURN_TIMEOUT_SECONDS)], ids=["member", "stranger"])
def test_idle_hero_costs_one_wait(start_server, connect_client, tmp_path, is_member, limit_seconds):
    server = start_server("--world", write_party_world(tmp_path, MELEE_LEVEL), world=None)
    active, idle = (connect_client(LineModeClient, server, name) for name in ["Ann", "Bob"])
    if is_member:
        form_party({"Ann": active, "Bob": idle})
    idle.run_command("wait", "The ogre hits you")

    start_time = time.monotonic()
    active.run_command("attack", rf"Waiting for Bob\. \({math.ceil(limit_seconds)} s\)")
    idle.expect(b"The round went on without you")
    elapsed_seconds = time.monotonic() - start_time
    assert limit_seconds - CLOCK_TOLERANCE_SECONDS <= elapsed_seconds < limit_seconds + 5
    idle.expect(b"Paused")
    pause_offset = idle.match_offset

    for _ in range(5):
        active.run_command("attack", "(?s)You hit the ogre.*?The ogre hits you")
    assert active.received.count(b"Waiting for") == 1
    active.send("say done\r")
    idle.expect(b"Ann says: done")
    assert b"You hit" not in idle.received
    assert b"hits you" not in idle.received[pause_offset:]
    if not is_member:
        assert idle.received.count(b"hits you") == 1
