#include "content/level_directive.h"

#include <strings.h>

#include "content/token_parser.h"
#include "text_file/syntax.h"

Directive directive_split(char *text, SourceFileLocation location) {
    Directive directive = {.location = location};
    syntax_replace_tabs(text);
    char *rest = text;
    for (int i = 0; i < DIRECTIVE_MAX_PARTS || rest; i++) {
        const char *part = "";
        // The symbol of a legend may be the separator itself, as in "legend|||tile|wall".
        if (i == 1 && rest && directive_has_word(&directive, 0, "legend") &&
            strncmp(rest, "||", 2) == 0) {
            part = "|";
            rest += 2;
        } else if (rest) {
            part = token_split(&rest, "|");
        }
        if (i < DIRECTIVE_MAX_PARTS)
            directive.parts[i] = part;
        if (*part)
            directive.count = i + 1;
    }
    return directive;
}

bool directive_has_word(const Directive *directive, int index, const char *word) {
    return strcasecmp(directive->parts[index], word) == 0;
}
