#include "game/social/party.h"

#include "game/perception/notify.h"
#include "game/perception/perception_update.h"
#include "game/perception/unread_messages.h"
#include "game/social/chat.h"
#include "game/state/dirty_tracking.h"
#include "game/state/party_registry.h"

static Colour find_unused_colour(const Party *party) {
    static const Colour colours[PARTY_MAX_MEMBERS] = {COLOUR_CYAN,   COLOUR_PINK,   COLOUR_LIME,
                                                      COLOUR_ORANGE, COLOUR_VIOLET, COLOUR_BLUE};
    unsigned used_mask = 0;
    VEC_EACH (member, party->members)
        used_mask |= 1U << (*member)->social.colour;
    int index = 0;
    while (index < PARTY_MAX_MEMBERS - 1 && (used_mask >> colours[index] & 1))
        index++;
    return colours[index];
}

static void add_to_roster(Game *game, Party *party, Hero *hero) {
    RosterEntry entry = {.hero_id = hero->id};
    memcpy(entry.name, hero->name, sizeof entry.name);
    VEC_PUSH(party->roster, entry);
    party_registry_mark_dirty(game, party);
    hero->record.party_id = party->id;
}

static void put_in_play(Game *game, Party *party, Hero *hero) {
    hero->social.colour = find_unused_colour(party);
    hero->social.party = party;
    VEC_PUSH(party->members, hero);
    dirty_mark_hero(game, hero);
}

// A changed pace or membership changes how long each member's round waits.
static void mark_members_changed(Game *game, const Party *party) {
    VEC_EACH (member, party->members) {
        dirty_mark_encounter(game, *member);
        dirty_mark_view_change(game, *member, VIEW_CHANGE_URGENT);
    }
}

static void remove_from_play(Game *game, Hero *hero, MessageId announcement) {
    Party *party = hero->social.party;
    notify_party(game, hero, (Message){announcement, .who = make_hero_name(hero)});
    VEC_EACH (member, party->members)
        if (*member == hero || (*member)->turn.follow.leader_id == hero->id)
            notify_stop_following(game, *member);
    dirty_mark_hero(game, hero);
    mark_members_changed(game, party);
    hero->social.party = nullptr;
    VEC_REMOVE_VALUE(party->members, hero);
}

void party_detach_hero(Game *game, Hero *hero) {
    if (hero->social.party)
        remove_from_play(game, hero, NOTE_THEY_QUIT);
}

// Also disables shared vision, since the consent applied only to this party.
static void clear_membership(Game *game, Hero *hero) {
    hero->record.party_id = 0;
    hero->record.is_sharing_vision = false;
    dirty_mark_hero_record(game, hero);
}

static void remove_member(Game *game, Party *party, int64_t hero_id, MessageId announcement) {
    VEC_EACH (member, party->members) {
        if ((*member)->id == hero_id) {
            clear_membership(game, *member);
            remove_from_play(game, *member, announcement);
            break;
        }
    }
    VEC_REMOVE(party->roster, party_find_roster_index(party, hero_id));
    party_registry_mark_dirty(game, party);
    mark_members_changed(game, party);
}

void party_remove_from_roster(Game *game, Party *party, int64_t hero_id) {
    remove_member(game, party, hero_id, NOTE_THEY_LEAVE);
}

void party_attach_hero(Game *game, Hero *hero) {
    if (hero->record.legacy_party_id) {
        add_to_roster(game, party_registry_find_or_create(game, hero->record.legacy_party_id),
                      hero);
        hero->record.legacy_party_id = 0;
    }
    Party *party = party_registry_find(game, hero->record.party_id);
    if (!party || party_find_roster_index(party, hero->id) < 0) {
        clear_membership(game, hero);
    } else if (party->members.count >= PARTY_MAX_MEMBERS) {
        party_remove_from_roster(game, party, hero->id);
        clear_membership(game, hero);
        notify_hero(game, hero, (Message){NOTE_PARTY_FULL, .n = PARTY_MAX_MEMBERS});
    } else {
        put_in_play(game, party, hero);
        notify_party(game, hero, (Message){NOTE_THEY_RETURN, .who = make_hero_name(hero)});
    }
}

bool party_check_capacity(Game *game, Hero *requester, const Hero *member) {
    const Party *party = member->social.party;
    if (party && party->members.count >= PARTY_MAX_MEMBERS)
        return notify_rejection(game, requester,
                                (Message){NOTE_PARTY_FULL, .n = PARTY_MAX_MEMBERS});
    return !party || party->roster.count < PARTY_MAX_ROSTER_SIZE ||
           notify_rejection(game, requester,
                            (Message){NOTE_ROSTER_FULL, .n = PARTY_MAX_ROSTER_SIZE});
}

static bool has_ignore_conflict(const Party *party, const Hero *newcomer) {
    VEC_EACH (member, party->members)
        if (hero_is_ignoring(*member, newcomer->folded_name))
            return true;
    VEC_EACH (entry, party->roster)
        if (hero_is_ignoring_display_name(newcomer, entry->name))
            return true;
    return false;
}

static void create_party(Game *game, Hero *founder) {
    uint64_t id = (uint64_t)game->now_ms;
    do
        id = rng_mix((uint64_t)founder->id, id) | 1;
    while (party_registry_find(game, id));
    Party *party = party_registry_find_or_create(game, id);
    add_to_roster(game, party, founder);
    put_in_play(game, party, founder);
}

bool party_admit_hero(Game *game, Hero *requester, Hero *member, Hero *newcomer) {
    if (party_are_companions(member, newcomer))
        return true;
    if (!party_check_capacity(game, requester, member))
        return false;
    if (member->social.party && has_ignore_conflict(member->social.party, newcomer))
        return notify_rejection(game, requester,
                                (Message){NOTE_PARTY_IGNORES, .who = make_hero_name(newcomer)});
    if (newcomer->social.party)
        party_remove_from_roster(game, newcomer->social.party, newcomer->id);
    if (!member->social.party)
        create_party(game, member);
    Party *party = member->social.party;
    add_to_roster(game, party, newcomer);
    put_in_play(game, party, newcomer);
    VEC_EACH (companion, party->members) {
        (*companion)->record.loot_share = 0;
        dirty_mark_hero(game, *companion);
    }
    mark_members_changed(game, party);
    notify_hero(game, newcomer, (Message){NOTE_JOIN, .who = make_hero_name(member)});
    notify_party(game, newcomer, (Message){NOTE_THEY_JOIN, .who = make_hero_name(newcomer)});
    return true;
}

static bool check_has_party(Game *game, Hero *hero) {
    return hero->social.party || notify_rejection(game, hero, (Message){.id = NOTE_NO_PARTY});
}

void party_leave(Game *game, Hero *hero, const Command *) {
    if (!check_has_party(game, hero))
        return;
    notify_hero(game, hero, (Message){.id = NOTE_LEAVE});
    party_remove_from_roster(game, hero->social.party, hero->id);
}

// Returns -1 if no member has that name.
static int find_roster_name(const Party *party, const char *folded_query) {
    char name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    for (int i = 0; i < party->roster.count; i++)
        if (account_name_validate(party->roster.items[i].name, name, folded_name) &&
            strcmp(folded_name, folded_query) == 0)
            return i;
    return -1;
}

// Seniority keeps a newcomer from expelling the heroes that invited it.
void party_dismiss_member(Game *game, Hero *hero, const Command *command) {
    if (!check_has_party(game, hero))
        return;
    Party *party = hero->social.party;
    const char *query = command->folded_name ? command->folded_name : "";
    int index = find_roster_name(party, query);
    int own_index = party_find_roster_index(party, hero->id);
    if (index < 0 || index == own_index) {
        notify_hero(game, hero,
                    (Message){index < 0 ? NOTE_NOT_A_COMPANION : NOTE_NOT_YOURSELF, .text = query});
        return;
    }
    RosterEntry entry = party->roster.items[index];
    DisplayName name = {.hero_name = entry.name};
    if (index < own_index && party_find_member(hero, entry.hero_id)) {
        notify_hero(game, hero, (Message){NOTE_CANNOT_DISMISS, .who = name});
        return;
    }
    remove_member(game, party, entry.hero_id, MESSAGE_ID_NONE);
    unread_send_mail(game, hero, entry.hero_id, MAIL_DISMISSED, "", 0);
    VEC_EACH (member, party->members)
        notify_hero(game, *member,
                    (Message){NOTE_THEY_DISMISS, make_hero_name(hero), name, .is_private = true});
}

void party_set_pace(Game *game, Hero *hero, const Command *command) {
    if (!check_has_party(game, hero))
        return;
    Party *party = hero->social.party;
    bool is_change = command->index >= 0 && command->index < PACE_COUNT;
    if (is_change && !chat_consume_token(game, hero))
        return;
    if (is_change) {
        party->pace = (PartyPace)command->index;
        party_registry_mark_dirty(game, party);
        mark_members_changed(game, party);
    }
    Message message = {is_change ? NOTE_PACE_SET : NOTE_PACE, make_hero_name(hero),
                       make_translated_name(LABEL_PACE_NORMAL + (MessageId)party->pace),
                       .n = (int)((party_get_pace_ms(party, &game->settings) + 999) / 1000)};
    notify_hero(game, hero, message);
    if (is_change)
        notify_party(game, hero, message);
}

void party_toggle_shared_vision(Game *game, Hero *hero, const Command *) {
    if (!check_has_party(game, hero))
        return;
    hero->record.is_sharing_vision = !hero->record.is_sharing_vision;
    dirty_mark_hero(game, hero);
    perception_share_vision(game, hero);
    notify_hero(game, hero,
                (Message){.id = hero->record.is_sharing_vision ? NOTE_SHARING : NOTE_NOT_SHARING});
    notify_party(
        game, hero,
        (Message){hero->record.is_sharing_vision ? NOTE_THEY_SHARE : NOTE_THEY_STOP_SHARING,
                  .who = make_hero_name(hero)});
}
