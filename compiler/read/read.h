// From bytes to a design: start here for any input format. Each file in read/formats/ defines one
// Reader, named after the file, and the build lists them; read_design decodes the text, picks a
// reader and applies the options that mean the same in every format. The larger readers keep their
// parts in the other folders.
#ifndef READ_READ_H
#define READ_READ_H

#include "base/diagnostics.h"
#include "ir/design.h"

typedef enum { MISSING_UNSET, MISSING_ZERO, MISSING_ONE, MISSING_DONT_CARE } MissingRows;
typedef enum { PICK_UNSET, PICK_TABLE, PICK_EQUATIONS } Pick;

// For a drawn circuit, which may have feedback or several clocks: see schematic/model/timing.h.
typedef enum { STEPS_NEVER, STEPS_IF_NEEDED, STEPS_ALWAYS } Stepping;

// Named texts that are built into the program.
typedef struct {
    const Source *sources;
    size_t count;
} Library;

// One run of Yosys: it reads `verilog`, runs `script`, and writes the design as Verilog.
typedef struct {
    Slice verilog;
    bool is_system_verilog;
    const char *script;
    const char *folder; // where it runs, or NULL for here
    Text printed;       // these two are filled, and the caller frees them
    Text gates;
} SynthesisRun;

// Turns behavioural Verilog into structural, through a tool that only the host can run.
typedef struct {
    Status (*run)(void *context, SynthesisRun *run, Diagnostics *diagnostics);
    void *context;
} Synthesiser;

// Appends the bytes of a file that a source names. Only the host can, and the browser's cannot.
typedef struct {
    Status (*read)(void *context, const char *path, Text *content, Diagnostics *diagnostics);
    void *context;
    // After `read`, for a file that was only looked into and is no part of the source.
    void (*release)(void *context, const char *path);
    // Appends the sorted names of a folder's files. False if the path is no folder.
    bool (*list)(void *context, const char *path, Strings *names);
    // The same for the folders within it. It may be NULL.
    bool (*list_folders)(void *context, const char *path, Strings *names);
} FileReader;

// Attributes of a design that was read from a netlist or from Verilog.
#define ATTRIBUTE_CLOCK "clock"                   // the input that was taken for the clock, if any
#define ATTRIBUTE_CLOCK_EDGE "clock-edge"         // "rising" or "falling"
#define ATTRIBUTE_ASYNC_AS_GATES "async-as-gates" // asynchronous controls became gates
#define ATTRIBUTE_VERILOG_FILE "verilog-file"     // a path, once for each, the source first
#define ATTRIBUTE_VERILOG_TOP "verilog-top"
#define ATTRIBUTE_VERILOG_PARAMETER "verilog-parameter" // "N=8", once for each -p
#define ATTRIBUTE_VERILOG_STANDARD "verilog-standard"   // "2005", or "2012" for SystemVerilog
// If it was synthesised: its modules as one text, with includes and conditionals resolved.
#define ATTRIBUTE_VERILOG_TEXT "verilog-text"

// A zeroed ReadOptions asks for nothing special.
typedef struct {
    const char *format; // the name of a reader, or NULL to recognise it
    const char *name;   // for a design whose text gives it none
    const char *top;
    const char *sheet;  // of a workbook
    Strings parameters; // each "NAME=VALUE"
    Strings with;       // further files and folders of the source
    Strings codes;      // each "STATE=BITS"
    Strings inputs;
    Strings outputs;
    MissingRows missing;
    Pick pick;
    Library library; // circuits that a source may call
    Synthesiser synthesiser;
    FileReader files;
    Stepping stepping;
    bool takes_feedback; // equations may depend on themselves, as those of a latch do
    bool keeps_words;    // leaves a design in word form, if its format has one, and not lowered
    // From 1: builds the circuit of that test of the source, with the test's steps in its word
    // form. Reading gives STATUS_NO if there are not so many.
    uint32_t test;
} ReadOptions;

typedef enum {
    MATCH_NONE,
    MATCH_FALLBACK, // nothing rules it out, and this reader's error would be the most helpful
    MATCH_POSSIBLE,
    MATCH_LIKELY,
    MATCH_CERTAIN,  // it has a mark that no other format has
    MATCH_DECLARED, // it names its format, as an answer key does within a LaTeX file
} Match;

// The options that a reader acts on. Giving it another draws a warning, except for `inputs` and
// `outputs`, which read_design then applies to the finished design.
typedef enum {
    TAKES_TOP = 1 << 0,
    TAKES_PARAMETERS = 1 << 1,
    TAKES_CODES = 1 << 2,
    TAKES_INPUTS = 1 << 3,
    TAKES_OUTPUTS = 1 << 4,
    TAKES_MISSING = 1 << 5,
    TAKES_PICK = 1 << 6,
    TAKES_SHEET = 1 << 7,
    TAKES_WITH = 1 << 8,
} ReaderOption;

typedef struct {
    const char *name;       // for --from
    const char *summary;    // a few words, for help
    const char *extensions; // in small letters, a space apart; they settle a tie between readers
    Match extension_match;  // the least that one of them gives, whatever the content
    bool is_never_certain;  // so it is not asked once another reader is
    bool is_binary;         // it gets the raw bytes; others get UTF-8 with LF line ends
    uint32_t options;       // a set of ReaderOption
    // Quick, whatever the size of the text: nearly every reader is asked about every source.
    Match (*recognise)(Slice text);
    // `design` starts zeroed, and the caller frees it whatever the status.
    Status (*read)(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics);
} Reader;

// Ends with NULL.
extern const Reader *const readers[];

// The source may be in any encoding. The caller frees `design` whatever the status.
Status read_design(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics);

// NULL if there is none of that name.
const Source *library_find(Library library, Slice name);

#endif
