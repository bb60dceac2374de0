// Recognises a positional REASON that was probably meant as a time or as a command. Accepting one
// would stop the server at once, or make a ban permanent.
#pragma once

// `words` are the arguments that form the reason, and end with a null pointer. `has_time_option`
// says whether --for or --in was given, after which only a continuation of that time matches.
[[nodiscard]] bool reason_resembles_time(char *const *words, bool has_time_option);
// Whether `words` are one word such as "abort", which does not ask for an immediate shutdown.
[[nodiscard]] bool reason_resembles_command(char *const *words);
