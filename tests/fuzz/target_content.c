// Fuzzes level and definition files. Loading a complete world is slow, so most inputs go to a
// single parser. The others replace one file of the built-in world, or supply its levels; if that
// world loads, it is checked and a session plays it. A third kind is a small world of mechanics.
#include "base/count_of.h"
#include "content/definition_builder.h"
#include "content/level_parser.h"
#include "content/record_parser.h"
#include "content/script_syntax.h"
#include "content/translation_loader.h"
#include "content/world_fixture.h"
#include "scripted_session.h"
#include "target.h"
#include "world_tools/reachability_check.h"

static constexpr int MAX_FILES = 200;
// A selector below the number of built-in files is the index of the file to replace. Other values,
// except the two named worlds, select the level parser if odd and the record parser if even.
enum {
    SELECT_WORLD_FROM_LEVELS = MAX_FILES,
    SELECT_LEVEL_PARSER,
    SELECT_RECORD_PARSER,
    SELECT_MECHANICS
};
static constexpr int MIN_EXCERPT_BYTES = 600;
static constexpr int FILE_SEED_INTERVAL = 5;
static constexpr int CRLF_CHECK_INTERVAL = 4;

// The input of SELECT_MECHANICS is records, which can refer to these and attach effects to them.
static const char mechanics_records[] =
    "[damage.damage]\nname = d\n[status.status]\nname = s\n[flag.flag]\nscope = level\n"
    "[message.message]\ntext = T\n[field.field]\nname = f\nturns = 3\nburns = yes\n"
    "[item.item]\nname = i\nglyph = -\n[monster.monster]\nname = m\nglyph = m\nhealth = 9\n"
    "[phase.monster.phase]\nif = health_below 50%\n[trigger.trigger]\ndo = tile tile at marker\n"
    "[tile.tile]\ncode = +\nname = t\nkey = item\nopens_to = floor\nburns_to = floor\n"
    "[class.class]\nname = c\nhealth = 9\n"
    "[quest.quest]\ntitle = Q\noffer = O\n[stage.quest.s]\ntask = T\ngoal = fetch\nitem = item\n";
static const char mechanics_level[] =
    "111.m\n1@1+i\n111..\nlegend|1|marker|marker\nlegend|i|item|item";

static int count_builtin_files(void) {
    int count = 0;
    while (builtin_world_files[count].path)
        count++;
    assert_true(count < MAX_FILES);
    return count;
}

static void add_excerpt_seeds(SeedList *seeds, const EmbeddedFile *file) {
    for (const char *start = file->bytes; start;) {
        const char *end =
            strlen(start) > MIN_EXCERPT_BYTES ? strstr(start + MIN_EXCERPT_BYTES, "\n[") : nullptr;
        target_add_seed(seeds, SELECT_RECORD_PARSER, start,
                        end ? (size_t)(end - start) : strlen(start));
        start = end;
    }
}

// Each operand of mechanics_records has the name of its type as its id.
static void append_statement(Buffer *text, const ScriptSyntax *syntax) {
    const char *operand = syntax->operand_type ? syntax->operand_type : "";
    buffer_format(text, "%s %s %s", syntax->word,
                  strcmp(operand, "phase") == 0 ? "monster.phase" : operand,
                  syntax->amount_usage ? "2" : "");
}

// One seed for each effect, so that the corpus has every word of the syntax.
static void add_mechanics_seeds(SeedList *seeds) {
    static const char status_prefix[] =
        "[status.s]\nname = s\nflags = blind\nresists = 50% damage, -20% all\n"
        "[trigger.t]\non = arrive\nonce = hero\ndo = apply s for 3 turns, ";
    static const char *const prefixes[] = {
        "[trigger.t]\non = enter\nmarker = marker\ndo = ",
        "[ability.monster.a]\nreach = blast\nrange = 4\nradius = 1\nwindup = 1\neffects = ",
        status_prefix};
    for (int i = 0; i < EFFECT_TYPE_COUNT; i++) {
        Buffer text = {};
        buffer_append_text(&text, prefixes[i % COUNT_OF(prefixes)]);
        append_statement(&text, &effect_syntax[i]);
        buffer_append_text(&text, " 90% if not self ");
        append_statement(&text, &condition_syntax[i % CONDITION_TYPE_COUNT]);
        buffer_append_text(&text, " and depth 0,\n  damage 1-2 on all within 2 at nearest marker, "
                                  "tile floor from wall, teleport to below\n");
        target_add_seed(seeds, SELECT_MECHANICS, text.bytes, text.length);
        buffer_free(&text);
    }
}

static void set_up(SeedList *seeds) {
    static const char level_text[] =
        "level|1|Една|One\n#####\n#@.1#\n#####\nlegend|1|gold|5|5\n"
        "option|daylit\nend\nlevel|2|Две|Two\n.@1\nlegend|1|marker|x\nend";
    static const char graph_text[] =
        "legend|||tile|wall\nlegend|≈|tile|shallows\nlevel|1|A\n|@≈>|\nlegend|>|stairs|tomb|pit\n"
        "level|crypt.2|B\nid|tomb\n<.x\nlegend|x|monster|rat\nlegend|x|marker|m\n"
        "vault|v\n ## \n+.!#\n ## \nlegend|!|item|*\noption|fixed";
    static const char region_text[] =
        "[region.r]\nname = R\nbranch = b\ndepths = 2-4\ngenerator = 2 maze, halls\nwidth = 40\n"
        "tile.light = floor\nscatter = 3 wall at 2-3\ngroups = g\nrequired_vaults = v at 3\n"
        "[group.g]\nmembers = 1-2 rat";
    add_mechanics_seeds(seeds);
    target_add_seed(seeds, SELECT_WORLD_FROM_LEVELS, graph_text, sizeof graph_text - 1);
    target_add_seed(seeds, SELECT_RECORD_PARSER, region_text, sizeof region_text - 1);
    for (int i = 0; i < count_builtin_files(); i++) {
        const EmbeddedFile *file = &builtin_world_files[i];
        if (strncmp(file->path, "levels/", strlen("levels/")) == 0)
            target_add_seed(seeds, SELECT_LEVEL_PARSER, file->bytes, file->length);
        else if (!strchr(file->path, '/'))
            add_excerpt_seeds(seeds, file);
        if (!strchr(file->path, '/') || i % FILE_SEED_INTERVAL == 0)
            target_add_seed(seeds, i, file->bytes, file->length);
    }
    target_add_seed(seeds, SELECT_WORLD_FROM_LEVELS, level_text, sizeof level_text - 1);
    target_add_seed(seeds, SELECT_LEVEL_PARSER, level_text, sizeof level_text - 1);
}

static void run_single_parser(bool is_level_file, const char *bytes, size_t length,
                              Buffer *errors) {
    LoadContext loader = load_context_create("the world");
    EmbeddedFile files[] = {TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                            {is_level_file ? "levels/input" : "input.ini", bytes, length},
                            {}};
    SourceFileList sources = {};
    source_reader_add_embedded(&loader, &sources, files);
    translation_register_builtin_ids(&loader);
    VEC_EACH (source, sources) {
        if (source->type == SOURCE_RECORDS)
            record_parser_read_file(&loader, &source->file, definition_builder_get_value_type,
                                    &loader.records);
    }
    definition_builder_build_all(&loader);
    level_parser_read_files(&loader, &sources);
    diagnostics_print(&loader.faults, loader.name, "faults", errors);
    world_loader_list_problems(loader.world, errors);
    world_loader_list_notes(loader.world, errors);

    source_reader_free_all(&sources);
    load_context_free(&loader);
    world_loader_free_world(loader.world);
}

static World *load_world(uint8_t selector, Buffer *text, Buffer *errors) {
    if (selector == SELECT_WORLD_FROM_LEVELS)
        return world_loader_load_level_text("levels.txt", buffer_get_text(text), errors);
    if (selector == SELECT_MECHANICS)
        return world_loader_load_embedded(
            (EmbeddedFile[]){TEXT_FILE("minimal.ini", world_fixture_minimal_records),
                             TEXT_FILE("mechanics.ini", mechanics_records),
                             {"input.ini", buffer_get_text(text), text->length},
                             TEXT_FILE("levels/one", mechanics_level),
                             {}},
            errors);
    EmbeddedFile files[MAX_FILES] = {};
    memcpy(files, builtin_world_files, (size_t)count_builtin_files() * sizeof *files);
    EmbeddedFile *replaced = &files[selector];
    *replaced = (EmbeddedFile){replaced->path, buffer_get_text(text), text->length};
    return world_loader_load_embedded(files, errors);
}

// A file that loads must also load with a byte order mark and CRLF line endings.
static void assert_loads_with_bom_and_crlf(uint8_t selector, const char *bytes, size_t length) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Buffer text = {}, errors = {};
    if (length > 0 && bytes[0] != byte_order_mark[0])
        buffer_append_text(&text, byte_order_mark);
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n' && (i == 0 || bytes[i - 1] != '\r'))
            buffer_append_byte(&text, '\r');
        buffer_append_byte(&text, bytes[i]);
    }
    world_loader_free_world(load_world(selector, &text, &errors));
    assert_string_equal(buffer_get_text(&errors), "");
    buffer_free(&text);
    buffer_free(&errors);
}

static void load_and_play_world(uint8_t selector, const char *bytes, size_t length,
                                Buffer *errors) {
    Buffer text = {};
    buffer_append(&text, bytes, length);
    World *world = load_world(selector, &text, errors);
    buffer_free(&text);
    assert_true(world ? errors->length == 0 : errors->length > 0);
    if (world) {
        if (length % CRLF_CHECK_INTERVAL == 0)
            assert_loads_with_bom_and_crlf(selector, bytes, length);
        translation_audit_list_gaps(world, errors);
        (void)reachability_check_world(world, errors);
        SessionFixture *fixture = session_fixture_new_with_world(world);
        scripted_session_run(session_fixture_sign_up(fixture, full_screen_terminal, "Ann", "1"));
        session_fixture_free(fixture);
    }
}

static void run_input(uint8_t selector, const char *bytes, size_t length) {
    Buffer errors = {};
    if (selector >= count_builtin_files() && selector != SELECT_WORLD_FROM_LEVELS &&
        selector != SELECT_MECHANICS)
        run_single_parser(selector & 1, bytes, length, &errors);
    else
        load_and_play_world(selector, bytes, length, &errors);
    target_assert_valid_text(errors.bytes, errors.length, "\n");
    buffer_free(&errors);
}

const FuzzTarget target_content = {"content", set_up, run_input, nullptr};
