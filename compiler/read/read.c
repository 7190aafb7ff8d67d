// Picks the reader for a source, runs it, and applies the options that all formats share.
#include "read/read.h"

#include "base/limits.h"
#include "ir/rtl/lower.h"
#include "ir/select.h"
#include "text/decode.h"

// The content decides. The extension settles a tie, and beats a reader that is only a fallback.
static const Reader *recognise(const Source *source, bool is_binary) {
    const Reader *best = NULL;
    uint32_t best_score = 0;
    for (const Reader *const *reader = readers; *reader != NULL; reader++) {
        if ((is_binary && !(*reader)->is_binary) ||
            ((*reader)->is_never_certain && best_score >= 4 * MATCH_CERTAIN)) {
            continue;
        }
        const Match match = (*reader)->recognise(source->text);
        uint32_t score = 4 * (uint32_t)match;
        const Match if_named = MAX(match, (*reader)->extension_match);
        if (if_named != MATCH_NONE &&
            slice_is_among(path_extension(source->name), (*reader)->extensions)) {
            score = 4 * (uint32_t)if_named + 1 + (match != MATCH_NONE);
        }
        if (score > best_score && (!is_binary || match == MATCH_CERTAIN)) {
            best = *reader;
            best_score = score;
        }
    }
    return best;
}

static Status report_formats(Diagnostics *diagnostics) {
    size_t count = 0;
    while (readers[count] != NULL) {
        count++;
    }
    Text names = {0};
    for (size_t i = 0; i < count; i++) {
        text_add_list_separator(&names, i, count, TRANSLATED("or"));
        text_add(&names, readers[i]->name);
    }
    report_hint(diagnostics, "--from takes %s", text_string(&names));
    text_free(&names);
    return STATUS_BAD_INPUT;
}

static Status find_reader(const char *name, const Reader **found, Diagnostics *diagnostics) {
    for (const Reader *const *reader = readers; *reader != NULL; reader++) {
        if (strcmp((*reader)->name, name) == 0) {
            *found = *reader;
            return STATUS_OK;
        }
    }
    report_error(diagnostics, NOWHERE, "'%s' is not a format that can be read", name);
    return report_formats(diagnostics);
}

// Not an error, since a flag written before two sources may suit only one of them.
static void warn_of_unused_options(const Reader *reader, const Source *source,
                                   const ReadOptions *options, Diagnostics *diagnostics) {
    const struct {
        bool is_given;
        ReaderOption option;
        const char *flag;
    } checks[] = {
        {options->top != NULL, TAKES_TOP, "--top"},
        {options->parameters.count > 0, TAKES_PARAMETERS, "-p"},
        {options->with.count > 0, TAKES_WITH, "--with"},
        {options->codes.count > 0, TAKES_CODES, "--codes"},
        {options->missing != MISSING_UNSET, TAKES_MISSING, "--missing"},
        {options->pick != PICK_UNSET, TAKES_PICK, "--pick"},
        {options->sheet != NULL, TAKES_SHEET, "--sheet"},
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        if (checks[i].is_given && (reader->options & checks[i].option) == 0) {
            report_warning(diagnostics, NOWHERE, "%s has no effect on %s, which is read as %s",
                           checks[i].flag, source->name, reader->name);
        }
    }
}

static Status run_reader(const Reader *reader, const Source *source, const ReadOptions *options,
                         Design *design, Diagnostics *diagnostics) {
    warn_of_unused_options(reader, source, options, diagnostics);
    TRY(reader->read(source, options, design, diagnostics));
    assert(design_validate(design) == NULL);
    if (design->name == NULL) {
        design_set_name(design,
                        options->name != NULL ? slice_of(options->name) : path_stem(source->name));
    }
    if (options->test > 0 && design_attribute(design, ATTRIBUTE_TEST) == NULL) {
        return STATUS_NO;
    }
    TRY(options->keeps_words ? STATUS_OK
                             : design_lower_in_place(design, (LowerOptions){0}, diagnostics));
    if (options->inputs.count > 0 && (reader->options & TAKES_INPUTS) == 0) {
        TRY(design_order_inputs(design, &options->inputs, diagnostics));
    }
    if (options->outputs.count > 0 && (reader->options & TAKES_OUTPUTS) == 0) {
        TRY(design_select_outputs(design, &options->outputs, diagnostics));
    }
    return STATUS_OK;
}

static Status read_text(const Reader *reader, const Source *source, const ReadOptions *options,
                        Design *design, Diagnostics *diagnostics) {
    if (slice_trim(source->text).length == 0) {
        return report_error(diagnostics, NOWHERE, "%s is empty", source->name);
    }
    reader = reader != NULL ? reader : recognise(source, false);
    if (reader == NULL) {
        report_error(diagnostics, NOWHERE, "the format of %s was not recognised", source->name);
        return report_formats(diagnostics);
    }
    return run_reader(reader, source, options, design, diagnostics);
}

Status read_design(const Source *source, const ReadOptions *options, Design *design,
                   Diagnostics *diagnostics) {
    *design = (Design){0};
    if (source->text.length > LIMIT_FILE_BYTES) {
        return report_limit(diagnostics, NOWHERE, "%s is larger than the limit of %d MB",
                            source->name, LIMIT_FILE_BYTES >> 20);
    }
    const Reader *reader = NULL;
    if (options->format != NULL) {
        TRY(find_reader(options->format, &reader, diagnostics));
    } else {
        reader = recognise(source, true);
    }
    if (reader != NULL && reader->is_binary) {
        return run_reader(reader, source, options, design, diagnostics);
    }
    Source decoded;
    Text storage = {0};
    Status status = decode_source(source, &decoded, &storage, diagnostics);
    if (status == STATUS_OK) {
        status = read_text(reader, &decoded, options, design, diagnostics);
    }
    text_free(&storage);
    return status;
}

const Source *library_find(Library library, Slice name) {
    for (size_t i = 0; i < library.count; i++) {
        if (slice_equals(path_stem(library.sources[i].name), name)) {
            return &library.sources[i];
        }
    }
    return NULL;
}
