// The files in formats/ embed this output, so the text of existing lines must not change.
#include "state_dump.h"

#include <inttypes.h>

#include "base/count_of.h"
#include "cmocka_include.h"

// Formats 1 to 4 stored these by number, and their dumps have one column for each.
static const char *const numbered_status_ids[] = {"poison", "bleed", "stun", "slow",
                                                  "rage",   "ward",  "heat"};

static void dump_statuses(const Creature *creature, Buffer *out) {
    int turns[COUNT_OF(numbered_status_ids)] = {};
    VEC_EACH (active, creature->statuses) {
        int index = 0;
        while (index < COUNT_OF(turns) &&
               strcmp(numbered_status_ids[index], active->definition->id) != 0)
            index++;
        if (index < COUNT_OF(turns))
            turns[index] = active->turns_left;
        else
            buffer_format(out, " %s:%d", active->definition->id, active->turns_left);
    }
    for (int i = 0; i < COUNT_OF(turns); i++)
        buffer_format(out, " %d", turns[i]);
}

static void dump_flags(const FlagSet *flags, Buffer *out) {
    VEC_EACH (flag, *flags)
        buffer_format(out, "flag %s %d persistent %d\n", flag->id, flag->value,
                      flag->is_persistent);
}

static void dump_creature(const Creature *creature, Buffer *out) {
    buffer_format(out, "at %d,%d health %d.%d dice %" PRIx64 " statuses", creature->position.x,
                  creature->position.y, creature->health, creature->health_hundredths,
                  creature->rng.state);
    dump_statuses(creature, out);
    buffer_append_byte(out, '\n');
}

static void dump_explored_map(const World *world, const Hero *hero, const Level *level,
                              Buffer *out) {
    VEC_EACH (explored_map, hero->record.explored_maps) {
        if ((*explored_map)->layout_hash != level->layout_hash)
            continue;
        explored_map_unpack(*explored_map, level->level_template->width,
                            level->level_template->height);
        for (int i = 0; i < level->level_template->width * level->level_template->height; i++) {
            Point cell = {i % level->level_template->width, i / level->level_template->width};
            ExploredCell explored_cell = explored_map_get_cell(*explored_map, cell);
            if (explored_cell.tile)
                buffer_format(out, "remembers %d:%d,%d %c%s\n", level->level_template->depth,
                              cell.x, cell.y, explored_cell.tile,
                              explored_cell.item
                                  ? world->definitions.items.items[explored_cell.item - 1].id
                                  : "");
        }
    }
}

static void dump_quest_progress(const Hero *hero, const Quest *quest, QuestProgress progress,
                                Buffer *out) {
    buffer_format(out, "quest %s %d %d", quest->id, progress.stage_number, progress.event_count);
    VEC_EACH (stage, hero->record.completed_stages)
        if (stage->quest == quest)
            buffer_format(out, " after %s", stage->id);
    buffer_append_byte(out, '\n');
}

void state_dump_append_hero(const Game *game, const Hero *hero, Buffer *out) {
    const Preferences *preferences = &hero->record.preferences;
    buffer_format(out, "hero %" PRId64 " %s %s %s ", hero->id, hero->name, hero->folded_name,
                  hero->record.class->id);
    dump_creature(&hero->creature, out);
    buffer_format(out, "depth %d layout %" PRIx64 " experience %d deepest %d gold %d\n",
                  hero->record.depth, hero->record.layout_hash, hero->record.experience,
                  hero->record.max_depth, hero->record.gold);
    buffer_format(out, "mana %d.%d dark %d hints %x party %" PRIx64 " %d %d\n", hero->record.mana,
                  hero->record.mana_hundredths, hero->record.is_light_out,
                  hero->record.completed_hint_mask,
                  hero->record.party_id ? hero->record.party_id : hero->record.legacy_party_id,
                  hero->record.is_sharing_vision, hero->record.loot_share);
    buffer_format(out, "likes '%s' %d %d %d %d\n", preferences->language, preferences->style,
                  preferences->is_ascii, preferences->is_monochrome,
                  preferences->allows_spectators);
    if (hero->record.instance_number)
        buffer_format(out, "in instance %d\n", hero->record.instance_number);
    if (preferences->keyboard_layout)
        buffer_format(out, "keyboard %d\n", preferences->keyboard_layout);
    if (hero_is_down(hero))
        buffer_format(out, "down for %d rounds\n", hero->record.down_rounds_left);
    if (hero->record.level_reset_count)
        buffer_format(out, "level reset count %d\n", hero->record.level_reset_count);
    dump_flags(&hero->record.flags, out);
    VEC_EACH (mail, hero->record.unread.mail)
        buffer_format(out, "mail %d from %s '%s' amount %d\n", (int)mail->type, mail->sender_name,
                      mail->text, mail->amount);
    for (int i = 0; i < hero->record.class->skill_count; i++)
        if (hero->record.skill_mask >> i & 1)
            buffer_format(out, "knows %s\n", hero->record.class->skills[i].id);
    VEC_EACH (id, hero->record.dormant_skills)
        buffer_format(out, "dormant %s\n", *id);
    for (int i = 0; i < hero->record.inventory_count; i++)
        buffer_format(out, "carries %d %s\n", hero->record.inventory[i].count,
                      hero->record.inventory[i].item->id);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (hero->record.equipped[slot])
            buffer_format(out, "wears %d %s\n", slot, hero->record.equipped[slot]->id);
    for (int i = 0; i < game->world->quests.count; i++)
        if (hero->record.quests[i].stage_number)
            dump_quest_progress(hero, &game->world->quests.items[i], hero->record.quests[i], out);
    VEC_EACH (ignored, hero->record.ignored_names)
        buffer_format(out, "ignores %s\n", ignored->folded_name);
    VEC_EACH (level, game->level_cache.levels)
        dump_explored_map(game->world, hero, *level, out);
}

static void dump_monster(const Monster *monster, Buffer *out) {
    int reload_turns = 0;
    VEC_EACH (cooldown, monster->cooldowns) {
        if (cooldown->ability == &monster->definition->shot)
            reload_turns = cooldown->turns_left;
        else
            buffer_format(out, "cooldown %s %d ", cooldown->ability->id, cooldown->turns_left);
    }
    buffer_format(out, "%s home %d,%d goal %d,%d urge %d energy %d reload %d asleep %d ",
                  monster->definition->id, monster->home_position.x, monster->home_position.y,
                  monster->search_position.x, monster->search_position.y,
                  monster->search_turns_left, monster->energy, reload_turns, monster->is_asleep);
    if (monster->is_early_respawn)
        buffer_append_text(out, "summoned ");
    if (monster->is_stray || monster->is_summoned)
        buffer_format(out, "is_stray %d is_summoned %d ", monster->is_stray, monster->is_summoned);
    if (monster->phase)
        buffer_format(out, "phase %s traits %x ", monster->phase->id, monster->traits);
    dump_creature(&monster->creature, out);
    VEC_EACH (stack, monster->loot)
        buffer_format(out, "stolen %d %s\n", stack->count, stack->item->id);
}

static void dump_fields(const Sector *sector, Buffer *out) {
    for (int offset = 0; sector->fields && offset < SECTOR_CELLS; offset++) {
        const FieldCell *field = &sector->fields[offset];
        if (field->definition)
            buffer_format(out,
                          "field %s %d:%d owner %" PRId64 " turns %d spread %d rng %" PRIx64 "\n",
                          field->definition->id, sector->index, offset, field->owner_id,
                          field->turns_left, field->spread_steps_left, field->rng.state);
    }
}

static void dump_sector(const Sector *sector, Buffer *out) {
    const Level *level = sector->level;
    if (sector->index == 0) {
        if (level->last_mechanism_time_ms || level->reset_count)
            buffer_format(out, "mechanism time %" PRId64 " reset count %d\n",
                          level->last_mechanism_time_ms, level->reset_count);
        dump_flags(&level->flags, out);
    }
    dump_fields(sector, out);
    VEC_EACH (monster, sector->monsters)
        dump_monster(*monster, out);
    VEC_EACH (ground_item, sector->ground_items) {
        buffer_format(out, "loot %d,%d %d %s dropped %d\n", ground_item->position.x,
                      ground_item->position.y, ground_item->stack.count,
                      ground_item->stack.item->id, ground_item->is_hero_drop);
        if (ground_item->owner_id)
            buffer_format(out, "owned by %" PRId64 " %s\n", ground_item->owner_id,
                          ground_item->owner_name);
    }
    VEC_EACH (spawn, sector->spawns)
        buffer_format(out, "spawn %d,%d returns %" PRId64 "\n", spawn->definition->position.x,
                      spawn->definition->position.y, spawn->respawn_deadline_ms);
}

static void dump_level(const World *world, const Level *level, Buffer *out) {
    const LevelTemplate *level_template = level->level_template;
    buffer_format(out, "level %d %" PRIx64 " caves %d start %d,%d misty %d daylit %d danger %d\n",
                  level_template->depth, level->layout_hash,
                  level_template->name == world->caves_name, level_template->start_position.x,
                  level_template->start_position.y, level_template->is_misty,
                  level_template->has_daylight, level_template->monster_bonus_percent);
    for (int row_offset = 0; row_offset < level_template->width * level_template->height;
         row_offset += level_template->width)
        buffer_format(out, "%.*s %.*s\n", level_template->width, level_template->tiles + row_offset,
                      level_template->width, level->tiles + row_offset);
    VEC_EACH (spawn, level_template->spawns)
        buffer_format(out, "fixture %d %d,%d %s %s %d-%d\n", spawn->type, spawn->position.x,
                      spawn->position.y, spawn->monster ? spawn->monster->id : "",
                      spawn->item ? spawn->item->id : "", spawn->amount.low, spawn->amount.high);
    for (int i = 0; i < level->sector_count; i++)
        dump_sector(&level->sectors[i], out);
    VEC_EACH (instance, level->instances) {
        if (!*instance)
            continue;
        buffer_format(out, "instance %d\n%.*s\n", (*instance)->instance_number,
                      level_template->width * level_template->height, (*instance)->tiles);
        for (int i = 0; i < level->sector_count; i++)
            dump_sector(&(*instance)->sectors[i], out);
    }
}

void state_dump_append_levels(const Game *game, Buffer *out) {
    VEC_EACH (level, game->level_cache.levels)
        dump_level(game->world, *level, out);
}

static int compare_party_ids(const void *left, const void *right) {
    uint64_t a = (*(const Party *const *)left)->id, b = (*(const Party *const *)right)->id;
    return (a > b) - (a < b);
}

void state_dump_append_parties(const Game *game, Buffer *out) {
    VEC(const Party *) parties = {};
    for (const Party *party = game->parties; party; party = party->id_handle.next)
        VEC_PUSH(parties, party);
    VEC_SORT(parties, compare_party_ids);
    VEC_EACH (party, parties) {
        buffer_format(out, "party %" PRIx64 " pace %d\n", (*party)->id, (int)(*party)->pace);
        VEC_EACH (member, (*party)->roster)
            buffer_format(out, "member %" PRId64 " %s\n", member->hero_id, member->name);
    }
    VEC_FREE(parties);
}

void state_dump_assert_equal(Buffer *expected, Buffer *actual) {
    const char *expected_line = buffer_get_text(expected), *actual_line = buffer_get_text(actual);
    while (*expected_line || *actual_line) {
        size_t length = strcspn(expected_line, "\n") + 1;
        if (strncmp(expected_line, actual_line, length) != 0)
            fail_msg("\nexpected: %.*s\nactual:   %.*s", (int)length - 1, expected_line,
                     (int)strcspn(actual_line, "\n"), actual_line);
        expected_line += length;
        actual_line += length;
    }
    buffer_free(expected);
    buffer_free(actual);
}
