// Generates rooms connected by corridors.
#include "game/mapgen/generator_internal.h"

// The level is divided into a grid of zones, each with a room or a corridor junction.
static constexpr int ZONE_WIDTH = 17;
static constexpr int ZONE_HEIGHT = 12;
// Leaves space for a wall and a corridor between adjacent rooms.
static constexpr int ZONE_MARGIN = 2;
static constexpr int JUNCTION_PERCENT = 12;

typedef enum { ROOM_PLAIN, ROOM_PILLARED, ROOM_ROUND, ROOM_CROSS, ROOM_STYLE_COUNT } RoomStyle;

typedef struct {
    Point centre, half_size; // half_size is measured from the centre to the last floor cell
} Room;

static bool room_has_floor(const Room *room, RoomStyle style, Point offset) {
    int x = abs(offset.x);
    int y = abs(offset.y);
    int width = 2 * room->half_size.x + 1;
    int height = 2 * room->half_size.y + 1;
    if (style == ROOM_PILLARED)
        return x % 3 != 2 || y != room->half_size.y - 1 || x == room->half_size.x;
    if (style == ROOM_ROUND)
        return 4 * (x * x * height * height + y * y * width * width) <=
               width * width * height * height;
    if (style == ROOM_CROSS)
        return x < room->half_size.x - 1 || y < room->half_size.y;
    return true;
}

static Room carve_room(GeneratorState *generator, Point corner) {
    Room room = {};
    if (!rng_roll_percent(&generator->rng, JUNCTION_PERCENT))
        room.half_size = generator_roll_cell_between(
            generator, (Point){3, 2},
            (Point){ZONE_WIDTH / 2 - ZONE_MARGIN, ZONE_HEIGHT / 2 - ZONE_MARGIN});
    Point inset = {ZONE_MARGIN + room.half_size.x, ZONE_MARGIN + room.half_size.y};
    room.centre = generator_roll_cell_between(
        generator, (Point){corner.x + inset.x, corner.y + inset.y},
        (Point){corner.x + ZONE_WIDTH - inset.x, corner.y + ZONE_HEIGHT - inset.y});

    RoomStyle style = (RoomStyle)rng_roll_below(&generator->rng, ROOM_STYLE_COUNT);
    for (int y = -room.half_size.y; y <= room.half_size.y; y++) {
        for (int x = -room.half_size.x; x <= room.half_size.x; x++) {
            if (!room.half_size.x || room_has_floor(&room, style, (Point){x, y}))
                *generator_get_tile(generator, (Point){room.centre.x + x, room.centre.y + y}) =
                    generator->floor_code;
        }
    }
    return room;
}

// Carves from `room` to the edge of its zone, and returns the last cell.
static Point carve_exit(GeneratorState *generator, const Room *room, Point step) {
    Point end = room->centre;
    while (step.x ? end.x % ZONE_WIDTH : end.y % ZONE_HEIGHT)
        end = (Point){end.x + step.x, end.y + step.y};
    generator_fill_rectangle(generator, room->centre, end, generator->floor_code);
    Point doorway = {room->centre.x + step.x * (room->half_size.x + 1),
                     room->centre.y + step.y * (room->half_size.y + 1)};
    if (room->half_size.x && generator->door_code &&
        rng_roll_percent(&generator->rng, generator->region->parameters.rooms.door_percent))
        *generator_get_tile(generator, doorway) = generator->door_code;
    return end;
}

static void link_rooms(GeneratorState *generator, const void *zones, int index, int other_index,
                       Point step) {
    const Room *rooms = zones;
    Point from = carve_exit(generator, &rooms[index], step);
    Point to = carve_exit(generator, &rooms[other_index], (Point){-step.x, -step.y});
    generator_fill_rectangle(generator, from, to, generator->floor_code);
}

void generator_carve_rooms(GeneratorState *generator) {
    Point size = {generator->width / ZONE_WIDTH, generator->height / ZONE_HEIGHT};
    Room *rooms = NEW_ARRAY(Room, size.x * size.y);
    for (int i = 0; i < size.x * size.y; i++)
        rooms[i] =
            carve_room(generator, (Point){i % size.x * ZONE_WIDTH, i / size.x * ZONE_HEIGHT});
    generator_link_zones(generator, size, generator->region->parameters.rooms.loop_percent,
                         link_rooms, rooms);
    free(rooms);
}
