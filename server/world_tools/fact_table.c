#include "world_tools/fact_table.h"

#include "base/hash_table.h"

typedef struct Fact {
    FactKey key;
    int value;
    UT_hash_handle handle;
} Fact;

static Fact *find_fact(const FactTable *table, FactKey key) {
    Fact *fact = nullptr;
    HASH_FIND(handle, table->facts, &key, sizeof key, fact);
    return fact;
}

int fact_table_get(const FactTable *table, FactKey key) {
    const Fact *fact = find_fact(table, key);
    return fact ? fact->value : 0;
}

bool fact_table_raise(FactTable *table, FactKey key, int value) {
    Fact *fact = find_fact(table, key);
    if (value <= (fact ? fact->value : 0))
        return false;
    if (!fact) {
        fact = NEW(Fact);
        fact->key = key;
        HASH_ADD(handle, table->facts, key, sizeof key, fact);
    }
    fact->value = value;
    table->change_count++;
    return true;
}

void fact_table_free(FactTable *table) {
    HASH_TABLE_FREE(handle, table->facts, free);
}
