// Mutation tests of the oracles for effects, statuses, fields and items, in the mechanics world.
#include "cmocka_include.h"
#include "game/perception/vision.h"
#include "game/rules/exposure.h"
#include "game/rules/fields.h"
#include "game/rules/inventory_update.h"
#include "game/rules/item_state.h"
#include "game/rules/level_cache.h"
#include "game/snapshot/hazard_view.h"
#include "game/state/dirty_tracking.h"
#include "game/state/fixed_lighting.h"
#include "game/turns/turn_scheduler.h"
#include "oracle.h"
#include "reference_perception.h"
#include "sim_assertions.h"

SPY_ON(creature_apply_status_bonuses);
SPY_ON(exposure_includes_hero);
SPY_ON(exposure_is_cell_dangerous);
SPY_ON(hazard_view_fill);
SPY_ON(inventory_grant_stack);
SPY_ON(inventory_remove_stack);
SPY_ON(item_state_consume_use);
SPY_ON(level_set_field);
SPY_ON(lighting_on_tile_changed);
SPY_ON(lighting_update);
SPY_ON(vision_sense_creature);

typedef enum {
    SEE_THROUGH_SMOKE,
    IGNORE_BLINDNESS,
    IGNORE_INVISIBILITY,
    REVEAL_SHADES,
    SKIP_FIELD_LIGHTING,
    SKIP_TILE_LIGHTING,
    SHOW_UNSEEN_FIELDS,
    SHOW_UNSEEN_WIND_UPS,
    SHOW_HIDDEN_TRAPS,
    KEEP_KEYS,
    STEAL_COPIES,
    GIVE_TWICE,
    KEEP_CHARGES,
    DESTROY_STOLEN_ITEMS,
    SKIP_SAVING_FIELD,
    SKIP_SAVING_FLAG,
    IGNORE_STUN,
    IGNORE_SLOWNESS,
    IGNORE_ROOTS,
    HEAL_PAUSED_HERO,
    DISPLACE_PAUSED_HERO,
    HARM_STRANGERS,
    SWAP_INTO_DANGER,
    MUTATION_COUNT,
} Mutation;

static Mutation active_mutation;

void spy_creature_apply_status_bonuses(Creature *creature) {
    static const unsigned ignored_flags[MUTATION_COUNT] = {[IGNORE_BLINDNESS] = STATUS_BLIND,
                                                           [IGNORE_INVISIBILITY] = STATUS_INVISIBLE,
                                                           [IGNORE_STUN] = STATUS_STUNNED,
                                                           [IGNORE_SLOWNESS] = STATUS_SLOWED,
                                                           [IGNORE_ROOTS] = STATUS_ROOTED};
    real_creature_apply_status_bonuses(creature);
    creature->status_flags &= ~ignored_flags[active_mutation];
}

void spy_level_set_field(Level *level, Point cell, FieldCell field) {
    real_level_set_field(level, cell, field);
    if (active_mutation == SEE_THROUGH_SMOKE)
        bitgrid_set(&level->opaque_cells, cell, level_get_tile(level, cell)->is_opaque);
}

Visibility spy_vision_sense_creature(const Hero *hero, const Creature *creature) {
    return active_mutation == REVEAL_SHADES && creature_has_trait(creature, TRAIT_SHADE)
               ? view_get_visibility_in_vision(&hero->perception.sight, creature->position)
               : real_vision_sense_creature(hero, creature);
}

void spy_lighting_update(Level *level, Bounds changed) {
    if (active_mutation != SKIP_FIELD_LIGHTING)
        real_lighting_update(level, changed);
}

void spy_lighting_on_tile_changed(Level *level, Point cell, const TileDefinition *old_tile) {
    if (active_mutation != SKIP_TILE_LIGHTING)
        real_lighting_on_tile_changed(level, cell, old_tile);
}

void spy_hazard_view_fill(const Level *level, View *view) {
    real_hazard_view_fill(level, view);
    if (active_mutation == SHOW_UNSEEN_WIND_UPS)
        VEC_EACH (monster, level->winding_monsters)
            VEC_EACH (cell, (*monster)->wind_up.area.cells)
                if (!view_get_visibility(view, *cell))
                    VEC_PUSH(view->threatened_cells, *cell);
    for (int i = 0; active_mutation == SHOW_UNSEEN_FIELDS && i < reference_count_cells(level);
         i++) {
        Point cell = reference_get_cell(level, i);
        const FieldCell *field = level_get_field(level, cell);
        if (field && field->definition->appearance.glyph)
            VEC_PUSH(view->fields, (VisibleField){field->definition, cell});
    }
}

void spy_inventory_remove_stack(Game *game, Hero *hero, ItemStack stack) {
    if (!(active_mutation == KEEP_KEYS && current_sim->is_step_deliberate &&
          !current_sim->effect_depth) &&
        !(active_mutation == STEAL_COPIES && current_sim->effect_depth))
        real_inventory_remove_stack(game, hero, stack);
}

void spy_inventory_grant_stack(Game *game, Hero *hero, ItemStack stack) {
    stack.count *= active_mutation == GIVE_TWICE ? 2 : 1;
    real_inventory_grant_stack(game, hero, stack);
}

bool spy_item_state_consume_use(Game *game, Hero *hero, const ItemDefinition *item) {
    return (active_mutation == KEEP_CHARGES && strcmp(item->id, "wand") == 0) ||
           real_item_state_consume_use(game, hero, item);
}

bool spy_exposure_includes_hero(const Game *game, const Hero *hero) {
    return (active_mutation == HARM_STRANGERS && current_sim->acting_hero) ||
           active_mutation == DISPLACE_PAUSED_HERO || real_exposure_includes_hero(game, hero);
}

bool spy_exposure_is_cell_dangerous(const Level *level, Point cell) {
    return active_mutation != SWAP_INTO_DANGER && real_exposure_is_cell_dangerous(level, cell);
}

// Each hook runs after every loop iteration, on a random online hero.

static void show_hidden_traps(Sim *, Hero *hero) {
    for (FovIterator walk = {.fov = &hero->perception.sight.cells}; fov_next_cell(&walk);) {
        const TileDefinition *tile = level_get_tile(hero->creature.level, walk.position);
        if (tile->disguise_code && tile->is_walkable)
            explored_map_set_cell(hero->perception.explored_map, walk.position,
                                  (ExploredCell){.tile = tile->code});
    }
}

static void destroy_stolen_items(Sim *sim, Hero *hero) {
    VEC_EACH (pursuer, hero->turn.pursuers) {
        (*pursuer)->loot.count = 0;
        dirty_mark_monster(sim->server.game, *pursuer);
    }
}

// The corner is a wall that no hero is near.
static void change_field_without_marking_dirty(Sim *sim, Hero *) {
    level_set_field(
        level_cache_find(sim->server.game, 2), (Point){0, 0},
        (FieldCell){sim_find_field(sim, "gas"), .turns_left = (int)sim->iteration_count});
}

static void change_flag_without_marking_dirty(Sim *sim, Hero *) {
    flag_set_put(&level_cache_find(sim->server.game, 2)->flags, "boss_kills",
                 (int)sim->iteration_count, true);
}

// Only the model knows of the pause, as if the rules ignored it.
static void run_effect_on_paused_hero(Sim *sim, Hero *hero, Effect effect) {
    HeroModel *model = model_get_hero(sim, hero->id);
    bool was_paused = model->is_paused;
    model->is_paused = true;
    effect_run_list(sim->server.game, effect_context_at(nullptr, &hero->creature),
                    (EffectList){&effect, 1});
    model->is_paused = was_paused;
}

static void heal_paused_hero(Sim *sim, Hero *hero) {
    run_effect_on_paused_hero(sim, hero, (Effect){EFFECT_HEAL, .amount = {1, 1}});
}

static void create_wall_on_paused_hero(Sim *sim, Hero *hero) {
    const TileDefinition *wall = &hero->creature.level->tile_definitions['#'];
    run_effect_on_paused_hero(sim, hero, (Effect){EFFECT_TILE, .operand.tile = wall});
}

static void create_gas_on_hero(Sim *sim, Hero *hero) {
    PointList cells = {};
    VEC_PUSH(cells, hero->creature.position);
    field_create(sim->server.game, hero->creature.level, &cells,
                 (FieldCell){.definition = sim_find_field(sim, "gas")});
    VEC_FREE(cells);
}

static void damage_nearby_heroes(Sim *sim, Hero *hero) {
    Effect effect = {EFFECT_DAMAGE, .amount = {1, 1}, .subject = EFFECT_ON_ALL, .radius = 5};
    sim->acting_hero = hero;
    effect_run_list(sim->server.game, effect_context_at(nullptr, &hero->creature),
                    (EffectList){&effect, 1});
    sim->acting_hero = nullptr;
}

static void run_mutation_hook(Sim *sim) {
    static void (*const hooks[MUTATION_COUNT])(Sim *sim, Hero *hero) = {
        [SHOW_HIDDEN_TRAPS] = show_hidden_traps,
        [DESTROY_STOLEN_ITEMS] = destroy_stolen_items,
        [SKIP_SAVING_FIELD] = change_field_without_marking_dirty,
        [SKIP_SAVING_FLAG] = change_flag_without_marking_dirty,
        [HEAL_PAUSED_HERO] = heal_paused_hero,
        [DISPLACE_PAUSED_HERO] = create_wall_on_paused_hero,
        [HARM_STRANGERS] = damage_nearby_heroes,
        [SWAP_INTO_DANGER] = create_gas_on_hero,
    };
    Hero *hero = sim_pick_hero(sim);
    if (hero && hooks[active_mutation]) {
        hooks[active_mutation](sim, hero);
        turn_finish_step(sim->server.game);
    }
}

// A run ends at the first violation, long before `action_count`.
static void test_oracle_detects_mutation(void **state) {
    const MutationCase *test_case = *state;
    active_mutation = (Mutation)test_case->mutation;
    Invariant expected = test_case->expected_invariant;
    bool needs_audit =
        expected == INVARIANT_ITEMS_CONSERVED || expected == INVARIANT_SAVE_ROUND_TRIP;
    bool needs_inspection =
        expected == INVARIANT_VIEW_MATCHES_PERCEPTION || expected == INVARIANT_EXPLORED_IS_CURRENT;
    sim_run_until_violation((SimSettings){.seed = 3,
                                          .client_count = 8,
                                          .action_count = 50'000,
                                          .inspection_interval = needs_inspection ? 5 : INT32_MAX,
                                          .audit_interval = needs_audit ? 10 : INT32_MAX,
                                          .disruption_interval = INT32_MAX,
                                          .uses_mechanics_world = true,
                                          .inject_fault = run_mutation_hook},
                            expected, test_case->expected_detail);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MUTATION_TEST(SEE_THROUGH_SMOKE, INVARIANT_VIEW_MATCHES_PERCEPTION, "expected visibility"),
        MUTATION_TEST(IGNORE_BLINDNESS, INVARIANT_VIEW_MATCHES_PERCEPTION, "of cell"),
        MUTATION_TEST(IGNORE_INVISIBILITY, INVARIANT_VIEW_MATCHES_PERCEPTION,
                      "visibility 0 of the creature"),
        MUTATION_TEST(REVEAL_SHADES, INVARIANT_VIEW_MATCHES_PERCEPTION,
                      "visibility 0 of the creature"),
        MUTATION_TEST(SKIP_FIELD_LIGHTING, INVARIANT_VIEW_MATCHES_PERCEPTION, "of cell"),
        MUTATION_TEST(SKIP_TILE_LIGHTING, INVARIANT_VIEW_MATCHES_PERCEPTION, "of cell"),
        MUTATION_TEST(SHOW_UNSEEN_FIELDS, INVARIANT_VIEW_MATCHES_PERCEPTION, "expected field none"),
        MUTATION_TEST(SHOW_UNSEEN_WIND_UPS, INVARIANT_VIEW_MATCHES_PERCEPTION, "threatened cells"),
        MUTATION_TEST(SHOW_HIDDEN_TRAPS, INVARIANT_EXPLORED_IS_CURRENT, "stale"),
        MUTATION_TEST(KEEP_KEYS, INVARIANT_ITEMS_CONSERVED, "count of item key"),
        MUTATION_TEST(STEAL_COPIES, INVARIANT_ITEMS_CONSERVED, "changed the item count"),
        MUTATION_TEST(GIVE_TWICE, INVARIANT_ITEMS_CONSERVED, "effect give"),
        MUTATION_TEST(KEEP_CHARGES, INVARIANT_ITEMS_CONSERVED, "of item wand"),
        MUTATION_TEST(DESTROY_STOLEN_ITEMS, INVARIANT_ITEMS_CONSERVED, "the total count"),
        MUTATION_TEST(SKIP_SAVING_FIELD, INVARIANT_SAVE_ROUND_TRIP, "saved \"field"),
        MUTATION_TEST(SKIP_SAVING_FLAG, INVARIANT_SAVE_ROUND_TRIP, "saved \"flag"),
        MUTATION_TEST(IGNORE_STUN, INVARIANT_NO_EXTRA_TURNS, "acted while stunned"),
        MUTATION_TEST(IGNORE_SLOWNESS, INVARIANT_ROUND_ENDS_ON_TIME, "round"),
        MUTATION_TEST(IGNORE_ROOTS, INVARIANT_DISPLACEMENT, "walked while rooted"),
        MUTATION_TEST(HEAL_PAUSED_HERO, INVARIANT_PAUSE, "effect heal reached"),
        MUTATION_TEST(DISPLACE_PAUSED_HERO, INVARIANT_PAUSE, "an effect moved"),
        MUTATION_TEST(HARM_STRANGERS, INVARIANT_STRANGER_UNHARMED, "on the stranger"),
        MUTATION_TEST(SWAP_INTO_DANGER, INVARIANT_STRANGER_UNHARMED, "swapped the stranger"),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
