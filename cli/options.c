// The declarations of the options that several commands share.
#include "cli/options.h"

const Option option_form = {.name = "form",
                            .choices = LIST_OF(char, "sop", "pos"),
                            .help = "sum of products (the default) or product of sums"};
const Option option_notation = {.name = "notation",
                                .choices = LIST_OF(char, "prime", "bar", "c"),
                                .help = "how formulas are written: A'B, with overlines, or ~A & B"};
const Option option_lang = {.name = "lang",
                            .choices = LIST_OF(char, "en", "fr"),
                            .help = "the language of messages, teaching text and games"};
const Option option_diagnostics = {
    .name = "diagnostics",
    .choices = LIST_OF(char, "text", "json"),
    .help = "errors, warnings and notes as text, or as a JSON object a line"};
const Option option_flipflop = {.name = "flipflop",
                                .choices = LIST_OF(char, "d", "t", "jk", "sr"),
                                .help =
                                    "for registers, give this flip-flop's excitation functions"};
const Option option_optimise = {.name = "optimise",
                                .choices = LIST_OF(char, "none", "area", "depth", "lut4", "lut6"),
                                .help = "keep the gates as written, or seek the fewest, the "
                                        "shallowest, or the fewest look-up tables"};
const Option option_share = {.name = "share",
                             .help = "fewest distinct terms over all outputs, as in a PLA"};
const Option option_seed = {.name = "seed",
                            .value_name = "S",
                            .is_number = true,
                            .most = UINT64_MAX,
                            .help = "where the random numbers start (default 1)"};
const Option option_vcd = {.name = "vcd",
                           .value_name = "FILE",
                           .help = "write a waveform, and a .gtkw beside it for GTKWave"};

bool asks_for_french(const Invocation *invocation) {
    const char *language = option_text(invocation, &option_lang);
    return language != NULL && strcmp(language, "fr") == 0;
}
