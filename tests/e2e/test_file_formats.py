"""Parsing of world and settings files: comments, indentation, encodings and stray files."""

import subprocess
import tarfile

import pytest

from harness import BUILD, TIMEOUT_SECONDS
from scenario import RELEASED_WORLD

BASE_RECORDS = """\
[tile.wall]
code = #
name = wall
[tile.floor]
code = .
name = floor
walkable = yes
[class.fighter]
name = fighter
health = 20
"""
MOLE_RECORD = "[monster.mole]\nname = mole\nglyph = m\n"
LEVEL = "level|1|Vault\n#@.#\n"
MOLE_LEVEL = {"levels/vault.txt": "level|1|Vault\n#@m#\n"}


def run_gloamd(directory, *options):
    return subprocess.run([BUILD / "gloamd", *options], cwd=directory, timeout=TIMEOUT_SECONDS,
                          text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def show_level(directory, text):
    (directory / "level.txt").write_text(text)
    return run_gloamd(directory, "--world", "level.txt", "--show-level", "1").stdout


def check_world(directory, files):
    """Checks a minimal world, to which `files` adds or replaces text or bytes by path."""
    for name, contents in {"base.ini": BASE_RECORDS, "levels/vault.txt": LEVEL, **files}.items():
        path = directory / "w" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return run_gloamd(directory, "--check-world", "w")


def test_released_world_loads_unchanged(tmp_path):
    with tarfile.open(RELEASED_WORLD) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            path = tmp_path / "w" / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    result = run_gloamd(tmp_path, "--check-world", "w")
    assert (result.returncode, result.stdout) == (0, "w: no problems\n")


def test_irregular_grid_keeps_its_shape(tmp_path):
    output = show_level(tmp_path, "level|1|Cave\n  ###\n###.###\n#..@..#\n #####\n")
    assert output == "Cave, depth 1, 7 by 4\n#######\n###.###\n#..@..#\n#######\n"


def test_unevenly_indented_rectangle_loads_with_a_note(tmp_path):
    output = show_level(tmp_path, "level|1|Ramp\n####\n #@.#\n  ####\n")
    assert output.startswith("note: level.txt:3: this row is indented unlike line 2")
    assert output.endswith("Ramp, depth 1, 4 by 3\n####\n#@.#\n####\n")


@pytest.mark.parametrize("header", [
    "level|1|Vault  ; unfinished", "level|1|Vault\t# unfinished", "# my vault\nlevel|1|Vault"])
def test_level_comment_is_dropped(tmp_path, header):
    assert show_level(tmp_path, f"{header}\n#@.#\n") == "Vault, depth 1, 4 by 1\n#@.#\n"


@pytest.mark.parametrize("line, expected", [
    ("name = Deep Hall\t# for lists", "Deep Hall"),
    ("name = Hall #3", "Hall #3"),
    ("name = Deep\n  Hall", "Deep Hall")])
def test_settings_file_uses_record_syntax(start_server, start_telnet, tmp_path, line, expected):
    (tmp_path / "gloam.conf").write_text(f"{line}\n")
    player = start_telnet(start_server("--config", tmp_path / "gloam.conf"))
    player.wait_for_text("Name:")
    assert expected in player.text and "for lists" not in player.text


def test_ambiguous_setting_is_reported_with_its_line(tmp_path):
    (tmp_path / "gloam.conf").write_text("\nname = Hall ; for lists\n")
    result = run_gloamd(tmp_path, "--config", "gloam.conf", "--version")
    assert result.returncode == 0
    assert 'gloam.conf:2: "; for lists" is read as text' in result.stdout


@pytest.mark.parametrize("lines", [
    "health = 5 ; weak", "health = 5\t# weak", "health = 5\ncolor = red",
    "health = 5\ncolour = grey", "health = 5\nmelee.damage = 1d4"])
def test_common_record_spelling_is_accepted(tmp_path, lines):
    result = check_world(tmp_path, {"m.ini": MOLE_RECORD + lines, **MOLE_LEVEL})
    assert result.stdout == "w: no problems\n"


def test_id_in_a_legend_ignores_case(tmp_path):
    result = check_world(tmp_path, {"p.ini": "[person.cook]\nname = Bo\ngreeting = Hi.",
                                    "levels/vault.txt": "@3\nlegend|3|person|Cook"})
    assert result.stdout == "w: no problems\n"


@pytest.mark.parametrize("lines, interpretation", [
    ("about = It digs\n  health: 5", "a key"),
    ("about = It lives in barrel\n  #2 now.\nhealth = 5", "text")])
def test_ambiguous_indented_line_is_parsed_with_a_note(tmp_path, lines, interpretation):
    result = check_world(tmp_path, {"m.ini": MOLE_RECORD + lines})
    assert result.returncode == 0
    assert f"note: w/m.ini:5: this indented line is read as {interpretation};" in result.stdout


def test_ineffective_ability_fails_check_but_loads(tmp_path):
    result = check_world(tmp_path, {"m.ini": MOLE_RECORD + "health = 5\nmelee.feat = map",
                                    **MOLE_LEVEL})
    assert result.returncode == 1
    assert result.stdout.startswith("w/m.ini:5: [monster.mole]: melee.feat has no effect")
    assert run_gloamd(tmp_path, "--world", "w", "--show-level", "1").returncode == 0


@pytest.mark.parametrize("name, contents, expected_note", [
    ("quests.ini.txt", "[quest.q]", "not read"),
    ("attic.txt", LEVEL, "not read"),
    ("levels/README.md", "# Levels\nOne to a file.", "not read"),
    ("levels/vault.txt.old", LEVEL, "not read"),
    ("levels/attic.txt", "", "the file is empty")])
def test_unused_file_is_named_in_a_note(tmp_path, name, contents, expected_note):
    result = check_world(tmp_path, {name: contents})
    assert result.returncode == 0 and f"note: w/{name}: {expected_note}" in result.stdout


def test_unread_file_is_named_with_resulting_errors(tmp_path):
    result = check_world(tmp_path, {"m.ini.txt": MOLE_RECORD, "levels/vault.txt": "@m"})
    assert result.returncode == 1 and "note: w/m.ini.txt: not read" in result.stdout


def test_duplicate_level_names_both_files(tmp_path):
    assert check_world(tmp_path, {"levels/vault - Copy.txt": LEVEL}).stdout == (
        "w/levels/vault.txt:1: the level at w/levels/vault - Copy.txt:1 already has depth 1\n")


def test_prose_in_levels_directory_gives_one_error(tmp_path):
    result = check_world(tmp_path, {"levels/todo.txt": "Add more moles.\nThen a dragon.\n"})
    assert result.stdout.startswith('w/levels/todo.txt:1: "Add more moles." is not a level|')
    assert result.stdout.count("\n") == 1


@pytest.mark.parametrize("encoding, line_number", [
    ("utf-16", 1), ("utf-16-le", 1), ("utf-16-be", 1), ("latin-1", 2)])
def test_non_utf8_encoding_gives_exactly_one_error(tmp_path, encoding, line_number):
    records = "[monster.mole]\nname = Wühlmaus\nabout = Süß.\nglyph = m\nhealth = 5\n"
    result = check_world(tmp_path, {"m.ini": records.encode(encoding), "levels/vault.txt": "@m"})
    assert result.stdout.startswith(f"w/m.ini:{line_number}: ")
    assert "is not UTF-8" in result.stdout and result.stdout.count("\n") == 1
