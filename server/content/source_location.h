// Finds the file and line that define a text or a level, and formats diagnostics about them.
#pragma once

#include "base/buffer.h"
#include "definitions/world.h"

typedef struct {
    const char *file;
    int line; // 0 for the file as a whole
} SourceFileLocation;

// `world` must be from world_loader.h. Each returned location lives as long as `world`.
SourceFileLocation source_location_find_message(const World *world, MessageId message_id);
// `template` must be one of `world->levels`, or the grid of one of `world->vaults`.
SourceFileLocation source_location_find_level(const World *world, const LevelTemplate *template);
SourceFileLocation source_location_find_row(const World *world, const LevelTemplate *template,
                                            int y);

// Appends the line "file:line: message" to `report`.
void source_location_append_diagnostic(Buffer *report, SourceFileLocation location,
                                       const char *message);
// Appends each of the newline-terminated `lines` to `report`, after "note: ".
void source_location_append_notes(Buffer *report, const char *lines);
