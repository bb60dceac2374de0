"""Reference levels, key sequences and visible-cell counts, checked on a terminal screen."""

import pytest

TWO_ROOMS_LEVEL = """\
################
#......#.......#
#......+.......#
#...~~@#....>..#
#...~~.#.......#
#......#.......#
################
"""

CELLAR_LEVEL = """\
level|1|Старата изба|The Old Cellar|Der alte Keller|La vieja bodega
############
#<..#...r..#
#...+..1.,>#
#.~.?..2...#
############
legend|1|item|potion_heal|1
legend|2|gold|25|0
end
"""


def is_grey(cell):
    """`cell.fg` must be six hexadecimal digits."""
    return cell.fg[0:2] == cell.fg[2:4] == cell.fg[4:6]


def count_cells(player):
    """Returns the numbers of visible and of explored map cells."""
    explored_cells = [
        player.get_cell(x, y) for y, row in enumerate(player.map_rows)
        for x, glyph in enumerate(row) if glyph != " "
    ]
    visible_count = sum(cell.data in "@>" or not is_grey(cell) for cell in explored_cells)
    return visible_count, len(explored_cells)


def move_by_offset(player, keys, dx, dy):
    """Sends `keys` in one write, and waits for the hero to move by (`dx`, `dy`)."""
    x, y = player.cursor
    player.send(keys)
    player.wait_until(lambda: player.is_in_game and player.cursor == (x + dx, y + dy))


@pytest.mark.parametrize("fov, initial_count, final_counts", [("symmetric", 54, (65, 111)),
                                                              ("classic", 50, (63, 109))])
def test_two_rooms_level_has_reference_cell_counts(start_server, start_telnet, fov, initial_count,
                                                   final_counts):
    player = start_telnet(start_server("--fov", fov, world=TWO_ROOMS_LEVEL)).sign_up("Ann")
    player.wait_until(lambda: count_cells(player) == (initial_count, initial_count))
    move_by_offset(player, "dawdddddd", 5, -1)
    player.wait_until(lambda: count_cells(player) == final_counts)


def test_secret_door_is_hidden_until_opened(start_server, start_telnet):
    server = start_server(world=TWO_ROOMS_LEVEL.replace("~~.#", "~~.?"))
    player = start_telnet(server).sign_up("Ann")
    assert "?" not in "".join(player.map_rows)
    move_by_offset(player, "sdddd", 2, 1)
    player.wait_for_text("#...~~.'@")


def test_language_and_keyboard_persist_across_restart(start_server, start_telnet):
    server = start_server(world=CELLAR_LEVEL)
    player = start_telnet(server).sign_up("Ann")
    player.send("/keyboard bds\r/lang de\r")
    player.wait_for_text("Der alte Keller")
    server.stop()
    player = start_telnet(server.start()).log_in("Ann")
    player.wait_for_text("Der alte Keller")
    move_by_offset(player, "а", 1, 0)  # only the BDS layout has this letter on the D key
