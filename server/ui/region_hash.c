#include "ui/region_hash.h"

#include "base/count_of.h"
#include "ui/descriptions.h"
#include "ui/map_renderer.h"

static uint64_t mix_value(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 29;
}

static uint64_t mix_numbers(uint64_t hash, const int *numbers, int count) {
    for (int i = 0; i + 1 < count; i += 2)
        hash = mix_value(hash, (uint64_t)numbers[i] << 32 | (uint32_t)numbers[i + 1]);
    if (count % 2)
        hash = mix_value(hash, (uint32_t)numbers[count - 1]);
    return hash;
}

#define MIX_NUMBERS(hash, ...)                                                                     \
    mix_numbers(hash, (int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))

static uint64_t mix_text(uint64_t hash, const char *text) {
    size_t length = text ? strlen(text) : 0;
    uint64_t word = 0;
    for (; length >= sizeof word; length -= sizeof word, text += sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = mix_value(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)text[length - 1];
    return mix_value(hash, word);
}

uint64_t region_hash_compute_settings(const MessageFormatter *formatter, const ScreenBuffer *screen,
                                      bool is_cacheable) {
    return MIX_NUMBERS(mix_value(1, (uintptr_t)formatter->language), screen->is_ascii_only,
                       is_cacheable);
}

uint64_t region_hash_compute_map(const View *view, Point origin) {
    return MIX_NUMBERS(mix_text(mix_value(1, view->explored_map->layout_hash), view->name),
                       origin.x, origin.y);
}

uint64_t region_hash_compute_status(const View *view, const char *spectator_names) {
    uint64_t hash = mix_text(mix_text(1, view->name), spectator_names);
    hash = MIX_NUMBERS(hash, view->level_name, view->depth, view->class->name, (int)view->colour,
                       view->experience, view->health, view->stats[STAT_HEALTH], view->mana,
                       view->stats[STAT_MANA], view->gold, view->skill_points, view->is_light_off);
    hash = mix_value(hash, (uintptr_t)view->equipped[SLOT_LIGHT]); // for its fuel
    VEC_EACH (active, view->statuses)
        hash = MIX_NUMBERS(hash, active->definition->name, active->turns_left);
    for (const PartyMemberView *member = view->party; member < view->party + view->party_count;
         member++)
        hash = MIX_NUMBERS(
            mix_text(hash, member->name), (int)member->colour, member->health, member->max_health,
            member->level_name, member->depth, member->is_on_same_level, (int)member->presence,
            member->position.x - view->position.x, member->position.y - view->position.y);
    VEC_EACH (name, view->offline_member_names)
        hash = mix_text(hash, *name);
    if (view->ping_count)
        hash = MIX_NUMBERS(mix_text(hash, view->pings->sender_name), (int)view->pings->colour,
                           view->pings->position.x - view->position.x,
                           view->pings->position.y - view->position.y);
    VEC_EACH (entry, view->journal)
        hash = MIX_NUMBERS(hash, entry->task, entry->completed_count);
    return hash;
}

uint64_t region_hash_compute_visible_list(const View *view, const VisibleTypes *types,
                                          int row_count) {
    uint64_t hash = MIX_NUMBERS(1, row_count, view->creatures.count, view->party_count);
    for (int i = 0; i < view->creatures.count && i < row_count; i++) {
        const VisibleCreature *creature = &view->creatures.items[i];
        hash = MIX_NUMBERS(mix_text(hash, creature->name.hero_name), creature->name.id,
                           creature->health_percent, (int)creature->alert_state,
                           creature->has_quest_dialogue,
                           (int)map_renderer_get_creature_attributes(view, creature));
    }
    VEC_EACH (field, view->nearest_fields)
        hash = mix_value(hash, (uintptr_t)field->definition);
    VEC_EACH (gold, view->owned_gold)
        hash = mix_text(hash, gold->owner_name);
    for (int i = 0; i < types->item_word_count; i++)
        hash = mix_value(hash, types->items[i]);
    for (int i = 0; i < COUNT_OF(types->tiles); i++)
        hash = mix_value(hash, types->tiles[i]);
    return hash;
}

uint64_t region_hash_compute_log(const View *view, const MessageLog *message_log,
                                 const char *danger, bool is_spectating) {
    uint64_t hash =
        mix_value(mix_value(1, message_log->total_added_count), message_log->unread_offset);
    hash = MIX_NUMBERS(mix_text(hash, is_spectating ? view->name : nullptr), (int)view->hint,
                       (int)view->presence, view->is_awaited, view->down_rounds_left,
                       view->has_queued_action, describe_round_up_seconds(view->round_ms_left));
    hash = mix_text(mix_text(hash, view->leader_name), danger);
    VEC_EACH (name, view->awaited_names)
        hash = mix_text(hash, *name);
    return hash;
}

uint64_t region_hash_compute_separator(const char *notice, TextAttributes attributes) {
    return mix_text(mix_value(1, attributes), notice);
}
