#include "game/perception/notify.h"

#include "game/perception/perception_query.h"
#include "game/state/action_queue.h"
#include "game/state/dirty_tracking.h"
#include "game/state/spatial_query.h"

void notify_hero(Game *game, Hero *hero, Message message) {
    if (!hero->listener || message.id == MESSAGE_ID_NONE)
        return;
    hero->listener->on_message(hero->listener_context, &message);
    dirty_mark_view(game, hero);
}

int notify_rejection(Game *game, Hero *hero, Message message) {
    notify_hero(game, hero, message);
    return 0;
}

void notify_party(Game *game, const Hero *hero, Message message) {
    message.is_private = !hero->record.preferences.allows_spectators;
    if (hero->social.party)
        VEC_EACH (member, hero->social.party->members)
            if (*member != hero)
                notify_hero(game, *member, message);
}

static bool is_identified(Visibility sense) {
    return sense == VISIBILITY_CLEAR || sense == VISIBILITY_HEAT;
}

DisplayName notify_get_perceived_name(const Hero *recipient, const Creature *creature) {
    Visibility sense = perception_sense_creature(recipient, creature);
    if (!is_identified(sense))
        return make_translated_name(sense == VISIBILITY_DIM ? NOTE_SHAPE : NOTE_SOMETHING);
    return make_creature_name(creature);
}

void notify_observers(Game *game, MessageId message_id, const Creature *who, const Creature *what) {
    const Level *level = who->level;
    for (SpatialIterator nearby =
             spatial_query_radius(level, who->position, level->max_sight_radius);
         spatial_next_hero(&nearby);) {
        Hero *recipient = nearby.hero;
        if (nearby.creature == who || nearby.creature == what ||
            !is_identified(perception_sense_creature(recipient, who)) ||
            (what && !is_identified(perception_sense_creature(recipient, what))))
            continue;
        HeroGroup spectator_group = perception_get_spectator_group(recipient);
        notify_hero(
            game, recipient,
            (Message){
                message_id, notify_get_perceived_name(recipient, who),
                .what = what ? notify_get_perceived_name(recipient, what) : (DisplayName){},
                .is_private =
                    !is_identified(perception_sense_creature_by_group(&spectator_group, who)) ||
                    (what &&
                     !is_identified(perception_sense_creature_by_group(&spectator_group, what)))});
    }
}

void notify_interrupt(Game *game, Hero *hero) {
    hero->turn.action_queue.count = 0;
    action_queue_stop_auto_action(game, hero);
    dirty_mark_view(game, hero);
    if (hero->listener)
        hero->listener->on_interrupted(hero->listener_context);
}

void notify_stop_auto_action(Game *game, Hero *hero, Message reason) {
    // An approach is a single step, so there is nothing to stop.
    if (hero->turn.auto_action.type && !hero->turn.is_approaching)
        notify_hero(game, hero, reason);
    action_queue_stop_auto_action(game, hero);
}

void notify_stop_following(Game *game, Hero *hero) {
    const Hero *leader = party_find_member(hero, hero->turn.follow.leader_id);
    if (leader && !hero->turn.follow.ends_on_arrival)
        notify_hero(game, hero, (Message){NOTE_FOLLOW_ENDS, .who = make_hero_name(leader)});
    hero->turn.follow = (FollowState){};
    if (hero->turn.auto_action.type == AUTO_ACTION_FOLLOW)
        action_queue_stop_auto_action(game, hero);
}
