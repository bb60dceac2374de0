#include "world_tools/progress_solver.h"

#include "base/count_of.h"
#include "content/record_index.h"
#include "world_tools/progress_grid.h"
#include "world_tools/progress_levels.h"
#include "world_tools/progress_sites.h"

// The effects of any other type of record, such as a skill, are available from the start.
static bool must_be_found(const IndexedRecord *record) {
    static const char *const type_names[] = {"tile",  "item",  "monster", "ability", "phase",
                                             "topic", "stage", "trigger", "status",  "field"};
    for (int i = 0; i < COUNT_OF(type_names); i++)
        if (record_index_has_type(record, type_names[i]))
            return true;
    return false;
}

void progress_start(Progress *progress) {
    const World *world = progress->world;
    Origin any_level = {.cell = NO_CELL};
    progress_levels_init(progress);
    VEC_EACH (level, progress->levels)
        if (level->grid == progress->grids.items)
            progress_levels_enter(progress, level, level->grid->template->start_position);

    // An item counts only as often as the poorest class has it.
    VEC_EACH (class, world->definitions.classes) {
        VEC_EACH (stack, class->starting_items) {
            int count = stack->count;
            VEC_EACH (other_class, world->definitions.classes) {
                int other_count = 0;
                VEC_EACH (other, other_class->starting_items)
                    other_count += other->item == stack->item ? other->count : 0;
                count = min_int(count, other_count);
            }
            progress_gain_items(progress, stack->item, any_level, stack->item, count);
        }
    }
    VEC_EACH (quest, world->quests)
        progress_add_site(progress, SITE_QUEST, quest, any_level);
    RecordIndex records = record_index_get_all(world);
    VEC_EACH (record, records)
        if (record->values.count && !must_be_found(record))
            progress_add_site(progress, SITE_SCRIPTS, record->definition, any_level);
}

void progress_solve(Progress *progress) {
    int old_change_count;
    do {
        old_change_count = progress->facts.change_count;
        for (int i = 0; i < progress->sites.count; i++) // evaluating a site may append others
            progress_evaluate_site(progress, progress->sites.items[i]);
        VEC_EACH (grid, progress->grids)
            if (grid->vault && grid->is_entered)
                progress_grid_enter_vault(progress, grid);
    } while (progress->facts.change_count != old_change_count);
}

void progress_free(Progress *progress) {
    VEC_EACH (grid, progress->grids)
        progress_grid_free(grid);
    VEC_EACH (site, progress->sites)
        free(*site);
    VEC_FREE(progress->grids);
    VEC_FREE(progress->levels);
    VEC_FREE(progress->sites);
    fact_table_free(&progress->facts);
}
