"""Every link, command, option and script that the docs name exists."""

import re
import subprocess
from functools import cache

import pytest

from documents import CODE_SPAN, find_dead_links, list_code, read_prose
from harness import BUILD, ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
MAN_PAGES = sorted(ROOT.glob("packaging/man/*.in"))
PROGRAMS = ["gloamd", "gloamctl", "gloam", "gloam-bots"]
# These look like player commands or like options of the programs, but are not.
ABSOLUTE_PATHS = {"home", "root", "tmp", "metrics", "play"}
CMAKE_OPTIONS = {"--prefix"}


@cache
def read_help(program):
    return subprocess.check_output([BUILD / program, "--help"], text=True)


def find_options(text):
    return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", text))


@cache
def list_player_commands():
    """Every form of every command and direction, in any language."""
    text = "".join(path.read_text() for path in ROOT.glob("server/world/lang/*/*.ini"))
    values = re.findall(r"^(?:word_\w+|(?:north|south)(?:_\w+)?|east|west) *= *(.+)", text, re.M)
    return {form.strip() for value in values for form in value.split("|")}


def list_table_commands(path):
    """The code in the first column of each table whose heading there is "Command"."""
    tables = re.findall(r"^\| Command \|.*\n((?:\|.*\n)+)", read_prose(path), re.M)
    cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    return [span for cell in cells for span in CODE_SPAN.findall(cell)]


def list_examples(path):
    if path.suffix == ".in":
        blocks = re.findall(r"^\.EX\n(.*?)^\.EE", path.read_text(), re.M | re.S)
        return "".join(blocks).replace("\\-", "-").splitlines()
    # These tables omit the slash, or the program's name.
    prefix = {"playing.md": "/", "hosting.md": "gloamctl "}.get(path.name)
    commands = list_table_commands(path) if prefix else []
    return list_code(path) + [prefix + command.removeprefix("/") for command in commands]


def find_unknown_program_arguments(code):
    if code.startswith("--"):
        return find_options(code) - find_options("".join(map(read_help, PROGRAMS))) - CMAKE_OPTIONS
    unknown = set()
    programs = "|".join([*PROGRAMS, "scripts/run"])
    invocations = re.findall(rf"(?:^|[&|;] |sudo |build/)({programs}) ([^#&|;]*)", code)
    for program, arguments in invocations:
        usage = read_help("gloamd" if program == "scripts/run" else program)
        unknown |= find_options(arguments) - find_options(usage)
        if program == "gloamctl":
            operands = re.sub(r"--socket \S+|--\S+", "", arguments).split()
            unknown |= set(operands[:1]) - set(re.findall(r"^  ([a-z]+) ", usage, re.M))
    return unknown


def find_unknown_names(code):
    unknown = find_unknown_program_arguments(code)
    if command := re.match(r"/(\w+)( |$)", code):
        unknown |= {command[1]} - list_player_commands() - ABSOLUTE_PATHS
    unknown |= {script for script in re.findall(r"\bscripts/[\w.-]+", code)
                if not (ROOT / script).exists()}
    if steps := re.match(r"scripts/test ([\w ]+)", code):
        known_steps = re.findall(r"^step_(\w+)\(", (ROOT / "scripts/test").read_text(), re.M)
        unknown |= set(steps[1].split()) - set(known_steps)
    return unknown


def test_every_link_resolves():
    assert [(page.name, link) for page in PAGES for link in find_dead_links(page, ROOT)] == []


def test_every_command_option_and_script_exists():
    assert [(page.name, code) for page in PAGES + MAN_PAGES for code in list_examples(page)
            if find_unknown_names(code)] == []


@pytest.mark.parametrize("code, expected", [
    ("/private", "private"), ("sudo gloamctl --json unbann Ann", "unbann"),
    ("gloamd --config x --chek  # comment", "--chek"), ("gloam --force HOST", "--force"),
    ("--lissen HOST:PORT", "--lissen"), ("scripts/tset", "scripts/tset"),
    ("scripts/test unit e3e", "e3e")])
def test_checker_reports_an_unknown_name(code, expected):
    assert find_unknown_names(code) == {expected}


def test_checker_reports_dead_links(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A key's way\n[a](#a-keys-way) [b](page.md#other) [c](gone.md) [d](..)\n")
    assert find_dead_links(page, tmp_path) == ["page.md#other", "gone.md", ".."]
