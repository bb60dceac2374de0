#include "world_tools/progress_effects.h"

#include "world_tools/progress_grid.h"
#include "world_tools/progress_levels.h"

static FactKey make_flag_key(const FlagDefinition *flag, const ProgressGrid *grid) {
    return (FactKey){FACT_FLAG, flag,
                     .scope = grid && flag->scope == FLAG_SCOPE_LEVEL ? grid->scope : nullptr};
}

static bool can_hold(const Progress *progress, Origin origin, const Condition *condition) {
    Operand operand = condition->operand;
    switch (condition->type) {
    case CONDITION_FLAG:
        return fact_table_get(&progress->facts, make_flag_key(operand.flag, origin.grid)) >=
               condition->amount;
    case CONDITION_HAS:
    case CONDITION_WEARS:
        return progress_get_item_fact(progress, FACT_ITEM_POSSIBLE, operand.item);
    case CONDITION_QUEST_ACTIVE:
        return progress_get_fact(progress, FACT_QUEST_STAGE, operand.quest);
    case CONDITION_QUEST_DONE:
        return progress_get_fact(progress, FACT_QUEST_STAGE, operand.quest) >
               operand.quest->stages.count;
    default:
        return true;
    }
}

bool progress_test_conditions(const Progress *progress, Origin origin, ConditionList conditions) {
    VEC_EACH (condition, conditions)
        if (!condition->is_negated && !can_hold(progress, origin, condition))
            return false;
    return true;
}

bool progress_has_negation(ConditionList conditions) {
    VEC_EACH (condition, conditions)
        if (condition->is_negated)
            return true;
    return false;
}

static void change_tiles(Progress *progress, Origin origin, const Effect *effect) {
    const LevelTemplate *template = origin.grid->template;
    Bounds bounds = {{0, 0}, {template->width - 1, template->height - 1}};
    if (!origin.is_mobile && origin.cell.x >= 0)
        bounds = bounds_make_square(origin.cell, effect->radius);
    else if (!fact_table_raise(&progress->facts,
                               (FactKey){FACT_TILE_EFFECT, effect, .scope = origin.grid}, 1))
        return;
    if (!template->width)
        progress_grid_add_tile(progress, origin, effect->operand.tile);
    Point centre = origin.cell;
    for (Point cell = bounds.min; cell.y <= bounds.max.y; cell.y++) {
        for (cell.x = bounds.min.x; cell.x <= bounds.max.x; cell.x++) {
            origin.cell = cell;
            if (point_is_inside(cell, template->width, template->height) &&
                (origin.is_mobile || point_is_in_range(centre, cell, effect->radius)) &&
                (!effect->replaced_tile ||
                 progress_grid_has_tile(progress, origin.grid, cell, effect->replaced_tile)))
                progress_grid_add_tile(progress, origin, effect->operand.tile);
        }
    }
}

static void raise_flag(Progress *progress, const ProgressGrid *grid, const Effect *effect) {
    int value = effect->type == EFFECT_ADD ? UNLIMITED_COUNT : effect->amount.high;
    fact_table_raise(&progress->facts, make_flag_key(effect->operand.flag, grid), value);
    fact_table_raise(&progress->facts, make_flag_key(effect->operand.flag, nullptr), value);
}

// `source` is where the list runs, and `target` is where `effect` acts.
static void apply_effect(Progress *progress, Origin source, Origin target, const Effect *effect) {
    Origin on_level = {target.grid, NO_CELL, .is_mobile = true};
    switch (effect->type) {
    case EFFECT_GIVE:
    case EFFECT_DROP:
        if (effect->type == EFFECT_GIVE || target.is_mobile || progress_grid_is_touched(target))
            progress_gain_items(progress, effect, source, effect->operand.item,
                                effect->amount.high);
        break;
    case EFFECT_SET:
    case EFFECT_ADD:
        raise_flag(progress, target.grid, effect);
        break;
    case EFFECT_RUN:
        progress_add_site(progress, SITE_FIRED_TRIGGER, effect->operand.trigger, target);
        break;
    case EFFECT_QUEST:
        progress_raise_fact(progress, FACT_QUEST_OFFERED, effect->operand.quest, 1);
        break;
    case EFFECT_SUMMON:
        progress_add_site(progress, SITE_SUMMONED, effect->operand.monster, on_level);
        break;
    case EFFECT_APPLY:
        progress_add_site(progress, SITE_SCRIPTS, effect->operand.status,
                          (Origin){.cell = NO_CELL});
        break;
    case EFFECT_FIELD:
    case EFFECT_LIGHT:
        progress_add_site(progress, SITE_SCRIPTS, effect->operand.field, on_level);
        break;
    case EFFECT_TILE:
        change_tiles(progress, target, effect);
        break;
    case EFFECT_TELEPORT:
        if (effect->marker && effect->subject < EFFECT_ON_FOES)
            progress_grid_enter(progress, target.grid, target.cell);
        break;
    default: // it opens no way, and yields nothing
        break;
    }
}

static void apply_at_markers(Progress *progress, Origin source, ProgressGrid *grid,
                             const Effect *effect) {
    MarkerSpan markers = level_template_find_markers(grid->template, effect->marker);
    progress_raise_fact(progress, FACT_MARKER_EFFECT, effect,
                        markers.count ? OUTCOME_SUCCEEDED : OUTCOME_FAILED);
    if (effect->is_nearest_marker && grid == source.grid && !source.is_mobile && markers.count) {
        const Marker *nearest = markers.items;
        VEC_EACH (marker, markers)
            if (point_is_nearer(source.cell, marker->position, nearest->position))
                nearest = marker;
        markers = (MarkerSpan){nearest, 1};
    }
    VEC_EACH (marker, markers)
        apply_effect(progress, source, (Origin){grid, .cell = marker->position}, effect);
}

static bool is_grid_affected(const ProgressGrid *grid, Origin origin, const Effect *effect) {
    if (!origin.grid)
        return grid->is_entered;
    return grid == origin.grid || (grid->is_entered && grid->scope == origin.grid->scope &&
                                   (effect->marker || origin.is_mobile));
}

void progress_run_effects(Progress *progress, Origin origin, EffectList effects) {
    // A list that changes a tile, such as a chest's own, is assumed to run once.
    bool is_repeatable = origin.is_repeatable && !effect_find(effects, EFFECT_TILE);
    origin.is_mobile |= origin.cell.x < 0;
    VEC_EACH (effect, effects) {
        origin.is_repeatable = is_repeatable && !progress_has_negation(effect->conditions);
        VEC_EACH (grid, progress->grids) {
            Origin target = origin;
            target.grid = grid;
            target.cell = grid == origin.grid ? origin.cell : NO_CELL;
            if (!is_grid_affected(grid, origin, effect) ||
                !progress_test_conditions(progress, target, effect->conditions))
                continue;
            if (effect_changes_level(effect))
                progress_levels_teleport(progress, grid, effect);
            else if (effect->marker)
                apply_at_markers(progress, origin, grid, effect);
            else
                apply_effect(progress, origin, target, effect);
        }
    }
}
