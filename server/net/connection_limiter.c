#include "net/connection_limiter.h"

#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/hash_table.h"
#include "net/address.h"
#include "net/net_internal.h"
#include "net/net_log.h"

typedef struct AddressCounter {
    AddressGroup group;
    int connection_count;
    UT_hash_handle hh;
} AddressCounter;

static AddressCounter *find_counter(const Net *net, const AddressGroup *group) {
    AddressCounter *counter = nullptr;
    HASH_FIND_STR(net->address_counters, group->text, counter);
    return counter;
}

static const char *find_rejection_reason(Net *net, const char *address) {
    const NetSettings *settings = &net->settings;
    if (settings->max_connections && net->statistics.connection_count >= settings->max_connections)
        return SERVER_FULL_MESSAGE;
    AddressGroup group;
    if (!address_get_group(address, &group))
        return nullptr;
    const AddressCounter *counter = find_counter(net, &group);
    if (counter && settings->max_per_address &&
        counter->connection_count >= settings->max_per_address &&
        !address_text_is_loopback(address))
        return "There are too many connections from your address. Close one and try again.";
    return net->handler.get_rejection_reason
               ? net->handler.get_rejection_reason(net->handler.context, address)
               : nullptr;
}

const char *connection_limiter_check(Net *net, const char *address) {
    const char *reason = find_rejection_reason(net, address);
    if (reason) {
        net->statistics.rejection_count++;
        net_log(net, "refused %s: %s", *address ? address : "a proxy", reason);
    }
    return reason;
}

void connection_limiter_add(Net *net, const char *address) {
    net->statistics.connection_count++;
    AddressGroup group;
    if (!address_get_group(address, &group))
        return;
    AddressCounter *counter = find_counter(net, &group);
    if (!counter) {
        counter = NEW(AddressCounter);
        counter->group = group;
        HASH_ADD_STR(net->address_counters, group.text, counter);
    }
    counter->connection_count++;
}

void connection_limiter_remove(Net *net, const char *address) {
    net->statistics.connection_count--;
    AddressGroup group;
    AddressCounter *counter =
        address_get_group(address, &group) ? find_counter(net, &group) : nullptr;
    if (counter && --counter->connection_count == 0) {
        HASH_DEL(net->address_counters, counter);
        free(counter);
    }
}

void connection_limiter_free(Net *net) {
    HASH_TABLE_FREE(hh, net->address_counters, free);
}
