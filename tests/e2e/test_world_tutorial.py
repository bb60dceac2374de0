"""The tutorial in docs/worlds.md, the examples of its reference, and the world preview options."""

import os
import re
import subprocess

import pytest

from documents import FENCED_BLOCK
from harness import BUILD, ROOT, TIMEOUT_SECONDS

STEP_PATTERN = re.compile(
    r"Save this as `(?P<path>[^`]+)`:\n\n```\w*\n(?P<text>.*?)```|```console\n(?P<console>.*?)```",
    re.DOTALL,
)


def run_shell(command, directory):
    return subprocess.run(
        ["sh", "-c", command],
        cwd=directory,
        env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=TIMEOUT_SECONDS,
    )


def run_tutorial(directory, page="docs/worlds.md"):
    for step in STEP_PATTERN.finditer((ROOT / page).read_text()):
        if step["path"]:
            (directory / step["path"]).write_text(step["text"])
            continue
        for command, output in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", step["console"], re.M):
            result = run_shell(command, directory)
            assert result.stdout == output, command
            assert result.returncode == bool(re.match(r"\S+:\d+: ", output)), command


def press_until(player, keys, text):
    player.wait_until(lambda: text in player.text or player.send(keys), repr(text))


def test_level_reference_examples_print_what_the_page_shows(tmp_path):
    run_tutorial(tmp_path, "docs/reference/levels.md")


@pytest.mark.parametrize(
    "page", ["records", "effects", "statuses", "monsters", "terrain", "triggers", "items"])
def test_reference_examples_load_and_have_no_inert_key(tmp_path, page):
    run_shell("gloamd --export-world world", tmp_path)
    blocks = FENCED_BLOCK.findall((ROOT / f"docs/reference/{page}.md").read_text())
    for index, (language, text) in enumerate(blocks):
        if language != "console":
            path = f"world/example{index}.ini" if language else f"world/levels/example{index}"
            (tmp_path / path).write_text(text)
    assert list(tmp_path.glob("world/example*"))
    result = run_shell("gloamd --world world --show-level 0", tmp_path)
    assert result.returncode == 0, result.stdout
    report = run_shell("gloamd --check-world world", tmp_path).stdout
    assert not re.search("has no effect|never|nothing fires", report)


def test_released_world_has_no_problems(tmp_path):
    archive = ROOT / "tests/content/released/world-0.1.0.tar.xz"
    run_shell(f"tar -xf {archive}", tmp_path)
    world_directory = next(tmp_path.glob("**/tiles.ini")).parent
    result = run_shell(f"gloamd --check-world {world_directory}", tmp_path)
    assert result.stdout.endswith(": no problems\n") and "uses it" not in result.stdout


def test_tutorial_vault_can_be_opened_and_its_boss_killed(start_server, start_telnet, tmp_path):
    run_tutorial(tmp_path)
    player = start_telnet(start_server("--world", "mine", world=None)).sign_up("Ann")
    player.walk("ssss")
    player.send(">")
    player.wait_for_text("The Vintner's Vault")
    player.walk("w")
    player.send("w")
    player.wait_for_text("A portcullis rattles up.")
    player.walk("ndddww")
    player.wait_for_text("vault key")
    player.walk("ssd")
    player.wait_for_text("dart trap")
    press_until(player, "d", "The queen drums on the floor.")
    player.wait_for_text("iron mole")
    press_until(player, "\t", "You kill Queen Talpa")


def test_only_a_builder_can_warp_and_spawn(start_server, start_telnet, tmp_path):
    server = start_server("--builder", world=None)
    player = start_telnet(server).sign_up("Ann")
    player.send("/warp 30\r")
    player.wait_for_text("epth 30")
    player.send("/spawn lantern+0\r")
    player.wait_for_text("lantern")
    player.send("/warp 0\r")
    player.wait_for_text("Wickhollow")
    server.stop()

    # After a restart, the level must be loaded from the database first.
    player = start_telnet(server.start()).log_in("Ann")
    player.send("/warp 30\r")
    player.wait_for_text("epth 30")
    server.stop()

    player = start_telnet(start_server(world=None)).log_in("Ann")
    player.send("/warp 0\r")
    player.wait_for_text("no command")


def test_tutorial_produces_completable_quest(start_server, start_telnet, tmp_path):
    run_tutorial(tmp_path)
    player = start_telnet(start_server("--world", "mine", world=None)).sign_up("Ann")
    player.walk("dd")
    for key, expected in [("d", "Mind the floor"), ("1", "asked nicely"), ("1", "New quest")]:
        player.send(key)
        player.wait_for_text(expected)
    player.walk("n")
    press_until(player, "d", "m iron mole")
    press_until(player, "\t", "Journal: Tell Ida Lees")
    press_until(player, "/travel door\r", "& Ida Lees")
    player.send("/talk ida\r")
    player.wait_for_text("Quest done: Undermined")


def test_show_level_uses_colour_only_on_terminal(start_client, tmp_path):
    client = start_client(BUILD / "gloamd", "--show-level", 0, env={"NO_COLOR": ""})
    assert client.wait_for_exit() == 0
    assert "Wickhollow, depth 0" in client.text and b"\x1b[" in client.received
    assert "\x1b" not in run_shell("gloamd --show-level 0", tmp_path).stdout
    assert not list(tmp_path.iterdir())


def test_missing_translation_is_only_a_note(tmp_path):
    (tmp_path / "one.txt").write_text("level|1|One\n@.\n")
    result = run_shell("gloamd --check-world one.txt", tmp_path)
    assert result.returncode == 0
    assert "note: lang/de: [level.1] name is missing" in result.stdout


def test_invalid_preview_options_are_rejected(tmp_path):
    for options in ["--from 1,1", "--show-level 1 --from 3", "--show-level 1 --radius 3"]:
        result = run_shell(f"gloamd {options}", tmp_path)
        assert result.returncode == 2 and "--from" in result.stdout
