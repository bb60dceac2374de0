#include "game/snapshot/hazard_view.h"

#include "game/state/monster.h"

static int compare_definitions(const void *left, const void *right) {
    return (int)(((const VisibleField *)left)->definition -
                 ((const VisibleField *)right)->definition);
}

static void add_field(View *view, VisibleField field) {
    VEC_PUSH(view->fields, field);
    VEC_EACH (nearest, view->nearest_fields) {
        if (nearest->definition == field.definition) {
            *nearest = point_is_nearer(view->position, field.position, nearest->position)
                           ? field
                           : *nearest;
            return;
        }
    }
    VEC_PUSH(view->nearest_fields, field);
    VEC_SORT(view->nearest_fields, compare_definitions);
}

void hazard_view_fill(const Level *level, View *view) {
    view->fields.count = view->nearest_fields.count = view->threatened_cells.count = 0;
    for (int i = 0; level->field_count && i < view->vision_count; i++) {
        for (FovIterator walk = {.fov = &view->visions[i]->cells}; fov_next_cell(&walk);) {
            const FieldCell *field = level_get_field(level, walk.position);
            if (field && field->definition->appearance.glyph)
                add_field(view, (VisibleField){field->definition, walk.position});
        }
    }
    VEC_EACH (monster, level->winding_monsters)
        VEC_EACH (cell, (*monster)->wind_up.area.cells)
            if (view_get_visibility(view, *cell) &&
                level_get_apparent_tile(level, *cell)->is_walkable)
                VEC_PUSH(view->threatened_cells, *cell);
}
