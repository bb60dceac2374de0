"""Saved game state after the world is edited and reloaded."""

import pytest

from admin_client import run_admin_command
from scenario import SHIPPED_TILES, LineModeClient, write_world

BASE_RECORDS = """\
[world]
endless = yes
rooms_name = The Depths
caves_name = The Depths
[class.clerk]
name = clerk
health = 50
light = 6
kit = chart
[item.chart]
name = chart
glyph = !
feat = map
[quest.descent]
title = Errand
offer = Go.
gold = 40
"""
format_descend_stage = "[stage.descent.{}]\ngoal = descend\ndepth = {}\ntask = Reach {}.\n".format
STAGES = format_descend_stage("first", 1, "one") + format_descend_stage("second", 2, "two")
MOLE_RECORD = """\
[monster.mole]
name = mole
glyph = m
health = 1
melee.damage = 1
traits = rooted
depths = 2-9
frequency = 1
"""
LEVEL = "level|1|The Porch\n#@>#\nquest|descent\nend\n"


@pytest.fixture
def server(start_server, tmp_path):
    world = write_world(tmp_path, BASE_RECORDS + STAGES + MOLE_RECORD, LEVEL)
    return start_server("--world", world, world=None)


def reload_world(server, records, level=LEVEL, tiles=SHIPPED_TILES):
    write_world(server.directory, BASE_RECORDS + records, level, tiles)
    run_admin_command(server, "reload")


def complete_quest(player):
    player.run_command("east\rdown", "You receive 40 gold")


def test_inserted_stage_does_not_reopen_finished_quest(server):
    with LineModeClient(server, "Ann") as ann:
        complete_quest(ann)
        reload_world(server, format_descend_stage("extra", 1, "extra") + STAGES + MOLE_RECORD)
        assert "40 gold" in ann.read_page("look")
        assert ann.received.count(b"You receive") == 1


def test_inserted_stage_keeps_current_stage(server):
    with LineModeClient(server, "Ann") as ann:
        inserted = format_descend_stage("extra", 9, "extra")
        inserted += format_descend_stage("more", 9, "more")
        reload_world(server, inserted + STAGES)
        assert "Reach two." in ann.read_page("journal")


def test_removed_monster_keeps_map_of_generated_level(server):
    with LineModeClient(server, "Ann") as ann:
        complete_quest(ann)
        ann.run_command("use chart\rspoken", "Spoken")
        expected = ann.read_page("map")
        assert "stairs down" in expected
        reload_world(server, STAGES)
        assert ann.read_page("map") == expected


def test_recoded_tile_keeps_generated_level_and_its_map(server):
    with LineModeClient(server, "Ann") as ann:
        complete_quest(ann)
        ann.run_command("use chart\rspoken", "Spoken")
        expected = ann.read_page("map")
        tiles = SHIPPED_TILES.replace("code = <", "code = {").replace("code = >", "code = }")
        reload_world(server, STAGES + MOLE_RECORD, LEVEL.replace(">", "}"), tiles)
        assert ann.read_page("map") == expected
        ann.run_command("up", "You are in: The Porch")
