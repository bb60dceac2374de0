#include "config/config_file.h"

#include <ctype.h>

#include "text_file/ini_parser.h"

typedef struct {
    const TextFile *file;
    RawOption *raw_options;
    int line_numbers[OPT_COUNT]; // where each setting was last seen, or 0
} ConfigReader;

// Ignores case, and treats hyphens, underscores and spaces alike. Returns OPT_CONFIG if `key` is
// not a setting.
static OptionId find_option(const char *key) {
    char *normalized_key = alloc_string(key + strspn(key, "-"));
    for (char *c = normalized_key; *c; c++)
        *c = (char)(strchr("_ ", *c) ? '-' : tolower((unsigned char)*c));
    OptionId option = 0;
    while (option < OPT_CONFIG && strcmp(normalized_key, option_table[option].name) != 0)
        option++;
    free(normalized_key);
    return option;
}

static ValueType get_value_type(void *, const char *key) {
    OptionId option = find_option(key);
    if (option == OPT_CONFIG)
        return VALUE_UNKNOWN;
    return option == OPT_NAME || option == OPT_GREETING ? VALUE_TEXT : VALUE_TOKENS;
}

static void report_unknown_key(const TextFile *file, const char *key, int line_number) {
    Buffer valid_keys = {};
    for (OptionId option = 0; option < OPT_CONFIG; option++)
        buffer_format(&valid_keys, "%s%s", option ? ", " : "", option_table[option].name);
    diagnostics_add(file->errors, file->path, line_number, "'%s' is not a setting; they are %s",
                    key, buffer_get_text(&valid_keys));
    buffer_free(&valid_keys);
}

static void report_missing_value(const TextFile *file, OptionId option, const char *key,
                                 int line_number) {
    Buffer example = {};
    option_table_format_example(option, &example);
    diagnostics_add(file->errors, file->path, line_number, "%s needs a value, such as %s", key,
                    buffer_get_text(&example));
    buffer_free(&example);
}

static void on_entry(void *context, const char *key, const char *value, int line_number) {
    ConfigReader *reader = context;
    const TextFile *file = reader->file;
    OptionId option = find_option(key);
    if (option == OPT_CONFIG) {
        report_unknown_key(file, key, line_number);
        return;
    }
    // "db = # none yet" must not name a file.
    bool is_missing = get_value_type(reader, key) == VALUE_TOKENS
                          ? syntax_is_blank_or_comment(value, VALUE_TOKENS)
                          : !*value;
    if (reader->line_numbers[option])
        diagnostics_add(file->errors, file->path, line_number, "%s is already set on line %d", key,
                        reader->line_numbers[option]);
    else if (is_missing && option != OPT_GREETING)
        report_missing_value(file, option, key, line_number);
    else if (!reader->raw_options[option].text)
        reader->raw_options[option] = (RawOption){alloc_string(value), line_number};
    reader->line_numbers[option] = line_number;
}

bool config_file_read(RawOption raw_options[OPT_COUNT], const char *path, Buffer *error) {
    Diagnostics errors = {};
    Diagnostics warnings = {};
    TextFile file = {.path = path, .errors = &errors, .warnings = &warnings};
    text_file_read(&file);
    ini_parse(&file,
              &(IniHandler){.context = &(ConfigReader){.file = &file, .raw_options = raw_options},
                            .get_value_type = get_value_type,
                            .add_entry = on_entry});
    text_file_free(&file);

    bool is_valid = errors.count == 0;
    diagnostics_print(&errors, path, "errors", error);
    fputs(buffer_get_text(&warnings.text), stderr);
    diagnostics_free(&errors);
    diagnostics_free(&warnings);
    return is_valid;
}

void config_file_print_template(FILE *output) {
    fputs("# Settings for gloamd --config FILE. Options on the command line override them.\n"
          "# Defaults are in brackets. To change one, remove the # before its key.\n"
          "# Any address may be 'off'. Once 'listen' is set, no other port opens unless it is\n"
          "# set too. Relative paths start from the server's working directory.\n",
          output);
    for (OptionId option = 0; option < OPT_CONFIG; option++) {
        Buffer text = {};
        option_table_format_help(option, &text);
        text.bytes[0] = (char)toupper((unsigned char)text.bytes[0]);
        buffer_format(&text, "\n#%s = ", option_table[option].name);
        option_table_format_example(option, &text);
        fprintf(output, "\n# %s\n", buffer_get_text(&text));
        buffer_free(&text);
    }
}
