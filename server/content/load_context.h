// The state that the files of `content` share while one world loads: diagnostics, allocations,
// parsed records and translations. There is no global state, so any thread may load a world.
#pragma once

#include "base/buffer.h"
#include "content/source_location.h"
#include "text_file/line_reader.h"

// Exceeding one of these limits is a fault.
static constexpr int MAX_TEXT_BYTES = 2000;
static constexpr int MAX_RECORDS = 5000;
static constexpr int MAX_NUMBER = 1'000'000;

// The heading and key of a message in language files.
typedef struct {
    const char *heading, *key;
    MessageId id;
    SourceFileLocation english_location; // of its English text
} MessageKey;

// The source lines of the header and of each row of a level or a vault.
typedef struct {
    const TileCode *tiles; // identifies the template
    SourceFileLocation header;
    const int *row_lines;
} LevelLocation;

// Linked stairs whose destination is resolved once every level is known.
typedef struct {
    const char *destination_id;
    LinkedStairs *stairs;
    SourceFileLocation location;
} StairsReference;

// A level that an effect names, which is checked once every level is known.
typedef struct {
    const char *id;
    SourceFileLocation location;
} LevelReference;

// One message in one language.
typedef struct {
    char language[LANGUAGE_CODE_SIZE];
    MessageId message_id;
    const char *text;
    SourceFileLocation location;
    bool is_fallback; // built-in text that the world may override
} Translation;

// A World and everything that it points to. Callers hold a pointer to the first member.
typedef struct {
    World world;
    VEC(void *) retained_blocks;
    VEC(MessageKey) message_keys; // by MessageId
    VEC(LevelLocation) level_locations;
    struct IndexedRecord *first_indexed_record, *last_indexed_record; // see record_index.h
    const char *name;                                                 // its path, or a description
    Diagnostics problems, notes;
    Buffer orphaned_translations; // a line for each translation of an undefined text
    MessageId untitled_name, language_name;
    bool uses_builtin_records; // loaded from a single level file
} LoadedWorld;

typedef struct {
    char *key, *value;
    SourceFileLocation location;
} RecordEntry;

// A [type.id] or [type.parent.id] section of an .ini file.
typedef struct {
    const char *heading;
    SourceFileLocation location;
    VEC(RecordEntry) entries;
    const struct RecordType *type; // null if the heading is invalid
    const char *id;
    void *definition; // the struct that it is parsed into
    bool has_fault;
} ParsedRecord;

typedef VEC(ParsedRecord) ParsedRecordList;

typedef struct {
    LoadedWorld *loaded;
    World *world;
    const char *name; // of the world, for faults that belong to no one file
    Diagnostics faults;
    ParsedRecordList records; // of the definition files, not of the language files
    VEC(Translation) translations;
    const MessageKey *sorted_keys; // while language files are read
    VEC(StairsReference) stairs_references;
    VEC(LevelReference) level_references;
    VEC(void *) temporary_blocks;
    const char *last_retained_path; // cached by load_context_retain_location()
} LoadContext;

// `name` must outlive the context. The caller frees `world` with world_loader_free_world().
[[nodiscard]] LoadContext load_context_create(const char *name);
// Frees everything but the world.
void load_context_free(LoadContext *context);

// A fault prevents the world from loading.
[[gnu::format(printf, 3, 4)]] void
load_context_add_fault(LoadContext *context, SourceFileLocation location, const char *format, ...);
// A problem fails --check-world, but the world loads: a key or line has no effect.
[[gnu::format(printf, 3, 4)]] void load_context_add_problem(LoadContext *context,
                                                            SourceFileLocation location,
                                                            const char *format, ...);
// A note fails nothing: it names an unread file, or says how an ambiguous line was read.
[[gnu::format(printf, 3, 4)]] void
load_context_add_note(LoadContext *context, SourceFileLocation location, const char *format, ...);

// Each takes ownership of `block`, which is from malloc(), and returns it. A retained block is
// freed with the world, and a temporary one by load_context_free().
void *load_context_retain_block(LoadContext *context, void *block);
void *load_context_add_temporary(LoadContext *context, void *block);
// Returns a copy of `location` that lives as long as the world.
SourceFileLocation load_context_retain_location(LoadContext *context, SourceFileLocation location);
// The result is freed by load_context_free().
[[gnu::format(printf, 2, 3)]] char *load_context_format_text(LoadContext *context,
                                                             const char *format, ...);

// Returns a lower-case copy of `text`, which is freed by load_context_free().
char *load_context_copy_lowercase(LoadContext *context, const char *text);
