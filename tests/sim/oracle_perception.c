// Checks a hero's view against the reference implementation of perception.
#include "game/rules/quest_progression.h"
#include "game/state/quest_query.h"
#include "oracle.h"
#include "reference_perception.h"

// Returns how many entries the view must have for the creature at `cell`: 0 or 1.
static int check_visible_creature(Sim *sim, const Hero *hero, Point cell, Visibility visibility) {
    const VisibleCreature *visible_creature = view_find_creature_at(&sim->view, cell);
    if ((visible_creature ? visible_creature->visibility : VISIBILITY_NONE) != visibility ||
        (visible_creature &&
         (visible_creature->type == VISIBLE_SHAPE) != (visibility == VISIBILITY_DIM)))
        sim_report_violation(sim, INVARIANT_VIEW_MATCHES_PERCEPTION,
                             "%s: expected visibility %d of the creature at %d:%d,%d", hero->name,
                             visibility, hero->record.depth, cell.x, cell.y);
    return visibility != VISIBILITY_NONE;
}

static int check_creature(Sim *sim, const ReferencePerception *reference, const Hero *hero,
                          const Creature *creature) {
    Visibility visibility = reference_get_creature_visibility(reference, hero, creature);
    if (!visibility && reference_get_cell_visibility(reference, creature->position))
        sim->result.counts[model_has_status_flag(creature, STATUS_INVISIBLE)
                               ? COUNT_INVISIBLE_CREATURES_CHECKED
                               : COUNT_SHADES_CHECKED]++;
    return check_visible_creature(sim, hero, creature->position, visibility);
}

static void check_visible_creatures(Sim *sim, const ReferencePerception *reference,
                                    const Hero *hero) {
    const Level *level = reference->level;
    int count = 0;
    VEC_EACH (other, level->heroes)
        if (*other != hero)
            count += check_creature(sim, reference, hero, &(*other)->creature);
    for (int i = 0; i < level->sector_count; i++)
        VEC_EACH (monster, level->sectors[i].monsters)
            count += check_creature(sim, reference, hero, &(*monster)->creature);
    VEC_EACH (spawn, level->level_template->spawns)
        if (spawn->type == SPAWN_NPC)
            count +=
                check_visible_creature(sim, hero, spawn->position,
                                       reference_get_cell_visibility(reference, spawn->position));
    if (count != sim->view.creatures.count)
        sim_report_violation(sim, INVARIANT_VIEW_MATCHES_PERCEPTION,
                             "%s: the view has %d creatures, expected %d", hero->name,
                             sim->view.creatures.count, count);
}

static ExploredCell get_expected_cell(const Sim *sim, const Hero *hero, Point cell) {
    const Level *level = hero->creature.level;
    const TileDefinition *tile = level_get_tile(level, cell);
    ExploredCell expected = {tile->disguise_code ? tile->disguise_code : tile->code, 0};
    VEC_EACH (loot, level_get_sector(level, cell)->ground_items)
        if (point_equal(loot->position, cell) &&
            (loot->is_hero_drop || !loot->stack.item->is_quest_item ||
             !quest_is_item_obsolete(sim->server.game, hero, loot->stack.item)))
            expected.item = (uint16_t)(loot->stack.item->index + 1);
    return expected;
}

static const FieldDefinition *find_shown_field(const View *view, Point cell) {
    VEC_EACH (field, view->fields)
        if (point_equal(field->position, cell))
            return field->definition;
    return nullptr;
}

static void check_field(Sim *sim, const Hero *hero, Point cell, bool is_visible) {
    const FieldCell *field = level_get_field(hero->creature.level, cell);
    const FieldDefinition *expected =
        field && is_visible && field->definition->appearance.glyph ? field->definition : nullptr;
    if (find_shown_field(&sim->view, cell) != expected)
        sim_report_violation(sim, INVARIANT_VIEW_MATCHES_PERCEPTION,
                             "%s: expected field %s at %d:%d,%d", hero->name,
                             expected ? expected->id : "none", hero->record.depth, cell.x, cell.y);
    if (!field)
        return;
    sim->result.counts[COUNT_UNSEEN_FIELDS_CHECKED] += !is_visible;
    sim->result.counts[COUNT_SMOKE_CELLS_CHECKED] += is_visible && field->definition->is_opaque;
    sim->result.counts[COUNT_GLOWING_CELLS_CHECKED] += is_visible && field->definition->is_glowing;
}

static bool contains_all_cells(const PointList *cells, const PointList *subset) {
    VEC_EACH (member, *subset) {
        bool is_found = false;
        VEC_EACH (cell, *cells)
            is_found |= point_equal(*cell, *member);
        if (!is_found)
            return false;
    }
    return true;
}

// Finds the wind-ups by visiting every monster, not through the level's list of them.
static void check_threatened_cells(Sim *sim, const ReferencePerception *reference,
                                   const Hero *hero) {
    const Level *level = reference->level;
    PointList expected_cells = {};
    for (int i = 0; i < level->sector_count; i++) {
        VEC_EACH (monster, level->sectors[i].monsters) {
            VEC_EACH (cell, (*monster)->wind_up.area.cells) {
                if (!reference_get_cell_visibility(reference, *cell))
                    sim->result.counts[COUNT_UNSEEN_THREATS_CHECKED]++;
                else if (level_get_tile(level, *cell)->is_walkable)
                    VEC_PUSH(expected_cells, *cell);
            }
        }
    }
    if (!contains_all_cells(&expected_cells, &sim->view.threatened_cells) ||
        !contains_all_cells(&sim->view.threatened_cells, &expected_cells))
        sim_report_violation(sim, INVARIANT_VIEW_MATCHES_PERCEPTION,
                             "%s: the view's %d threatened cells differ from the expected %d",
                             hero->name, sim->view.threatened_cells.count, expected_cells.count);
    sim->result.counts[COUNT_THREATENED_CELLS_CHECKED] += expected_cells.count;
    VEC_FREE(expected_cells);
}

void oracle_check_view(Sim *sim, const Hero *hero) {
    const Level *level = hero->creature.level;
    ReferencePerception reference = reference_compute(sim, hero);
    game_build_view(sim->server.game, hero, &sim->view);
    for (int i = 0; i < reference_count_cells(level); i++) {
        Point cell = reference_get_cell(level, i);
        Visibility visibility = reference_get_cell_visibility(&reference, cell);
        if (view_get_visibility(&sim->view, cell) != visibility)
            sim_report_violation(sim, INVARIANT_VIEW_MATCHES_PERCEPTION,
                                 "%s at %d,%d: expected visibility %d of cell %d:%d,%d", hero->name,
                                 hero->creature.position.x, hero->creature.position.y, visibility,
                                 hero->record.depth, cell.x, cell.y);
        if (visibility &&
            !reference_are_cells_equal(explored_map_get_cell(sim->view.explored_map, cell),
                                       get_expected_cell(sim, hero, cell)))
            sim_report_violation(sim, INVARIANT_EXPLORED_IS_CURRENT,
                                 "%s: visible cell %d:%d,%d is stale in the explored map",
                                 hero->name, hero->record.depth, cell.x, cell.y);
        check_field(sim, hero, cell, visibility != VISIBILITY_NONE);
        const TileDefinition *tile = level_get_tile(level, cell);
        sim->result.counts[COUNT_HIDDEN_TRAPS_CHECKED] +=
            visibility && tile->disguise_code && tile->is_walkable;
    }
    check_visible_creatures(sim, &reference, hero);
    check_threatened_cells(sim, &reference, hero);
    sim->result.counts[COUNT_BLIND_VIEWS_CHECKED] +=
        model_has_status_flag(&hero->creature, STATUS_BLIND);
    reference_free(&reference);
    sim->result.counts[COUNT_VIEWS_CHECKED]++;
    sim->result.counts[COUNT_SHARED_VIEWS_CHECKED] += sim->view.vision_count > 1;
    sim->result.counts[COUNT_INSTANCE_VIEWS_CHECKED] += level->instance_number > 0;
}
