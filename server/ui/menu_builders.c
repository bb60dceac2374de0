#include "ui/menu_builders.h"

#include <assert.h>

#include "definitions/item_variant.h"
#include "definitions/random.h"
#include "ui/descriptions.h"
#include "ui/effect_descriptions.h"

InventoryChoice menu_get_inventory_choice(const View *view, int choice_index) {
    if (choice_index < 0)
        return (InventoryChoice){};
    if (choice_index < view->inventory_count)
        return (InventoryChoice){.stack = view->inventory[choice_index]};
    choice_index -= view->inventory_count;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (view->equipped[slot] && choice_index-- == 0)
            return (InventoryChoice){.stack = {view->equipped[slot], 1}, .is_equipped = true};
    if (choice_index == 0 && view->gold)
        return (InventoryChoice){.stack = {&view->definitions->items.items[ITEM_GOLD], view->gold}};
    return (InventoryChoice){};
}

static MenuRow make_item_row(MessageFormatter *formatter, const ItemDefinition *item,
                             const char *text) {
    return (MenuRow){.text = text,
                     .detail = describe_item_effects(formatter, item),
                     .description = FORMAT_SENTENCE(formatter, item->description),
                     .attributes = item->appearance.colour,
                     .is_choice = true};
}

// A row keeps its id while its charges or fuel change, unless only those tell it from another row.
static MenuChoiceId get_inventory_choice_id(const View *view, InventoryChoice choice) {
    const ItemDefinition *item = choice.stack.item;
    int similar_count = 0;
    for (int i = 0; !choice.is_equipped && i < view->inventory_count; i++)
        similar_count += item_is_same_model(view->inventory[i].item, item);
    uint64_t id = rng_mix((uintptr_t)item_get_base(item), (uint64_t)item->state.enchantment);
    id = random_mix_text(id, item->state.affix_id ? item->state.affix_id : "");
    return rng_mix(id, similar_count > 1 ? (uintptr_t)item : choice.is_equipped);
}

void menu_build_inventory(MenuModel *menu, MessageFormatter *formatter, const View *view,
                          bool is_line_mode) {
    menu_reset(
        menu, FORMAT_MESSAGE(formatter, LABEL_INVENTORY),
        FORMAT_MESSAGE(formatter, is_line_mode ? LABEL_INVENTORY_TYPED : LABEL_INVENTORY_KEYS));
    menu_add_heading(menu, FORMAT_MESSAGE(formatter, LABEL_PACK, .n = view->inventory_count,
                                          .m = INVENTORY_MAX_STACKS));
    for (int i = 0;; i++) {
        InventoryChoice choice = menu_get_inventory_choice(view, i);
        if (!choice.stack.item)
            break;
        if (i >= view->inventory_count && (i == view->inventory_count || !choice.is_equipped))
            menu_add_heading(
                menu, FORMAT_MESSAGE(formatter, choice.is_equipped ? LABEL_WORN : LABEL_PURSE));
        MenuRow row = make_item_row(formatter, choice.stack.item, nullptr);
        row.text = describe_stack(formatter, choice.stack);
        row.choice_id = get_inventory_choice_id(view, choice);
        menu_add_row(menu, row);
    }
}

static bool is_usable(const SkillState *state) {
    return state->is_known && state->skill->ability.targeting != TARGETING_NONE;
}

static bool is_same_branch(const View *view, int a, int b) {
    const char *const *english = view->definitions->message_catalog.languages.items[0].texts;
    return strcmp(english[view->skills[a].skill->branch], english[view->skills[b].skill->branch]) ==
           0;
}

static int find_first_in_branch(const View *view, int skill_index) {
    int first = 0;
    while (!is_same_branch(view, first, skill_index))
        first++;
    return first;
}

int menu_get_skill_index(const View *view, int choice_index) {
    for (int i = 0; i < view->skill_count; i++)
        if (is_usable(&view->skills[i]) && choice_index-- == 0)
            return i;
    for (int branch = 0; branch < view->skill_count; branch++)
        for (int i = branch; i < view->skill_count; i++)
            if (!is_usable(&view->skills[i]) && find_first_in_branch(view, i) == branch &&
                choice_index-- == 0)
                return i;
    return -1;
}

static const char *describe_skill_state(MessageFormatter *formatter, const View *view,
                                        const SkillState *state) {
    const Skill *skill = state->skill;
    if (is_usable(state))
        return FORMAT_MESSAGE(formatter, LABEL_SKILL_COST, .n = skill->mana_cost);
    if (state->is_known || state->is_learnable)
        return FORMAT_MESSAGE(formatter,
                              state->is_known ? LABEL_SKILL_KNOWN : LABEL_SKILL_LEARNABLE);
    if (view->rank < skill->minimum_rank)
        return FORMAT_MESSAGE(formatter, LABEL_SKILL_RANK, .n = skill->minimum_rank);
    if (skill->prerequisite && !view->skills[skill->prerequisite - view->class->skills].is_known)
        return FORMAT_MESSAGE(formatter, LABEL_SKILL_AFTER, .what.id = skill->prerequisite->name);
    return FORMAT_MESSAGE(formatter, LABEL_SKILL_NO_POINT);
}

static void add_skill_row(MenuModel *menu, MessageFormatter *formatter, const View *view,
                          const SkillState *state) {
    const Skill *skill = state->skill;
    const char *effects =
        describe_effects(formatter, &skill->ability, skill->stat_bonuses, skill->resistances);
    TextAttributes unlearnt_attributes = state->is_learnable ? COLOUR_LIME : COLOUR_GREY;
    menu_add_row(
        menu,
        (MenuRow){.text = formatter_format_title(formatter, skill->name),
                  .detail = describe_skill_state(formatter, view, state),
                  .description = formatter_join_texts(
                      formatter, FORMAT_SENTENCE(formatter, skill->description), " ",
                      *effects ? FORMAT_MESSAGE(formatter, LABEL_BRACKETS, .text = effects) : ""),
                  .attributes = state->is_known ? COLOUR_SKY : unlearnt_attributes,
                  .is_choice = true,
                  .choice_id = (uintptr_t)skill});
}

void menu_build_skills(MenuModel *menu, MessageFormatter *formatter, const View *view,
                       bool is_line_mode) {
    menu_reset(menu, FORMAT_MESSAGE(formatter, LABEL_SKILLS, .n = view->skill_points),
               FORMAT_MESSAGE(formatter, is_line_mode ? LABEL_SKILLS_TYPED : LABEL_SKILLS_KEYS));
    int last_group = -2;
    for (int choice_index = 0; choice_index < view->skill_count; choice_index++) {
        int skill_index = menu_get_skill_index(view, choice_index);
        assert(skill_index >= 0);
        const SkillState *state = &view->skills[skill_index];
        int group = is_usable(state) ? -1 : find_first_in_branch(view, skill_index);
        if (group != last_group)
            menu_add_heading(menu, formatter_format_title(
                                       formatter, group < 0 ? LABEL_READY : state->skill->branch));
        last_group = group;
        add_skill_row(menu, formatter, view, state);
    }
}

bool menu_is_shop_dialogue(const View *view) {
    return view->dialogue.choices.count && view->dialogue.choices.items[0].item;
}

void menu_build_dialogue(MenuModel *menu, MessageFormatter *formatter, const View *view,
                         bool is_line_mode) {
    const DialogueView *dialogue = &view->dialogue;
    bool is_shop = menu_is_shop_dialogue(view);
    const char *speech = formatter_format_sentence(formatter, &dialogue->speech);
    MessageId footer_label = is_shop ? LABEL_TRADE_KEYS : LABEL_DIALOGUE_KEYS;
    menu_reset(menu,
               formatter_join_texts(formatter, formatter_format_title(formatter, dialogue->speaker),
                                    ": ", is_shop && !is_line_mode ? speech : ""),
               FORMAT_MESSAGE(formatter, is_line_mode ? LABEL_DIALOGUE_TYPED : footer_label));
    if (!is_shop) {
        menu_add_row(menu, (MenuRow){.text = speech, .attributes = COLOUR_SAND});
        menu_add_row(menu, (MenuRow){});
    }
    VEC_EACH (choice, dialogue->choices) {
        MenuRow row = choice->item ? make_item_row(formatter, choice->item, nullptr)
                                   : (MenuRow){.is_choice = true};
        row.text = formatter_format_sentence(formatter, &choice->text);
        row.choice_id = (MenuChoiceId)choice->text.id << 32 | (MenuChoiceId)choice->text.what.id;
        row.choice_id = choice->item ? (uintptr_t)choice->item : row.choice_id;
        menu_add_row(menu, row);
    }
}

const VisibleCreature *menu_get_recipient(const View *view, int choice_index) {
    VEC_EACH (creature, view->creatures)
        if (creature->type == VISIBLE_HERO && choice_index-- == 0)
            return creature;
    return nullptr;
}

void menu_build_recipients(MenuModel *menu, MessageFormatter *formatter, const View *view,
                           const ItemDefinition *item) {
    menu_reset(menu, FORMAT_SENTENCE(formatter, LABEL_GIVE_TO, .what = item_make_name(item)),
               FORMAT_MESSAGE(formatter, LABEL_DIALOGUE_KEYS));
    for (int i = 0; menu_get_recipient(view, i); i++) {
        const VisibleCreature *hero = menu_get_recipient(view, i);
        menu_add_row(menu, (MenuRow){.text = formatter_format_display_name(formatter, hero->name),
                                     .attributes = hero->colour,
                                     .is_choice = true,
                                     .choice_id = hero->id});
    }
    if (!menu->choice_count)
        menu_add_row(menu, (MenuRow){.text = FORMAT_SENTENCE(formatter, LABEL_NO_RECEIVER)});
}

void menu_build_party(MenuModel *menu, MessageFormatter *formatter, const View *view) {
    menu_reset(menu, FORMAT_MESSAGE(formatter, LABEL_PARTY), nullptr);
    menu_add_row(menu, (MenuRow){.text = FORMAT_SENTENCE(
                                     formatter, view->pace_ms ? NOTE_PACE : NOTE_NO_PARTY,
                                     .what.id = LABEL_PACE_NORMAL + (MessageId)view->pace,
                                     .n = describe_round_up_seconds(view->pace_ms))});
    for (const PartyMemberView *member = view->party; member < view->party + view->party_count;
         member++) {
        const char *position = describe_member_position(formatter, view, member);
        formatter_add_to_list(formatter,
                              FORMAT_MESSAGE(formatter, LABEL_HEALTH_OF, .n = member->health,
                                             .m = member->max_health));
        formatter_add_to_list(formatter, position);
        formatter_add_to_list(formatter, describe_alert_state(formatter, member->presence));
        menu_add_row(menu, (MenuRow){member->name, formatter_finish_list(formatter),
                                     .attributes = member->colour});
    }
    VEC_EACH (name, view->offline_member_names)
        menu_add_row(menu, (MenuRow){*name, FORMAT_MESSAGE(formatter, LABEL_OFFLINE),
                                     .attributes = COLOUR_STONE});
}

void menu_build_journal(MenuModel *menu, MessageFormatter *formatter, const View *view) {
    menu_reset(menu, FORMAT_MESSAGE(formatter, LABEL_JOURNAL), nullptr);
    VEC_EACH (entry, view->journal) {
        if (!entry->task)
            continue;
        menu_add_heading(menu, formatter_format_title(formatter, entry->title));
        MenuRow row = {.text = FORMAT_SENTENCE(formatter, entry->task, .n = entry->completed_count,
                                               .m = entry->required_count)};
        if (entry->required_count > 1)
            row.detail = FORMAT_MESSAGE(formatter, LABEL_PROGRESS, .n = entry->completed_count,
                                        .m = entry->required_count);
        menu_add_row(menu, row);
    }
    if (!menu->rows.count)
        menu_add_row(menu, (MenuRow){.text = FORMAT_SENTENCE(formatter, LABEL_NO_QUESTS)});
    bool has_heading = false;
    VEC_EACH (entry, view->journal) {
        if (entry->task)
            continue;
        if (!has_heading)
            menu_add_heading(menu, FORMAT_MESSAGE(formatter, LABEL_FINISHED));
        has_heading = true;
        menu_add_row(menu, (MenuRow){.text = formatter_format_title(formatter, entry->title),
                                     .attributes = COLOUR_GREEN});
    }
}

static void add_fraction_row(MenuModel *menu, MessageFormatter *formatter, MessageId name,
                             int value, int maximum) {
    menu_add_row(menu, (MenuRow){.text = formatter_format_name(formatter, name),
                                 .detail = FORMAT_MESSAGE(formatter, LABEL_PROGRESS, .n = value,
                                                          .m = maximum)});
}

void menu_build_hero_sheet(MenuModel *menu, MessageFormatter *formatter, const View *view) {
    menu_reset(menu, view->name, nullptr);
    menu_add_heading(menu, FORMAT_SENTENCE(formatter, LABEL_RANK, .what.id = view->class->name,
                                           .n = view->rank));
    add_fraction_row(menu, formatter, LABEL_EXPERIENCE, view->experience,
                     view->next_rank_experience);
    add_fraction_row(menu, formatter, LABEL_STAT_HEALTH, view->health, view->stats[STAT_HEALTH]);
    add_fraction_row(menu, formatter, LABEL_STAT_MANA, view->mana, view->stats[STAT_MANA]);
    for (Stat stat = STAT_ACCURACY; stat < STAT_COUNT; stat++)
        if (view->stats[stat])
            menu_add_row(
                menu, (MenuRow){.text = describe_stat(formatter, stat),
                                .detail = formatter_format_number(formatter, view->stats[stat])});
    if (view->party_count)
        menu_add_heading(menu, FORMAT_MESSAGE(formatter, LABEL_PARTY));
    for (int i = 0; i < view->party_count; i++) {
        const PartyMemberView *member = &view->party[i];
        formatter_add_to_list(formatter,
                              FORMAT_MESSAGE(formatter, LABEL_HEALTH_OF, .n = member->health,
                                             .m = member->max_health));
        formatter_add_to_list(formatter,
                              member->is_on_same_level
                                  ? describe_bearing(formatter, view->position, member->position)
                                  : describe_level(formatter, member->level_name, member->depth));
        menu_add_row(menu, (MenuRow){.text = member->name,
                                     .detail = formatter_finish_list(formatter),
                                     .attributes = member->colour});
    }
    VEC_EACH (active, view->statuses) {
        const char *effects = describe_status_definition(formatter, active->definition);
        menu_add_heading(menu, FORMAT_MESSAGE(formatter, LABEL_STATUS_TURNS,
                                              .what.id = active->definition->name,
                                              .n = active->turns_left));
        menu_add_row(menu, (MenuRow){.text = effects});
    }
}

const char *menu_format_log_entry(MessageFormatter *formatter, const MessageLogEntry *entry) {
    if (entry->repeat_count == 1)
        return entry->text;
    return FORMAT_MESSAGE(formatter, LABEL_REPEATED, .text = entry->text, .n = entry->repeat_count);
}

void menu_build_message_log(MenuModel *menu, MessageFormatter *formatter,
                            const MessageLog *message_log) {
    menu_reset(menu, FORMAT_MESSAGE(formatter, LABEL_MESSAGES), nullptr);
    for (MessageLogEntry entry = {}; message_log_get_newer(message_log, &entry);)
        menu_add_row(menu, (MenuRow){.text = menu_format_log_entry(formatter, &entry),
                                     .attributes = message_log_get_attributes(entry.category)});
}

void menu_add_leaderboard_entry(MenuModel *menu, MessageFormatter *formatter,
                                const LeaderboardEntry *entry, int ranking) {
    MessageId class = entry->class ? entry->class->name : MESSAGE_ID_NONE;
    formatter_add_to_list(
        formatter, FORMAT_MESSAGE(formatter, LABEL_RANK, .what.id = class, .n = entry->rank));
    if (ranking)
        formatter_add_to_list(
            formatter,
            FORMAT_MESSAGE(formatter, LABEL_FEATS, .n = entry->experience, .m = entry->max_depth));
    menu_add_row(menu,
                 (MenuRow){.label = ranking ? formatter_format_number(formatter, ranking) : nullptr,
                           .text = entry->name,
                           .detail = formatter_finish_list(formatter),
                           .attributes = COLOUR_WHITE});
}
