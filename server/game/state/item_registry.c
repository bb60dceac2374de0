#include "game/state/item_registry.h"

// Returns the index at which `id` is, or would be inserted, in the list, which is sorted by id.
static int find_index(const Game *game, const char *id) {
    int low = 0, high = game->interned_items.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(game->interned_items.items[middle]->id, id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Returns the registered definition with the id of `item`, and first adds a copy if there is none.
static const ItemDefinition *register_item(Game *game, ItemDefinition item) {
    auto list = &game->interned_items;
    int index = find_index(game, item.id);
    if (index < list->count && strcmp(list->items[index]->id, item.id) == 0)
        return list->items[index];

    // One allocation holds the definition, followed by its id and its affix's id.
    const char *affix_id = item.state.affix_id ? item.state.affix_id : "";
    size_t id_size = strlen(item.id) + 1, affix_id_size = strlen(affix_id) + 1;
    ItemDefinition *copy = alloc_zeroed(1, sizeof *copy + id_size + affix_id_size);
    *copy = item;
    copy->id = memcpy(copy + 1, item.id, id_size);
    if (*affix_id)
        copy->state.affix_id = memcpy((char *)(copy + 1) + id_size, affix_id, affix_id_size);

    VEC_PUSH(*list, copy);
    for (int i = list->count - 1; i > index; i--)
        list->items[i] = list->items[i - 1];
    return list->items[index] = copy;
}

const ItemDefinition *item_registry_intern(Game *game, const ItemDefinition *item,
                                           ItemState state) {
    const ItemDefinition *base = item_get_base(item);
    Buffer id = {};
    item_id_format(&id, base, state);
    const ItemDefinition *interned =
        item_id_has_state(buffer_get_text(&id))
            ? register_item(game, item_derive_variant(&game->world->definitions, base, state,
                                                      buffer_get_text(&id)))
            : base;
    buffer_free(&id);
    return interned;
}

const ItemDefinition *item_registry_resolve(Game *game, const ItemDefinition *reference) {
    return reference->base ? item_registry_intern(game, reference, reference->state) : reference;
}

const ItemDefinition *item_registry_restore(Game *game, const char *id) {
    const Definitions *definitions = &game->world->definitions;
    char *tokens = alloc_string(id);
    ItemIdParts parts;
    const ItemDefinition *item =
        item_id_parse(tokens, &parts) ? world_find_item(game->world, parts.base_id) : nullptr;
    if (!item) {
        ItemDefinition placeholder = definitions->items.items[ITEM_UNKNOWN];
        placeholder.id = id;
        item = register_item(game, placeholder);
    } else if (strstr(id, "+0")) {
        // A spawn of a stored level, which must stay distinct from its base so as not to be rolled.
        item = register_item(game, item_derive_variant(definitions, item, parts.state, id));
    } else if (item_id_has_state(id)) {
        item = item_registry_intern(game, item, parts.state);
    }
    free(tokens);
    return item;
}
