#include "view/view.h"

void view_free(View *view) {
    if (view->spectator_map)
        explored_map_free(view->spectator_map);
    VEC_FREE(view->creatures);
    VEC_FREE(view->fields);
    VEC_FREE(view->nearest_fields);
    VEC_FREE(view->threatened_cells);
    VEC_FREE(view->awaited_names);
    VEC_FREE(view->offline_member_names);
    VEC_FREE(view->owned_gold);
    VEC_FREE(view->journal);
    VEC_FREE(view->dialogue.choices);
}

Visibility view_get_visibility(const View *view, Point cell) {
    Visibility best = VISIBILITY_NONE;
    for (int i = 0; i < view->vision_count; i++) {
        Visibility visibility = view_get_visibility_in_vision(view->visions[i], cell);
        best = visibility > best ? visibility : best;
    }
    return best;
}

const VisibleCreature *view_find_creature_at(const View *view, Point cell) {
    VEC_EACH (creature, view->creatures)
        if (point_equal(creature->position, cell))
            return creature;
    return nullptr;
}
