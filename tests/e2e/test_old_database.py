"""A database that release 0.1.0 wrote, with scripted clients playing its built-in world.

Ann has killed the boss and dropped gold on generated level 4. Bob has finished one quest and is
part of the way through two. Cat has dropped knives in an instance of the village, whose crowd was
then deleted. The JSON file holds what read_state() returned for each of them on 0.1.0.
"""

import json
import lzma
import re
import tarfile
from pathlib import Path

import pytest

from scenario import RELEASED_WORLD, LineModeClient

DATABASES = Path(__file__).parent / "databases"


def read_state(server, name):
    with LineModeClient(server, name) as player:
        player.read_page("plain")
        state = {
            "items": re.findall(r"(?m)^\d+\. [^:.]+", player.read_page("inventory")),
            "skills": re.findall(r"(?m)^\d+\. [^:]+: (?:learnt|\d+ mana)",
                                 player.read_page("skills")),
            **{page: player.read_page(page).splitlines() for page in ["hero", "journal", "map"]},
        }
        player.run_command("quit", "saved")
    return state


def assert_heroes_unchanged(server):
    expected = json.loads((DATABASES / "played-0.1.0.json").read_text())
    assert {name: read_state(server, name) for name in ["Ann", "Bob", "Cat"]} == expected


def replace_in_file(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text())
    assert count, f"no {pattern!r} in {path}"
    path.write_text(text)


@pytest.fixture
def server(start_server, tmp_path):
    database = lzma.decompress((DATABASES / "played-0.1.0.db.xz").read_bytes())
    (tmp_path / "gloam.db").write_bytes(database)
    with tarfile.open(RELEASED_WORLD) as archive:
        archive.extractall(tmp_path / "world")
    return start_server("--world", tmp_path / "world", world=None)


def test_heroes_from_old_database_load_unchanged(server):
    assert_heroes_unchanged(server)
    server.stop()
    assert_heroes_unchanged(server.start())


def test_world_edit_after_upgrade_preserves_offline_heroes(server):
    server.kill()
    world = server.directory / "world"
    replace_in_file(world / "quests.ini", r"(?m)^\[quest\.(\w+)\]",
                    r"[stage.\1.inserted]\ngoal = descend\ndepth = 9\ntask = Dig.\n\g<0>")
    replace_in_file(world / "monsters.ini", r"\[monster\.hound\][^\[]*", "")
    replace_in_file(world / "tiles.ini", "code = <", "code = (\nglyph = <")
    for level in (world / "levels").glob("[1-3]*"):
        replace_in_file(level, "<", "(")
    assert_heroes_unchanged(server.start())
