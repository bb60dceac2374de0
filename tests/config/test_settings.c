#include "accounts/ssh_public_key.h"
#include "base/count_of.h"
#include "cmocka_include.h"
#include "config/settings.h"

#define ARGUMENTS(...)                                                                             \
    COUNT_OF(((char *[]){"gloamd", __VA_ARGS__})), (char *[]) {                                    \
        "gloamd", __VA_ARGS__                                                                      \
    }

static ServerSettings parse_settings(int count, char **arguments) {
    ServerSettings settings;
    Buffer error = {};
    if (!settings_parse(&settings, count, arguments, &error))
        fail_msg("%s", buffer_get_text(&error));
    return settings;
}

static void assert_rejected(const char *expected_error, int count, char **arguments) {
    ServerSettings settings;
    Buffer error = {};
    assert_false(settings_parse(&settings, count, arguments, &error));
    assert_string_equal(buffer_get_text(&error), expected_error);
    buffer_free(&error);
    settings_free(&settings);
}

// A transport that this build lacks is off by default.
static void assert_listens(const ServerSettings *settings, TransportType transport,
                           const char *address) {
    if (address && net_has_transport(transport))
        assert_string_equal(settings->net.endpoints[transport], address);
    else
        assert_null(settings->net.endpoints[transport]);
}

static void test_defaults_apply_without_options(void **) {
    ServerSettings settings = parse_settings(ARGUMENTS());
    assert_listens(&settings, TRANSPORT_TELNET, ":4000");
    assert_listens(&settings, TRANSPORT_SSH, ":2222");
    assert_listens(&settings, TRANSPORT_WEB, "127.0.0.1:4080");
    assert_listens(&settings, TRANSPORT_TLS, nullptr);
    assert_string_equal(settings.database_path, "gloam.db");
    assert_string_equal(settings.net.ssh_host_key_path, "gloam.db.ssh-key");
    assert_int_equal(settings.game.fov_algorithm, FOV_SYMMETRIC);
    assert_int_equal(settings.game.turn_timeout_ms, 1500);
    assert_int_equal(settings.game.turn_timeout_ms, DEFAULT_TURN_TIMEOUT_MS);
    assert_false(settings.world_path || settings.has_seed || settings.defaults_to_line_mode);
    settings_free(&settings);
}

static void test_certificate_enables_tls_and_public_web(void **) {
    ServerSettings settings =
        parse_settings(ARGUMENTS("--tls-cert", "c.pem", "--tls-key=k.pem", "--ssh", "off"));
    assert_listens(&settings, TRANSPORT_TLS, ":4443");
    assert_listens(&settings, TRANSPORT_WEB, ":4080");
    assert_listens(&settings, TRANSPORT_SSH, nullptr);
    settings_free(&settings);
}

static void test_listen_option_disables_default_listeners(void **) {
    ServerSettings settings = parse_settings(
        ARGUMENTS("--listen", "[::1]:1", "--tls-cert", "c", "--tls-key", "k", "--ssh", "[::1]:2"));
    assert_listens(&settings, TRANSPORT_TELNET, "[::1]:1");
    assert_string_equal(settings.net.endpoints[TRANSPORT_SSH], "[::1]:2");
    assert_listens(&settings, TRANSPORT_WEB, nullptr);
    assert_listens(&settings, TRANSPORT_TLS, nullptr);
    settings_free(&settings);
}

static void test_option_values_are_parsed(void **) {
    ServerSettings settings =
        parse_settings(ARGUMENTS("--seed", "18446744073709551615", "--fov", "permissive",
                                 "--turn-timeout", "2.01", "--plain", "--db", "x/y.db"));
    assert_true(settings.has_seed && settings.defaults_to_line_mode);
    assert_int_equal(settings.game.seed, UINT64_MAX);
    assert_int_equal(settings.game.fov_algorithm, FOV_PERMISSIVE);
    assert_int_equal(settings.game.turn_timeout_ms, 2010);
    assert_string_equal(settings.net.ssh_host_key_path, "x/y.db.ssh-key");
    settings_free(&settings);
}

#define SEED_ERROR_PREFIX "--seed must be an integer from 0 to 18446744073709551615, not "
#define TIMEOUT_ERROR_PREFIX "--turn-timeout must be from 0.05 to 30 seconds, not "

static void test_errors_name_option_and_value(void **) {
    assert_rejected("'--prot' is not an option", ARGUMENTS("--plain", "--prot", "1"));
    assert_rejected("'-xy' is not an option", ARGUMENTS("-xy"));
    assert_rejected("'4000' is not an option", ARGUMENTS("--plain", "4000"));
    assert_rejected("--db needs a value", ARGUMENTS("--db"));
    assert_rejected("--db needs a value", ARGUMENTS("--db", ""));
    assert_rejected(SEED_ERROR_PREFIX "'-1'", ARGUMENTS("--seed", "-1"));
    assert_rejected(SEED_ERROR_PREFIX "'12x'", ARGUMENTS("--seed", "12x"));
    assert_rejected(SEED_ERROR_PREFIX "'18446744073709551616'",
                    ARGUMENTS("--seed=18446744073709551616"));
    assert_rejected(TIMEOUT_ERROR_PREFIX "'1500'", ARGUMENTS("--turn-timeout", "1500"));
    assert_rejected(TIMEOUT_ERROR_PREFIX "'nan'", ARGUMENTS("--turn-timeout", "nan"));
    assert_rejected("--fov must be symmetric, classic or permissive, not 'x'",
                    ARGUMENTS("--fov=x"));
    assert_rejected("--tls-cert and --tls-key must be given together", ARGUMENTS("--tls-key", "k"));
    assert_rejected("--tls needs --tls-cert and --tls-key", ARGUMENTS("--tls", "[::1]:1"));
    assert_rejected("no transport is enabled: set one of --listen, --tls, --ssh or --web",
                    ARGUMENTS("--listen", "off"));
}

static void test_option_is_not_taken_as_a_value(void **) {
    assert_rejected("--db needs a value", ARGUMENTS("--db", "--check"));
    ServerSettings settings =
        parse_settings(ARGUMENTS("--greeting=-- Welcome --", "--name", "-=Pit=-"));
    assert_string_equal(settings.net.server_description, "-- Welcome --");
    assert_string_equal(settings.net.server_name, "-=Pit=-");
    settings_free(&settings);
    settings = parse_settings(ARGUMENTS("--greeting", "-- Welcome --"));
    assert_string_equal(settings.net.server_description, "-- Welcome --");
    settings_free(&settings);
}

static void test_second_action_is_refused(void **) {
    assert_rejected("--check cannot be combined with --export-world",
                    ARGUMENTS("--export-world", "mine", "--check"));
    assert_rejected("--check-world cannot be combined with --show-level",
                    ARGUMENTS("--check-world", "mine", "--show-level", "1"));
}

#define KEY_START "AAAAC3NzaC1lZDI1NTE5AAAAIAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwd"
#define KEY KEY_START "Hh8g"

static void test_ssh_public_key_is_validated(void **) {
    Buffer key = {};
    assert_false(ssh_public_key_parse("", &key));
    assert_false(ssh_public_key_parse(KEY, &key));
    assert_false(ssh_public_key_parse("ssh-rsa " KEY, &key));
    assert_false(ssh_public_key_parse("ssh-ed25519 " KEY_START, &key));
    assert_false(ssh_public_key_parse("ssh-ed25519 " KEY "AAAA", &key));
    assert_false(ssh_public_key_parse("ssh-ed25519 " KEY "!", &key));
    assert_false(ssh_public_key_parse("-----BEGIN OPENSSH PRIVATE KEY-----", &key));
    assert_true(ssh_public_key_parse("  ssh-ed25519\t" KEY " ann at home\r\n", &key));
    assert_string_equal(buffer_get_text(&key), "ssh-ed25519 " KEY);
    buffer_free(&key);
}

static void test_builder_mode_listens_only_on_loopback(void **) {
    ServerSettings settings = parse_settings(ARGUMENTS("--builder"));
    assert_true(settings.is_builder_mode);
    assert_listens(&settings, TRANSPORT_TELNET, "127.0.0.1:4000");
    for (TransportType transport = TRANSPORT_TLS; transport < TRANSPORT_COUNT; transport++)
        assert_listens(&settings, transport, nullptr);
    settings_free(&settings);
    settings = parse_settings(ARGUMENTS("--builder", "--listen", "[::1]:5000"));
    assert_listens(&settings, TRANSPORT_TELNET, "[::1]:5000");
    settings_free(&settings);

    assert_rejected(
        "--listen must be a loopback address with --builder, such as 127.0.0.1:PORT, not ':4000'",
        ARGUMENTS("--builder", "--listen", ":4000"));
    assert_rejected(
        "--ssh must be a loopback address with --builder, such as 127.0.0.1:PORT, not '[::]:22'",
        ARGUMENTS("--builder", "--ssh", "[::]:22"));
    assert_rejected("--builder cannot be combined with --trusted-proxies or --web-origins",
                    ARGUMENTS("--builder", "--trusted-proxies", "127.0.0.1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_defaults_apply_without_options),
        cmocka_unit_test(test_builder_mode_listens_only_on_loopback),
        cmocka_unit_test(test_certificate_enables_tls_and_public_web),
        cmocka_unit_test(test_listen_option_disables_default_listeners),
        cmocka_unit_test(test_option_values_are_parsed),
        cmocka_unit_test(test_errors_name_option_and_value),
        cmocka_unit_test(test_option_is_not_taken_as_a_value),
        cmocka_unit_test(test_second_action_is_refused),
        cmocka_unit_test(test_ssh_public_key_is_validated),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
