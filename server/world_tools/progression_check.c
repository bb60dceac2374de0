#include "world_tools/progression_check.h"

#include "content/record_index.h"
#include "content/script_syntax.h"
#include "content/world_loader.h"
#include "definitions/level_graph.h"
#include "world_tools/grid_check.h"
#include "world_tools/lock_check.h"
#include "world_tools/progress_effects.h"
#include "world_tools/progress_grid.h"
#include "world_tools/progress_levels.h"
#include "world_tools/progress_solver.h"

// Records why the first unreached level was not reached, and then enters it from above, so that one
// missing staircase is one problem. Returns false if every level is reached.
static bool enter_unreached_level(Progress *progress) {
    VEC_EACH (level, progress->levels) {
        if (level->is_reached)
            continue;
        bool has_level_above =
            level > progress->levels.items &&
            level_key_get_branch(level[-1].keys.high) == level_key_get_branch(level->keys.low);
        if (has_level_above && level[-1].grid)
            level[-1].is_dead_end = !level_template_has_plain_stairs(
                level[-1].grid->template, progress->world->definitions.tiles, 1);
        else
            level->is_cut_off = true;
        // Otherwise the way back from this level would hide the problem.
        VEC_EACH (other, progress->levels)
            other->is_sealed = other->is_reached;
        progress_levels_enter(progress, level,
                              level->grid ? level->grid->template->stairs_up : NO_CELL);
        return true;
    }
    return false;
}

// The endless region has no record, and so an empty id.
static bool is_endless_level(const World *world, const ProgressLevel *level) {
    return !level->grid && !*level_graph_find_region(world, level->keys.low)->id;
}

static void report_level(const World *world, const ProgressLevel *level, ProblemReport *report) {
    const ProgressGrid *grid = level->grid;
    SourceFileLocation location =
        grid ? source_location_find_level(world, grid->template)
             : source_location_find_message(world,
                                            level_graph_find_region(world, level->keys.low)->name);
    if (level->is_cut_off) {
        Buffer id = {};
        level_graph_append_id(world, level->keys.low, &id);
        problem_report_add(report, location, "no stairs that a hero can reach lead to level %s",
                           buffer_get_text(&id));
        buffer_free(&id);
    }
    if (!grid)
        return;
    grid_check_stairs(world, grid->template, &grid->reached_cells, report);
    if (level->is_dead_end)
        problem_report_add(report, location,
                           "the level has no stairs down, so deeper levels are unreachable%s",
                           is_endless_level(world, &level[1])
                               ? "; they exist only because [world] has endless = yes"
                               : "");
    grid_check_spawns(world, grid->template, &grid->reached_cells, report);
}

static void check_trigger(const Progress *progress, const IndexedRecord *record,
                          ProblemReport *report) {
    static const char *const reasons[] = {
        [TRIGGER_ON_RUN] = "no effect that runs it is within a hero's reach",
        [TRIGGER_ON_ENTER] = "no hero can step on its marker",
        [TRIGGER_ON_BUMP] = "no hero can walk into its marker on a tile that is not walkable",
        [TRIGGER_ON_ARRIVE] = "no hero can reach a level that has its marker",
        [TRIGGER_ON_KILL] = "no hero can meet its monster"};
    const Trigger *trigger = record->definition;
    int outcome = progress_get_fact(progress, FACT_TRIGGER, trigger);
    if (outcome == OUTCOME_FAILED)
        problem_report_add(report, record->location,
                           "[%s]: its conditions can never hold where it fires", record->heading);
    else if (outcome == OUTCOME_NONE)
        problem_report_add(report, record->location, "[%s]: nothing fires it: %s", record->heading,
                           reasons[trigger->event]);
}

static void check_marker_effects(const Progress *progress, const IndexedRecord *record,
                                 ProblemReport *report) {
    VEC_EACH (value, record->values) {
        VEC_EACH (effect, value->effects) {
            bool exists =
                !effect->marker || world_loader_find_marker(progress->world, effect->marker);
            if (!exists ||
                progress_get_fact(progress, FACT_MARKER_EFFECT, effect) == OUTCOME_FAILED)
                problem_report_add(report, value->location,
                                   "[%s]: \"%s\" in %s has no effect: no level %s has the marker "
                                   "\"%s\"",
                                   record->heading, effect_syntax[effect->type].word, value->key,
                                   exists ? "on which it acts" : "or vault", effect->marker);
        }
    }
}

// reachability_check.c reports the other causes: a person, monster, item or level that is missing.
static void check_quest_conditions(const Progress *progress, const IndexedRecord *record,
                                   ProblemReport *report) {
    VEC_EACH (value, record->values)
        if (!progress_test_conditions(progress, (Origin){.cell = NO_CELL}, value->conditions))
            problem_report_add(report, value->location, "[%s]: the conditions in %s can never hold",
                               record->heading, value->key);
}

static void check_records(const Progress *progress, ProblemReport *report) {
    RecordIndex records = record_index_get_all(progress->world);
    VEC_EACH (record, records) {
        if (record_index_has_type(record, "trigger"))
            check_trigger(progress, record, report);
        else if (record_index_has_type(record, "quest") || record_index_has_type(record, "stage"))
            check_quest_conditions(progress, record, report);
        check_marker_effects(progress, record, report);
    }
}

void progression_check_world(const World *world, ProblemReport *report) {
    Progress progress = {.world = world};
    progress_start(&progress);
    do
        progress_solve(&progress);
    while (lock_check_open_keyless(&progress, report) || enter_unreached_level(&progress));
    lock_check_key_counts(&progress, report);
    VEC_EACH (level, progress.levels)
        report_level(world, level, report);
    if (!world_loader_uses_builtin_records(world))
        check_records(&progress, report);

    // A vault that no region places yet is checked too.
    VEC_EACH (grid, progress.grids)
        if (grid->vault)
            progress_grid_enter_vault(&progress, grid);
    do
        progress_solve(&progress);
    while (lock_check_open_keyless(&progress, report));
    VEC_EACH (grid, progress.grids) {
        if (grid->vault) {
            grid_check_stairs(world, grid->template, &grid->reached_cells, report);
            grid_check_spawns(world, grid->template, &grid->reached_cells, report);
        }
    }
    progress_free(&progress);
}
