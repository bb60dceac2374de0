#include "game/state/hero.h"

void hero_free(Hero *hero) {
    VEC_EACH (explored_map, hero->record.explored_maps)
        explored_map_free(*explored_map);
    VEC_FREE(hero->record.explored_maps);
    VEC_FREE(hero->creature.statuses);
    flag_set_free(&hero->record.flags);
    VEC_FREE(hero->record.ignored_names);
    VEC_EACH (mail, hero->record.unread.mail)
        free(mail->text);
    VEC_FREE(hero->record.unread.mail);
    VEC_FREE(hero->social.offers);
    VEC_FREE(hero->social.trade.stacks);
    VEC_FREE(hero->turn.suspended_pursuer_ids);
    VEC_FREE(hero->turn.auto_action.path);
    VEC_FREE(hero->turn.visited_item_cells);
    VEC_FREE(hero->perception.noticed_ids);
    VEC_FREE(hero->turn.shop_stock);
    VEC_FREE(hero->turn.pursuers);
    VEC_FREE(hero->turn.action_queue);
    free(hero->perception.heat_fov.fov);
    free(hero->perception.light_fov.fov);
    free(hero->record.quests);
    VEC_EACH (stage, hero->record.completed_stages)
        free(stage->id);
    VEC_FREE(hero->record.completed_stages);
    VEC_EACH (id, hero->record.dormant_skills)
        free(*id);
    VEC_FREE(hero->record.dormant_skills);
    free(hero);
}

int hero_find_ignored_index(const Hero *hero, const char *folded_name) {
    for (int i = 0; i < hero->record.ignored_names.count; i++)
        if (strcmp(hero->record.ignored_names.items[i].folded_name, folded_name) == 0)
            return i;
    return -1;
}

bool hero_is_ignoring_display_name(const Hero *hero, const char *name) {
    char display_name[ACCOUNT_NAME_SIZE], folded_name[ACCOUNT_NAME_SIZE];
    return hero->record.ignored_names.count &&
           account_name_validate(name, display_name, folded_name) &&
           hero_is_ignoring(hero, folded_name);
}

ExploredMap *hero_find_explored_map(const Hero *hero, uint64_t layout_hash) {
    VEC_EACH (explored_map, hero->record.explored_maps)
        if ((*explored_map)->layout_hash == layout_hash)
            return *explored_map;
    return nullptr;
}

ExploredMap *hero_ensure_explored_map(Hero *hero, uint64_t layout_hash) {
    ExploredMap *existing = hero_find_explored_map(hero, layout_hash);
    if (existing)
        return existing;
    VEC_PUSH(hero->record.explored_maps, explored_map_create(layout_hash));
    return hero->record.explored_maps.items[hero->record.explored_maps.count - 1];
}
