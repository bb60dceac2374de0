#include "session/login/login_flow.h"

#include "base/count_of.h"
#include "session/commands/account_commands.h"
#include "session/commands/command_line.h"
#include "session/core/name_matcher.h"
#include "session/core/output_queue.h"
#include "session/core/session_context.h"

// At any of these limits, the connection is closed.
static constexpr Time LOGIN_TIMEOUT_MS = 180'000;
static constexpr int MAX_PASSWORD_ATTEMPTS = 3;
static constexpr int MAX_REJECTED_INPUTS = 10; // over all prompts

static void print_title(Session *session) {
    constexpr int ART_WIDTH = 40;
    static const struct {
        const char *text;
        TextAttributes attributes;
    } art[] = {
        {"", COLOUR_PLAIN},
        {"   ####  #       ###    ###   #   #", COLOUR_YELLOW},
        {"  #      #      #   #  #   #  ## ##", COLOUR_ORANGE},
        {"  #  ##  #      # * #  #####  # # #", COLOUR_ORANGE},
        {"  #   #  #      #   #  #   #  #   #", COLOUR_BROWN},
        {"   ####  #####   ###   #   #  #   #", COLOUR_GREY},
        {"", COLOUR_PLAIN},
    };
    LinePrinter printer = output_begin_text(session);
    MessageFormatter *formatter = session_get_formatter(session);
    for (int i = 0; i < COUNT_OF(art) && printer.wrap_width >= ART_WIDTH; i++)
        line_printer_write_line(&printer, art[i].text, art[i].attributes);
    line_printer_write_line(&printer, FORMAT_MESSAGE(formatter, LABEL_TITLE), COLOUR_SAND);
    const SessionSettings *settings = &session->manager->settings;
    if (settings->server_name)
        line_printer_write_line(&printer, settings->server_name, COLOUR_YELLOW);
    if (settings->greeting)
        line_printer_write_line(&printer, settings->greeting, COLOUR_PLAIN);
    const char *transports = settings->secure_transports;
    if (!session->account.is_secure_transport)
        line_printer_write_line(
            &printer,
            formatter_join_texts(
                formatter, FORMAT_MESSAGE(formatter, LABEL_PLAIN_LINE), " ",
                transports && *transports
                    ? FORMAT_MESSAGE(formatter, LABEL_PRIVATE_WAYS, .text = transports)
                    : ""),
            COLOUR_STONE);
    if (!session->account.is_named_by_transport)
        line_printer_write_line(&printer, FORMAT_MESSAGE(formatter, LABEL_LOGIN_HELP),
                                COLOUR_STONE);
    line_printer_write_line(&printer, "", COLOUR_PLAIN);
}

void login_prompt_for_name(Session *session) {
    account_state_wipe_secrets(&session->account);
    if (session->account.is_named_by_transport)
        session_request_close(session, LABEL_BYE);
    else
        session->input.prompt = PROMPT_NAME;
}

void login_print_classes(Session *session) {
    MessageFormatter *formatter = session_get_formatter(session);
    MenuModel *model = &session->manager->render_context.menu;
    menu_reset(model, FORMAT_MESSAGE(formatter, LABEL_CLASSES), nullptr);
    VEC_EACH (class, session->manager->definitions->classes)
        menu_add_row(model, (MenuRow){.text = formatter_format_title(formatter, class->name),
                                      .detail = FORMAT_SENTENCE(formatter, class->description),
                                      .is_choice = true});
    LinePrinter printer = output_begin_text(session);
    line_printer_write_menu(&printer, model);
}

static void prompt_for_class(Session *session) {
    login_print_classes(session);
    session->input.prompt = PROMPT_CLASS;
}

// Counts a rejected input, and opens `prompt` unless the limit is reached.
static void retry_prompt(Session *session, Prompt prompt) {
    if (++session->account.rejected_input_count >= MAX_REJECTED_INPUTS) {
        session_request_close(session, LABEL_BYE_TOO_MANY);
    } else if (prompt == PROMPT_NAME) {
        login_prompt_for_name(session);
        // What was typed ahead is probably a password.
        session->input.rejects_typeahead = true;
    } else if (prompt == PROMPT_CLASS) {
        prompt_for_class(session);
    } else {
        session->input.prompt = prompt;
    }
}

static void reject_input(Session *session, MessageId reason, Prompt prompt) {
    OUTPUT_ERROR(session, reason, .who.hero_name = session->account.name);
    retry_prompt(session, prompt);
}

static void submit_class(Session *session, const char *text) {
    const Definitions *definitions = session->manager->definitions;
    int number = *text ? matcher_parse_number(text) - 1 : 0;
    if (number < 0) {
        NameMatcher matcher = matcher_create(session, text);
        for (int i = 0; i < definitions->classes.count; i++)
            matcher_add_candidate(&matcher, (DisplayName){.id = definitions->classes.items[i].name},
                                  i);
        number = matcher.tied_index < 0 ? matcher.best_index : -1;
    }
    if (number < 0 || number >= definitions->classes.count)
        reject_input(session, LABEL_NO_SUCH_CLASS, PROMPT_CLASS);
    else
        account_commands_send_request(
            session, (SessionRequest){.type = REQUEST_SIGN_UP,
                                      .password = session->account.new_password,
                                      .class = &definitions->classes.items[number]});
}

static void submit_repeated_password(Session *session, const char *text) {
    if (strcmp(text, session->account.new_password) == 0)
        prompt_for_class(session);
    else
        reject_input(session, LABEL_PASSWORDS_DIFFER, PROMPT_SIGN_UP_PASSWORD);
}

static void submit_new_password(Session *session, const char *text) {
    if (!*text)
        reject_input(session, LABEL_PASSWORD_EMPTY, PROMPT_NAME);
    else if (account_commands_store_new_password(session, text))
        session->input.prompt = PROMPT_SIGN_UP_REPEAT;
    else
        retry_prompt(session, PROMPT_SIGN_UP_PASSWORD);
}

static void begin_sign_up(Session *session) {
    if (session->account.is_named_by_transport)
        prompt_for_class(session);
    else
        session->input.prompt = PROMPT_SIGN_UP_PASSWORD;
}

static void submit_invitation(Session *session, const char *text) {
    if (*text)
        account_commands_send_request(
            session, (SessionRequest){.type = REQUEST_CHECK_INVITATION, .text = text});
    else
        login_prompt_for_name(session);
}

static void begin_new_account(Session *session) {
    if (session->manager->settings.requires_invitation) {
        OUTPUT_INFO(session, LABEL_INVITATION_NEEDED);
        session->input.prompt = PROMPT_INVITATION;
    } else {
        begin_sign_up(session);
    }
}

static void submit_confirmation(Session *session, const char *text) {
    if (matcher_is_keyword(session, LABEL_YES, text))
        begin_new_account(session);
    else
        login_prompt_for_name(session);
}

static void submit_password(Session *session, const char *text) {
    if (*text)
        account_commands_send_request(session,
                                      (SessionRequest){.type = REQUEST_LOG_IN, .password = text});
    else
        reject_input(session, LABEL_PASSWORD_EMPTY, PROMPT_NAME);
}

static void submit_name(Session *session, const char *text) {
    SessionAccount *account = &session->account;
    if (!*text || (*text == '/' && command_line_run_before_login(session, text + 1)))
        login_prompt_for_name(session);
    else if (account_name_validate(text, account->name, account->folded_name))
        account_commands_send_request(session, (SessionRequest){.type = REQUEST_FIND_ACCOUNT});
    else
        reject_input(session, LABEL_BAD_NAME, PROMPT_NAME);
}

void login_submit_line(Session *session, Prompt prompt, const char *text) {
    static void (*const handlers[])(Session *, const char *) = {
        [PROMPT_NAME] = submit_name,
        [PROMPT_LOGIN_PASSWORD] = submit_password,
        [PROMPT_CREATE_ACCOUNT] = submit_confirmation,
        [PROMPT_INVITATION] = submit_invitation,
        [PROMPT_SIGN_UP_PASSWORD] = submit_new_password,
        [PROMPT_SIGN_UP_REPEAT] = submit_repeated_password,
        [PROMPT_CLASS] = submit_class,
    };
    handlers[prompt](session, text);
}

void login_start(Session *session, LoginContext login_context) {
    SessionAccount *account = &session->account;
    account->is_secure_transport = login_context.is_secure_transport;
    account->is_builder = login_context.is_builder;
    account->is_named_by_transport = login_context.name != nullptr;
    account->login_deadline_ms = session->manager->now_ms + LOGIN_TIMEOUT_MS;
    if (!login_context.saved_state)
        print_title(session);
    if (!login_context.name)
        login_prompt_for_name(session);
    else if (!account_name_validate(login_context.name, account->name, account->folded_name))
        reject_input(session, LABEL_BAD_NAME, PROMPT_NAME);
    else
        account_commands_send_request(session, (SessionRequest){.type = login_context.is_new_account
                                                                            ? REQUEST_FIND_ACCOUNT
                                                                            : REQUEST_LOG_IN});
}

static void handle_denial(Session *session, RequestType request_type) {
    SessionAccount *account = &session->account;
    if (request_type == REQUEST_FIND_ACCOUNT && account->is_named_by_transport) {
        // A mistyped SSH user name is indistinguishable from a new player's.
        OUTPUT_INFO(session, LABEL_NO_SUCH_ACCOUNT, .who.hero_name = account->name);
        session->input.prompt = PROMPT_CREATE_ACCOUNT;
    } else if (request_type == REQUEST_FIND_ACCOUNT) {
        OUTPUT_INFO(session, LABEL_NEW_HERO, .who.hero_name = account->name);
        begin_new_account(session);
    } else if (request_type == REQUEST_CHECK_INVITATION) {
        reject_input(session, LABEL_BAD_INVITATION, PROMPT_INVITATION);
    } else if (request_type == REQUEST_SIGN_UP) {
        reject_input(session, LABEL_NAME_TAKEN, PROMPT_NAME);
    } else if (++account->wrong_password_count < MAX_PASSWORD_ATTEMPTS) {
        reject_input(session, LABEL_WRONG_PASSWORD,
                     account->is_named_by_transport ? PROMPT_NAME : PROMPT_LOGIN_PASSWORD);
    } else {
        OUTPUT_ERROR(session, LABEL_WRONG_PASSWORD);
        session_request_close(session, LABEL_BYE_TOO_MANY);
    }
}

bool login_handle_response(Session *session, SessionResponse response) {
    if (response.status == RESPONSE_DENIED) {
        handle_denial(session, response.type);
    } else if (response.status != RESPONSE_OK) {
        account_commands_report_failure(session, response.status);
        retry_prompt(session, PROMPT_NAME);
    } else if (response.type == REQUEST_FIND_ACCOUNT && session->account.is_named_by_transport) {
        reject_input(session, LABEL_NAME_TAKEN, PROMPT_NAME);
    } else if (response.type == REQUEST_FIND_ACCOUNT) {
        session->input.prompt = PROMPT_LOGIN_PASSWORD;
    } else if (response.type == REQUEST_CHECK_INVITATION) {
        begin_sign_up(session);
    } else {
        return true;
    }
    return false;
}
