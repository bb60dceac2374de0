"""Terminals with light backgrounds or wide ambiguous characters, and their shifted keys."""

import unicodedata

import pyte
import pytest
from wcwidth import wcwidth

from harness import PASSWORD

MINIMUM_CONTRAST = 3.5
WHITE, BLACK = "ffffff", "000000"
SIXTEEN_COLOURS = {"TERM": "screen"}


class ScreenWithoutBackColourErase(pyte.Screen):
    """Erases to the default background, as GNU screen does, and keeps bright colours distinct.

    pyte already inserts and deletes that way.
    """

    def erase_with_default_attributes(self, erase, *arguments, **options):
        attributes, self.cursor.attrs = self.cursor.attrs, self.default_char
        erase(*arguments, **options)
        self.cursor.attrs = attributes

    def erase_in_line(self, *arguments, **options):
        self.erase_with_default_attributes(super().erase_in_line, *arguments, **options)

    def erase_in_display(self, *arguments, **options):
        self.erase_with_default_attributes(super().erase_in_display, *arguments, **options)

    def select_graphic_rendition(self, *parameters):
        """Replaces each of the 16 colours by its index among 256, which has xterm's RGB value."""
        indexed = []
        for parameter in parameters if 5 not in parameters else ():
            if 30 <= parameter <= 37 or 90 <= parameter <= 97:
                indexed += [38, 5, parameter % 10 + 8 * (parameter >= 90)]
            else:
                indexed += [48, 5, parameter - 40] if 40 <= parameter <= 47 else [parameter]
        super().select_graphic_rendition(*(indexed or parameters))


def replace_screen(player, screen_type):
    """Call before the first read."""
    player.screen = screen_type(player.screen.columns, player.screen.lines)
    player.stream = pyte.ByteStream(player.screen)
    return player


def get_luminance(colour):
    """The relative luminance of WCAG 2, for six hexadecimal digits."""
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def get_contrast(cell, default_foreground, default_background):
    darker, lighter = sorted([get_luminance(cell.fg.replace("default", default_foreground)),
                              get_luminance(cell.bg.replace("default", default_background))])
    return (lighter + 0.05) / (darker + 0.05)


def get_cells(player):
    return [player.get_cell(x, y)
            for y in range(player.screen.lines) for x in range(player.screen.columns)]


def assert_readable_on_white_and_black(player):
    for cell in {cell for cell in get_cells(player) if cell.data.strip()}:
        contrast = min(get_contrast(cell, BLACK, WHITE), get_contrast(cell, WHITE, BLACK))
        assert contrast >= MINIMUM_CONTRAST, f"{cell} has contrast {contrast:.2f}"


def wait_for_dark_screen(player):
    def is_dark():
        backgrounds = {cell.bg.replace("default", WHITE) for cell in get_cells(player)}
        return len(backgrounds) == 1 and get_luminance(backgrounds.pop()) < 0.01

    assert_readable_on_white_and_black(player)
    player.wait_until(is_dark, "one dark background in every cell")


@pytest.mark.parametrize("env", [{}, SIXTEEN_COLOURS], ids=["256", "16"])
def test_full_screen_paints_every_cell_dark_and_restores_the_colours(start_server, start_telnet,
                                                                     env):
    player = replace_screen(start_telnet(start_server(), env=env),
                            ScreenWithoutBackColourErase).sign_up("Ann")
    wait_for_dark_screen(player)
    for word in "one", "two", "три", "four", "世界", "six", "seven":  # the messages scroll
        player.send(f"t{word}\r")
        player.wait_for_text(f": {word}")
        wait_for_dark_screen(player)
    for key in "i?":
        player.send(key)
        player.wait_for_text("╯")
        wait_for_dark_screen(player)
        player.send("q")
        player.wait_until(lambda: player.is_in_game)
        wait_for_dark_screen(player)
    player.resize(100, 30)
    player.wait_until(lambda: "seven" in player.lines[29] and player.is_in_game)
    wait_for_dark_screen(player)
    player.send("Q")
    player.wait_for_exit()
    assert player.screen.cursor.attrs == player.screen.default_char
    assert {cell.bg for cell in get_cells(player)} == {"default"}


def test_full_screen_without_colour_keeps_the_terminals_own_colours(start_server, start_telnet):
    player = start_telnet(start_server()).sign_up("Ann")
    player.send("/colour off\r")

    def has_only_default_colours():
        return {(cell.fg, cell.bg) for cell in get_cells(player)} == {("default", "default")}

    player.wait_until(lambda: player.is_in_game and has_only_default_colours(),
                      "only default colours")


@pytest.mark.parametrize("env", [{}, SIXTEEN_COLOURS], ids=["256", "16"])
def test_login_and_line_mode_are_readable_on_white_and_black(start_server, start_telnet, env):
    player = start_telnet(start_server(world=None), rows=100, env=env)
    replace_screen(player, ScreenWithoutBackColourErase).answer_prompt("Name:", "/plain")
    player.send("Ann\r")
    for prompt in "New password:", "Repeat password:":
        player.answer_prompt(prompt, PASSWORD)
    player.answer_prompt("Class [1]:", "")
    player.answer_prompt(">", "say hello")
    player.wait_for_text(": hello")
    assert len({cell.fg for cell in get_cells(player)}) >= 4
    assert_readable_on_white_and_black(player)


@pytest.fixture
def wide_ambiguous(monkeypatch):
    """Makes pyte give two columns to East Asian Ambiguous characters."""
    def get_width(character):
        is_ambiguous = unicodedata.east_asian_width(character) == "A"
        return 2 if is_ambiguous and wcwidth(character) == 1 else wcwidth(character)

    monkeypatch.setattr(pyte.screens, "wcwidth", get_width)


class ScreenWithWideCharacterErase(pyte.Screen):
    """Erases a wide character when either half is overwritten, as real terminals do."""

    def draw(self, text):
        for character in text:
            row, x = self.buffer[self.cursor.y], self.cursor.x
            end = x + pyte.screens.wcwidth(character)
            assert end <= self.columns or pyte.modes.DECAWM in self.mode, \
                f"{character!r} crosses the right margin in row {self.cursor.y}"
            for column, is_orphaned in (x - 1, row[x].data == ""), (end, row[end].data == ""):
                if is_orphaned and end > x:
                    row[column] = row[column]._replace(data=" ")
            super().draw(character)

    @property
    def display(self):
        return ["".join(self.buffer[y][x].data for x in range(self.columns))
                for y in range(self.lines)]


def find_columns(player, characters, y):
    return [
        x for x in range(player.screen.columns) if player.get_cell(x, y).data in set(characters)
    ]


@pytest.mark.parametrize("language", ["en", "es", "bg"])
def test_layout_stays_aligned_with_wide_ambiguous_characters(start_server, start_telnet,
                                                             wide_ambiguous, language):
    player = replace_screen(start_telnet(start_server()),
                            ScreenWithWideCharacterErase).sign_up("Zoé")
    player.send(f"/lang {language}\rt¿Qué tal, Ωμέγα? Привет…\r")
    player.wait_until(lambda: player.lines[23].rstrip().endswith("¿Qué tal, Ωμέγα? Привет…")
                      and player.is_in_game, "the whole message")
    assert [find_columns(player, "│┴", y) for y in range(18)] == [[54]] * 18
    assert player.lines[2].split("│")[1].split()[0] == "Zoé"
    assert player.lines[3].endswith("▬   34/34")
    before_menu = player.lines

    for key in "i?":
        player.send(key)
        player.wait_for_text("╯")
        (top, corners), (bottom, bottom_corners) = [
            (y, columns) for y in range(24) if (columns := find_columns(player, "╭╮╰╯", y))]
        assert len(corners) == 2 and bottom_corners == corners
        for y in range(top + 1, bottom):
            assert find_columns(player, "│↑↓", y)[0] == corners[0]
            assert corners[1] in find_columns(player, "│↑↓", y)
        player.send("q")
        player.wait_until(lambda: player.is_in_game and player.lines[:18] == before_menu[:18],
                          "the map and panel as they were")


@pytest.mark.parametrize("right, left", [("\x1b[1;2C", "\x1b[1;2D"), ("\x1b[c", "\x1b[d")],
                         ids=["xterm", "rxvt"])
def test_shift_arrow_runs_to_wall(start_server, start_telnet, right, left):
    player = start_telnet(start_server()).sign_up("Ann")
    player.send(right)
    player.wait_for_text(".@#")
    player.send(left)
    player.wait_for_text("#@.")
