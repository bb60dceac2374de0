#include "scripted_session.h"

#include "base/count_of.h"
#include "target.h"

void scripted_session_free_fixture(SessionFixture *fixture) {
    fixture->world = nullptr;
    session_fixture_free(fixture);
}

void scripted_session_assert_valid_output(const MockClient *player) {
    const Buffer *output = &player->received;
    target_assert_valid_text(output->bytes, output->length, "\r\n\b\033");
    for (size_t offset = 0; offset < output->length; offset++) {
        if (output->bytes[offset] != '\033')
            continue;
        assert_true(offset + 1 < output->length && output->bytes[offset + 1] == '[');
        offset += 2;
        while (offset < output->length && strchr("0123456789;?", output->bytes[offset]))
            offset++;
        assert_true(offset < output->length &&
                    strchr("ABCDGHJKLMPSTX@dhlmr", output->bytes[offset]));
    }
}

void scripted_session_run(MockClient *player) {
    static const char *const script[] = {
        "lj\t\tg.", "oq", "zz", "ia", "\033", "f\r>", "/plain\r", "look\rhero\r", "talk\r", "1\r",
    };
    for (int i = 0; i < COUNT_OF(script) && player->session; i++) {
        mock_client_send(player, script[i], strlen(script[i]));
        session_fixture_advance(player->fixture, 200);
    }
    scripted_session_assert_valid_output(player);
}
