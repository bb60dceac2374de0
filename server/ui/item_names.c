#include "ui/item_names.h"

const char *item_name_format_fuel(MessageFormatter *formatter, const ItemDefinition *light) {
    return light && light->max_fuel
               ? FORMAT_MESSAGE(formatter, LABEL_FUEL_PERCENT, .n = item_get_remaining(light))
               : "";
}

void item_name_append_state(const Language *language, Buffer *out, const ItemDefinition *item) {
    if (item->state.enchantment)
        buffer_format(out, " %+d", item->state.enchantment);

    // The caller's formatter may be in the middle of a list.
    MessageFormatter formatter = {.language = language};
    if (item->state.affix_id)
        formatter_add_to_list(
            &formatter,
            formatter_format_name(&formatter, item->affix ? item->affix->name : LABEL_FADED_AFFIX));
    int remaining = item_get_remaining(item);
    if (item->charges.high)
        ADD_TO_LIST(&formatter, remaining == 1 ? LABEL_ONE_CHARGE : LABEL_CHARGES, .n = remaining);
    else if (remaining < item_get_capacity(item))
        formatter_add_to_list(&formatter, item_name_format_fuel(&formatter, item));
    if (formatter.list.length)
        buffer_format(out, " (%s)", formatter_finish_list(&formatter));
    formatter_free(&formatter);
}
