#include "content/item_list_parser.h"

#include "content/token_parser.h"

static constexpr int MAX_STACK_COUNT = 999;

// Parses "ID", "COUNT ID" or "CHANCE% ID", as `type` allows. Returns null after a fault.
static const ItemDefinition *parse_item_amount(LoadContext *context, const RecordEntry *entry,
                                               FieldType type, char *element, int *amount) {
    char *last_space = strrchr(element, ' ');
    char *percent = strchr(element, '%');
    if (type == FIELD_DROPS && !percent) {
        load_context_add_fault(context, entry->location,
                               "a drop is a chance and an item, as in 25%% %s",
                               last_space ? last_space + 1 : element);
        return nullptr;
    }
    char *separator = type == FIELD_DROPS ? percent : last_space;
    if (type == FIELD_ITEMS || !separator)
        return field_parser_find_definition(context, entry->location, "item", element);

    *separator = '\0';
    IntRange limits = {1, type == FIELD_DROPS ? 100 : MAX_STACK_COUNT};
    const char *value_name = type == FIELD_DROPS ? "a chance" : "a count";
    if (!token_parse_integer(context, entry->location, value_name, text_file_trim(element), limits,
                             amount))
        return nullptr;
    return field_parser_find_definition(context, entry->location, "item",
                                        text_file_trim(separator + 1));
}

void item_list_parser_parse_entry(LoadContext *context, const RecordEntry *entry, FieldType type,
                                  void *list) {
    typeof(((Npc *)nullptr)->shop_items) *items = list;
    typeof(((HeroClass *)nullptr)->starting_items) *stacks = list;
    typeof(((MonsterDefinition *)nullptr)->drops) *drops = list;
    char *rest = entry->value;
    for (char *element = token_split_list(&rest); element; element = token_split_list(&rest)) {
        int amount = 1;
        const ItemDefinition *item = parse_item_amount(context, entry, type, element, &amount);
        if (item && type == FIELD_ITEMS)
            VEC_PUSH(*items, item);
        else if (item && type == FIELD_STACKS)
            VEC_PUSH(*stacks, (ItemStack){item, amount});
        else if (item)
            VEC_PUSH(*drops, (MonsterDrop){item, amount});
    }
}
