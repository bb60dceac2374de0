#include "content/source_location.h"

#include "content/load_context.h"

SourceFileLocation source_location_find_message(const World *world, MessageId message_id) {
    return ((const LoadedWorld *)world)->message_keys.items[message_id].english_location;
}

static const LevelLocation *find_level_location(const World *world, const LevelTemplate *template) {
    const LevelLocation *level = ((const LoadedWorld *)world)->level_locations.items;
    while (level->tiles != template->tiles)
        level++;
    return level;
}

SourceFileLocation source_location_find_level(const World *world, const LevelTemplate *template) {
    return find_level_location(world, template)->header;
}

SourceFileLocation source_location_find_row(const World *world, const LevelTemplate *template,
                                            int y) {
    const LevelLocation *level = find_level_location(world, template);
    return (SourceFileLocation){level->header.file, level->row_lines[y]};
}

void source_location_append_diagnostic(Buffer *report, SourceFileLocation location,
                                       const char *message) {
    if (location.line)
        buffer_format(report, "%s:%d: %s\n", location.file, location.line, message);
    else
        buffer_format(report, "%s: %s\n", location.file, message);
}

void source_location_append_notes(Buffer *report, const char *lines) {
    for (const char *line = lines; *line; line = strchr(line, '\n') + 1)
        buffer_format(report, "note: %.*s\n", (int)strcspn(line, "\n"), line);
}
