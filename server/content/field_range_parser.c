// Parses rolls: "3", "2-6" and "2d6+1".
#include <ctype.h>

#include "base/count_of.h"
#include "content/field_parser.h"
#include "content/token_parser.h"

static constexpr int MAX_DICE_NUMBER = 10000;

// "2d6+1" is read as the range 3-13.
static void parse_dice(LoadContext *context, const RecordEntry *entry, IntRange limits,
                       IntRange *result) {
    char *rest = load_context_copy_lowercase(context, entry->value);
    const char *count_text = token_split(&rest, "d");
    int modifier_sign = strchr(rest, '+') ? 1 : -1;
    const char *sides_text = token_split(&rest, "+-");
    const char *const texts[] = {*count_text ? count_text : "1", sides_text,
                                 rest ? text_file_trim(rest) : "0"};
    const char *value_name =
        load_context_format_text(context, "each number of %s (as in 2d6+1)", entry->key);
    enum { DIE_COUNT, SIDE_COUNT, MODIFIER };
    int numbers[COUNT_OF(texts)] = {};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        if (!token_parse_integer(context, entry->location, value_name, texts[i],
                                 (IntRange){i == MODIFIER ? 0 : 1, MAX_DICE_NUMBER}, &numbers[i]))
            return;
    }
    int modifier = modifier_sign * numbers[MODIFIER];
    *result = (IntRange){numbers[DIE_COUNT] + modifier,
                         numbers[DIE_COUNT] * numbers[SIDE_COUNT] + modifier};
    if (result->low < limits.low || result->high > limits.high)
        load_context_add_fault(context, entry->location,
                               "%s must be within %d to %d, but \"%s\" is %d to %d", entry->key,
                               limits.low, limits.high, entry->value, result->low, result->high);
}

void field_parser_parse_range(LoadContext *context, const RecordEntry *entry, IntRange limits,
                              IntRange *result) {
    if (tolower((unsigned char)entry->value[strspn(entry->value, "0123456789 ")]) == 'd') {
        parse_dice(context, entry, limits, result);
        return;
    }
    // Word processors replace the hyphen of a range with an en dash.
    static constexpr char EN_DASH[] = "–";
    char *dash = strstr(entry->value, EN_DASH);
    if (dash) {
        memset(dash, ' ', strlen(EN_DASH));
        *dash = '-';
    }
    char *rest = entry->value;
    const char *low = token_split(&rest, "-");
    const char *high = rest ? text_file_trim(rest) : low;
    const char *value_name =
        load_context_format_text(context, "each end of %s (low-high)", entry->key);
    if (token_parse_integer(context, entry->location, value_name, low, limits, &result->low))
        token_parse_integer(context, entry->location, value_name, high,
                            (IntRange){result->low, limits.high}, &result->high);
}

bool field_parser_reject_damage_type(LoadContext *context, const RecordEntry *entry) {
    const char *blank = strrchr(entry->value, ' ');
    // Two letters tell a word from the "d6" of a roll.
    if (!blank || !isalpha((unsigned char)blank[1]) || !isalpha((unsigned char)blank[2]))
        return false;
    int prefix_length = (int)(strlen(entry->key) - strlen("damage"));
    load_context_add_fault(context, entry->location,
                           "%s takes only a roll; for a damage type, write %.*seffects = damage %s",
                           entry->key, prefix_length, entry->key, entry->value);
    return true;
}
