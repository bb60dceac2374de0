// Loads and validates a world from the text files that docs/worlds.md describes.
#pragma once

#include "base/buffer.h"
#include "base/embedded_file.h"
#include "content/translation_audit.h"
#include "definitions/world.h"

// The files of server/world/, embedded in the binary.
extern const EmbeddedFile builtin_world_files[];

// The caller frees a loaded world with world_loader_free_world(). On failure these return null, and
// append a "file:line: message" line to `errors` for each fault.

// `path` is a world directory, a level file, or null for the built-in world.
[[nodiscard]] World *world_loader_load_path(const char *path, Buffer *errors);
// As for a level file whose contents are `text`.
[[nodiscard]] World *world_loader_load_level_text(const char *file_name, const char *text,
                                                  Buffer *errors);
// As for a directory that contains `files`, such as "monsters.ini" and "levels/cellar.txt".
[[nodiscard]] World *world_loader_load_embedded(const EmbeddedFile *files, Buffer *errors);

// Appends a line to `report` for each key or line that loaded but has no effect. Returns their
// count.
int world_loader_list_problems(const World *world, Buffer *report);
// Appends a line to `report` for each file that was not read and each ambiguous line. Each starts
// with "note: ". A failed load lists them after its faults.
void world_loader_list_notes(const World *world, Buffer *report);

// The marker's name as a level or a vault spells it, or null if none has it. An exact match comes
// before one that differs in case.
const char *world_loader_find_marker(const World *world, const char *marker);
// Whether `world` was loaded from a level file, which need not use every built-in NPC and quest.
bool world_loader_uses_builtin_records(const World *world);

void world_loader_free_world(World *world);
