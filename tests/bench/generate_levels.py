"""generate_levels.py LEVEL_COUNT: prints a file of large levels for load tests.

Each level is a grid of rooms with pillars, doors, gold and monsters.
"""

import random
import sys

ROOM_WIDTH, ROOM_HEIGHT = 20, 12  # including the west and north walls
ROOM_COLUMN_COUNT, ROOM_ROW_COUNT = 15, 17


def generate_room(grid: list[list[str]], left: int, top: int, rng: random.Random) -> None:
    floor_cells = [
        (x, y)
        for y in range(top + 1, top + ROOM_HEIGHT)
        for x in range(left + 1, left + ROOM_WIDTH)
    ]
    for x, y in floor_cells:
        grid[y][x] = "."
    glyphs = "####1" + rng.choice(["", "", "r", "g"])
    for (x, y), glyph in zip(rng.sample(floor_cells, len(glyphs)), glyphs):
        grid[y][x] = glyph

    # An opening three cells wide in the west wall, and a door in the north wall.
    if left:
        opening_top = top + rng.randrange(1, ROOM_HEIGHT - 3)
        for y in range(opening_top, opening_top + 3):
            grid[y][left] = "."
    if top:
        grid[top][left + rng.randrange(1, ROOM_WIDTH)] = rng.choice("+'")


def generate_level(depth: int) -> str:
    rng = random.Random(depth)
    width, height = ROOM_COLUMN_COUNT * ROOM_WIDTH, ROOM_ROW_COUNT * ROOM_HEIGHT
    grid = [["#"] * (width + 1) for _ in range(height + 1)]
    for top in range(0, height, ROOM_HEIGHT):
        for left in range(0, width, ROOM_WIDTH):
            generate_room(grid, left, top, rng)
    grid[2][2], grid[height - 2][width - 2] = "<", ">"
    rows = ["".join(row) for row in grid]
    return "\n".join([f"level|{depth}|Proving Ground", *rows, "legend|1|gold|5|0", "end"])


if __name__ == "__main__":
    print("\n".join(generate_level(depth) for depth in range(1, int(sys.argv[1]) + 1)))
