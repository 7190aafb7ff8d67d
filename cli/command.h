// Commands and options are declared once, as data; parsing, help and suggestions derive from them.
// Each file in cli/commands/ defines one Command, named after the file, and the build lists them.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/host.h"

// A list that ends with NULL, for the fields below.
#define LIST_OF(Type, ...) ((const Type *const[]){__VA_ARGS__, NULL})

// An option takes a value if it has a `value_name` or `choices`, and is otherwise a switch.
typedef struct {
    const char *name; // without its dashes
    char letter;      // of its short form, or 0
    const char *value_name;
    const char *const *choices; // in the order of the enum they stand for
    bool is_number;             // a whole number from `least` to `most`
    uint64_t least;
    uint64_t most;
    bool repeats;
    const char *help;
} Option;

// The sections of the general help.
typedef enum { GROUP_ANALYSE, GROUP_BUILD, GROUP_TEACH, GROUP_GAMES, GROUP_COUNT } CommandGroup;

typedef struct Invocation Invocation;

typedef struct {
    const char *name;
    CommandGroup group;
    const char *summary;     // a few words, with no capital and no full stop
    const char *operands;    // as the usage line shows them: "SRC [name=value ...]"
    const char *description; // for --help, or NULL; lines of at most 80 characters
    const char *example;     // whole command lines, one a line
    uint32_t source_count;   // how many operands are sources; they come first
    bool source_is_optional;
    bool takes_feedback; // its source may depend on itself, as the equations of a latch do
    bool simulates;      // it runs its source over time, so a drawing or equations may be stepped
    bool reads_table;    // an operand is a table, which --sheet may be meant for
    uint32_t fewest_operands; // after the sources
    uint32_t most_operands;
    const char *const *formats;   // for --to, the default first; NULL if there is only one form
    bool needs_format;            // none of them is a default
    const Option *const *options; // besides -o, --to and the source options; may be NULL
    Status (*run)(Invocation *invocation);
} Command;

// Ends with NULL.
extern const Command *const commands[];

typedef struct {
    const Option *option;
    const char *value;
    uint32_t sources_before; // how many sources stand to its left
} Argument;

typedef struct {
    const char *text; // a path, "-", "@name", or the text of -e
    bool is_inline;
} SourceOperand;

// One parsed command line. Values were checked against their options' declarations.
struct Invocation {
    const Command *command;
    Host *host;
    Diagnostics *diagnostics; // shown when the command returns
    VECTOR(SourceOperand) sources;
    Strings operands; // those after the sources
    VECTOR(Argument) arguments;
    const char *output_path; // NULL for standard output
    uint32_t format;         // a place in the command's `formats`
    bool format_is_chosen;   // by --to or by the extension of -o, and not by default
    bool was_interrupted;    // Ctrl-C cut a search short, and the command went on with its result
    Arena storage;           // for the command too; freed when it returns
};

extern const Option option_output;
extern const Option option_to;
extern const Option option_help;

bool option_is_given(const Invocation *invocation, const Option *option);

// NULL if it is not given.
const char *option_text(const Invocation *invocation, const Option *option);

uint64_t option_number(const Invocation *invocation, const Option *option, uint64_t otherwise);

// The place of its value among its choices.
uint32_t option_choice(const Invocation *invocation, const Option *option, uint32_t otherwise);

// Appends the items of every occurrence, split at commas.
void option_list(Invocation *invocation, const Option *option, Strings *items);

// Appends the items of one value, split at commas and kept in `storage`. Double quotes protect a
// comma or a blank at either end of an item.
void split_list(const char *value, Strings *items, Arena *storage);

// The place of `word` in a list that ends with NULL; the length of the list if it is absent.
uint32_t choice_index(const char *const *choices, const char *word);

// Writes the command's result to -o or standard output, after any pending diagnostics.
Status write_result(Invocation *invocation, const Text *result);

// The same for a result too long to hold; end it with host_finish_output.
Status open_result(Invocation *invocation, Sink *sink);

bool result_has_colour(const Invocation *invocation);

// Shows the diagnostics so far and forgets them: before long work, or in a dialogue.
void flush_diagnostics(Invocation *invocation);

#endif
