#include "definitions/catalog.h"

#include <string.h>

const AffixDefinition *catalog_find_affix(const Definitions *definitions, const char *id) {
    const AffixDefinition *affix = definitions->first_affix;
    while (affix && strcmp(affix->id, id) != 0)
        affix = affix->next;
    return affix;
}

const StatusDefinition *catalog_find_status(const Definitions *definitions, const char *id) {
    VEC_EACH (status, definitions->statuses)
        if (strcmp(status->id, id) == 0)
            return status;
    return nullptr;
}

const FieldDefinition *catalog_find_field(const Definitions *definitions, const char *id) {
    VEC_EACH (field, definitions->fields)
        if (strcmp(field->id, id) == 0)
            return field;
    return nullptr;
}
