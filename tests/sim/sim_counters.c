#include "sim_counters.h"

#include <stdio.h>

#include "base/count_of.h"
#include "content/schema.h"
#include "content/script_syntax.h"

static const char *const counter_names[COUNT_EFFECTS] = {
    [COUNT_ACTIONS] = "actions",
    [COUNT_LOGINS] = "logins",
    [COUNT_TAKEOVERS] = "takeovers",
    [COUNT_HERO_TURNS] = "hero turns",
    [COUNT_MONSTER_TURNS] = "monster turns",
    [COUNT_DEATHS] = "deaths",
    [COUNT_GIFTS] = "gifts",
    [COUNT_TRADES] = "trades in shops",
    [COUNT_SHARED_ROUNDS] = "shared rounds",
    [COUNT_STRANGER_TIMEOUTS] = "strangers' timeouts",
    [COUNT_FAST_PACE_TIMEOUTS] = "timeouts of the fast pace",
    [COUNT_NORMAL_PACE_TIMEOUTS] = "timeouts of the normal pace",
    [COUNT_SLOW_PACE_TIMEOUTS] = "timeouts of the slow pace",
    [COUNT_ATTACKS_AFTER_PACE_TIMEOUT] = "attacks on heroes that let the pace expire",
    [COUNT_PURSUITS_RESUMED] = "pursuits resumed after a pause",
    [COUNT_AWAY_TIMEOUTS] = "away timeouts",
    [COUNT_WALL_BUMPS] = "steps into impassable tiles",
    [COUNT_DOORS_OPENED] = "doors opened by a step",
    [COUNT_QUEUED_ACTIONS] = "queued actions run",
    [COUNT_ACTIONS_REPLACED] = "queued actions replaced",
    [COUNT_QUEUE_OVERFLOWS] = "actions discarded by a full queue",
    [COUNT_FREE_INPUTS] = "look, menu and chat inputs checked",
    [COUNT_DELIBERATE_SWAPS] = "deliberate swaps",
    [COUNT_AUTOMATIC_SWAPS] = "automatic swaps",
    [COUNT_SWAPS_LIMITED] = "swaps at the displacement limit",
    [COUNT_WAITS_BEHIND_HEROES] = "turns spent behind a busy hero",
    [COUNT_ARRIVALS_ON_OCCUPIED_CELLS] = "arrivals on occupied cells",
    [COUNT_WOUNDED_RECONNECTIONS] = "reconnections of wounded heroes",
    [COUNT_OFFLINE_DEATHS_REPORTED] = "deaths reported at the next login",
    [COUNT_OFFLINE_TELLS_DELIVERED] = "offline tells delivered",
    [COUNT_PACE_CHANGES] = "pace changes announced",
    [COUNT_FOLLOW_STEPS] = "steps towards a companion",
    [COUNT_TRAVELS_TO_COMPANIONS] = "commands to travel to a companion",
    [COUNT_PINGS] = "pings",
    [COUNT_JOINS] = "heroes moved to a party by consent",
    [COUNT_KNOCKOUTS] = "knockouts",
    [COUNT_REVIVALS] = "revivals",
    [COUNT_OWNED_GOLD_TAKEN] = "notices of fallen gold taken",
    [COUNT_HERO_TRADES] = "trade completions announced",
    [COUNT_DISMISSALS] = "dismissal notices",
    [COUNT_IGNORES] = "ignore list notices",
    [COUNT_UNIGNORES] = "heroes unignored",
    [COUNT_EMOTES] = "emotes received",
    [COUNT_REPLIES] = "replies typed to a known sender",
    [COUNT_SPECTATOR_INPUTS] = "chat lines of spectators",
    [COUNT_COUNTDOWNS_CHECKED] = "countdowns checked",
    [COUNT_PARTIES_AUDITED] = "parties audited",
    [COUNT_LEVELS_LOADED] = "evicted levels loaded",
    [COUNT_COMMITS] = "commits",
    [COUNT_CRASHES] = "crashes",
    [COUNT_RELOADS] = "reloads",
    [COUNT_RESTARTS] = "restarts",
    [COUNT_ABANDONED_OPERATIONS] = "reloads and restarts abandoned",
    [COUNT_CONNECTIONS_ADOPTED] = "connections adopted",
    [COUNT_RESUME_TOKENS_PRESENTED] = "resume tokens presented",
    [COUNT_HEROES_RESUMED] = "heroes resumed after a reload or restart",
    [COUNT_INSTANCES_RESTORED] = "instances restored after a crash",
    [COUNT_INSTANCES_CLOSED] = "instances closed",
    [COUNT_VIEWS_CHECKED] = "views checked",
    [COUNT_SHARED_VIEWS_CHECKED] = "views checked with shared vision",
    [COUNT_INSTANCE_VIEWS_CHECKED] = "views checked in level instances",
    [COUNT_EXPLORED_MAPS_CHECKED] = "explored maps checked",
    [COUNT_SCREENS_CHECKED] = "screens checked",
    [COUNT_AUDITS] = "database audits",
    [COUNT_WIND_UPS] = "wind-ups begun",
    [COUNT_WIND_UPS_COMPLETED] = "wind-ups completed",
    [COUNT_STAIR_PURSUITS] = "pursuits up or down stairs",
    [COUNT_THEFTS] = "thefts",
    [COUNT_PUSHES] = "heroes pushed",
    [COUNT_PULLS] = "heroes pulled",
    [COUNT_TELEPORTS] = "heroes teleported",
    [COUNT_LIGHTS_EXTINGUISHED] = "lights extinguished by an effect",
    [COUNT_SECRETS_REVEALED] = "secrets revealed",
    [COUNT_STUNNED_TURNS] = "turns lost by stunned heroes",
    [COUNT_SLOWED_ACTIONS] = "actions of slowed heroes",
    [COUNT_CONFUSED_STEPS] = "random steps of confused heroes",
    [COUNT_LOCKS_REJECTED] = "locks tried without a key",
    [COUNT_KEYS_CONSUMED] = "keys consumed",
    [COUNT_KEYS_KEPT] = "locks opened with a key that is kept",
    [COUNT_CHARGES_USED] = "charges used",
    [COUNT_LAST_CHARGES_USED] = "items consumed with their last charge",
    [COUNT_ITEMS_IMPROVED] = "items recharged, refuelled or enchanted",
    [COUNT_FUEL_EXHAUSTIONS] = "lights that ran out of fuel",
    [COUNT_TILES_BURNT] = "tiles burnt",
    [COUNT_TILE_LIGHT_CHANGES] = "tile lights changed",
    [COUNT_LEVEL_RESETS] = "level resets",
    [COUNT_BRANCH_ARRIVALS] = "actions that led to a level of a side branch",
    [COUNT_VAULT_VISITS] = "arrivals on levels with a vault",
    [COUNT_HERO_FLAG_EFFECTS] = "effects on hero flags",
    [COUNT_LEVEL_FLAG_EFFECTS] = "effects on level flags",
    [COUNT_COMPANION_EFFECTS] = "heroes' effects on companions",
    [COUNT_TILE_ENTER_EVENTS] = "on_enter lists of tiles",
    [COUNT_TILE_BUMP_EVENTS] = "on_bump lists of tiles",
    [COUNT_FIELD_TURN_EVENTS] = "each_turn lists of fields",
    [COUNT_STATUS_TURN_EVENTS] = "each_turn lists of statuses",
    [COUNT_STATUS_END_EVENTS] = "on_end lists of statuses",
    [COUNT_MONSTER_TURN_EVENTS] = "each_turn lists of monsters",
    [COUNT_MONSTER_ALERT_EVENTS] = "on_alert lists of monsters",
    [COUNT_MONSTER_HURT_EVENTS] = "on_hurt lists of monsters",
    [COUNT_MONSTER_NOISE_EVENTS] = "on_noise lists of monsters",
    [COUNT_MONSTER_DEATH_EVENTS] = "on_death lists of monsters",
    [COUNT_PHASE_EVENTS] = "phases entered",
    [COUNT_TRIGGER_ELSE_EVENTS] = "else lists of triggers",
    [COUNT_AFFIX_EVENTS] = "lists of affixes",
    [COUNT_BLIND_VIEWS_CHECKED] = "views checked of blind heroes",
    [COUNT_SMOKE_CELLS_CHECKED] = "visible opaque fields checked",
    [COUNT_GLOWING_CELLS_CHECKED] = "visible glowing fields checked",
    [COUNT_UNSEEN_FIELDS_CHECKED] = "unseen fields checked",
    [COUNT_THREATENED_CELLS_CHECKED] = "visible threatened cells checked",
    [COUNT_UNSEEN_THREATS_CHECKED] = "unseen threatened cells checked",
    [COUNT_HIDDEN_TRAPS_CHECKED] = "hidden traps checked in visible cells",
    [COUNT_INVISIBLE_CREATURES_CHECKED] = "invisible creatures checked in visible cells",
    [COUNT_SHADES_CHECKED] = "concealed shades checked in visible cells",
    [COUNT_FIELDS_AUDITED] = "fields audited",
    [COUNT_STOLEN_STACKS_AUDITED] = "stolen stacks audited",
};

// Returns the world file's word for the member `index` of the range that begins at `first_counter`,
// or null if that word is not exported.
static const char *find_range_word(SimCounter first_counter, int index) {
    if (first_counter == COUNT_EFFECTS)
        return effect_syntax[index].word;
    if (first_counter == COUNT_TRUE_CONDITIONS || first_counter == COUNT_FALSE_CONDITIONS)
        return condition_syntax[index].word;
    return first_counter == COUNT_TRAIT_TURNS ? schema_trait_words[index] : nullptr;
}

const char *sim_get_counter_name(SimCounter counter) {
    static const struct {
        SimCounter first_counter;
        const char *prefix;
    } ranges[] = {
        {COUNT_EFFECTS, "applications of effect"},
        {COUNT_TRUE_CONDITIONS, "true results of condition"},
        {COUNT_FALSE_CONDITIONS, "false results of condition"},
        {COUNT_HERO_STATUS_TURNS, "hero turns with StatusFlag bit"},
        {COUNT_MONSTER_STATUS_TURNS, "monster turns with StatusFlag bit"},
        {COUNT_TRAIT_TURNS, "turns of alert monsters with trait"},
        {COUNT_TRIGGER_EVENTS, "do lists of triggers with TriggerEvent"},
        {COUNT_EQUIPMENT_EVENTS, "lists of equipment with EquipmentEvent"},
        {COUNT_GENERATOR_VISITS, "arrivals on levels with GeneratorType"},
    };
    static char name[80];
    if (counter < COUNT_EFFECTS)
        return counter_names[counter];
    auto range = &ranges[COUNT_OF(ranges) - 1];
    while (counter < range->first_counter)
        range--;
    int index = (int)(counter - range->first_counter);
    const char *word = find_range_word(range->first_counter, index);
    if (word)
        snprintf(name, sizeof name, "%s %s", range->prefix, word);
    else
        snprintf(name, sizeof name, "%s %d", range->prefix, index);
    return name;
}
