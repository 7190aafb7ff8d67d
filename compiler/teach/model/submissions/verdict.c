#include "teach/model/submissions/verdict.h"

#include "teach/model/submissions/pins.h"

#include <inttypes.h>

enum { MOST_FILES_TRIED = 32, MOST_WARNINGS = 3, MOST_FILES_NAMED = 5 };

// How likely a file is to be the answer, from the likeliest down.
typedef enum { FILE_NAMESAKE, FILE_CIRCUIT, FILE_PROSE, FILE_OTHER } FileRank;

typedef struct {
    const CircuitExercise *exercise;
    CircuitMark *mark;
    Locker locker;
    Design answer;
    Design fitted;
    Diagnostics messages; // about the file that is marked, or else the best reason why none is
    Status status;
    bool has_read; // `messages` is about a circuit that was read, though its pins do not pair
} SubmissionMarker;

PRINTF_LIKE(2, 3)
static void add_feedback(CircuitMark *mark, const char *format, ...) {
    Text marked = {0};
    va_list arguments;
    va_start(arguments, format);
    message_vadd(&marked, format, arguments);
    va_end(arguments);
    VECTOR_PUSH(&mark->feedback, arena_copy(&mark->storage, text_slice(&marked)));
    text_free(&marked);
}

static FileRank rank_of(SubmissionMarker *marker, const LockerFile *file) {
    const Slice extension = path_extension(file->handed.name);
    FileRank rank = slice_is_among(extension, "txt xlsx ods") ? FILE_PROSE : FILE_OTHER;
    for (const Reader *const *reader = readers; *reader != NULL; reader++) {
        if (extension.length > 0 && slice_is_among(extension, (*reader)->extensions)) {
            const bool is_prose = (*reader)->extension_match == MATCH_POSSIBLE;
            rank = MIN(rank, is_prose ? FILE_PROSE : FILE_CIRCUIT);
        }
    }
    const char *wanted =
        arena_copy(&marker->locker.storage, path_stem(marker->exercise->reference_path));
    const bool is_namesake = slice_is_ignoring_case(path_stem(file->handed.name), wanted) ||
                             slice_is_ignoring_case(original_stem(file->handed.name), wanted);
    return file->is_shared                       ? FILE_OTHER
           : rank == FILE_CIRCUIT && is_namesake ? FILE_NAMESAKE
                                                 : rank;
}

// Reads one circuit of one file, and says whether that is the answer. Of those that are not, the
// first is remembered, but one that cannot be read says more than one with other pins.
static bool try_circuit(SubmissionMarker *marker, size_t file, const char *top, bool is_guess) {
    const CircuitExercise *exercise = marker->exercise;
    Diagnostics messages = {0};
    Source source = {0};
    ReadOptions options = exercise->options;
    options.top = top;
    options.files = locker_reader(&marker->locker);
    design_free(&marker->answer);
    design_free(&marker->fitted);
    marker->answer = marker->fitted = (Design){0};
    Status status = locker_load(&marker->locker, file, &source, &messages);
    status =
        status == STATUS_OK ? read_design(&source, &options, &marker->answer, &messages) : status;
    const bool has_read = status == STATUS_OK;
    if (has_read) {
        status = fit_to_reference(exercise->reference, &marker->answer, &marker->fitted, &messages);
    }
    if (status == STATUS_OK || status == STATUS_INTERRUPTED ||
        (!is_guess && (marker->mark->file[0] == '\0' || (marker->has_read && !has_read)))) {
        diagnostics_free(&marker->messages);
        marker->messages = messages;
        marker->status = status;
        marker->has_read = has_read;
        marker->mark->file = arena_copy(&marker->mark->storage,
                                        slice_of(marker->locker.files.items[file].handed.name));
    } else {
        diagnostics_free(&messages);
    }
    return status == STATUS_OK || status == STATUS_INTERRUPTED;
}

// The circuit that --top names, the file's own main one, or one that is named as the reference is.
static bool try_file(SubmissionMarker *marker, size_t file, FileRank rank) {
    const char *top = marker->exercise->options.top;
    const bool is_guess = rank == FILE_PROSE && marker->mark->file[0] != '\0';
    return (top != NULL && try_circuit(marker, file, top, true)) ||
           try_circuit(marker, file, NULL, is_guess) ||
           (top == NULL &&
            marker->answer.inputs.list.count + marker->answer.outputs.list.count > 0 &&
            try_circuit(marker, file, marker->exercise->reference->name, true));
}

// A file that has the reference's name is the answer, whatever the others hold.
static bool find_answer(SubmissionMarker *marker) {
    uint32_t tried = 0;
    for (FileRank rank = FILE_NAMESAKE; rank < FILE_OTHER; rank++) {
        for (size_t i = 0; i < marker->locker.files.count && tried < MOST_FILES_TRIED; i++) {
            if (rank_of(marker, &marker->locker.files.items[i]) == rank) {
                tried++;
                if (try_file(marker, i, rank)) {
                    return marker->status == STATUS_OK;
                }
            }
        }
        if (rank == FILE_NAMESAKE && tried > 0) {
            break;
        }
    }
    return false;
}

// Warnings without a place are about options, and so are not the student's.
static void add_messages(SubmissionMarker *marker) {
    CircuitMark *mark = marker->mark;
    uint32_t warnings = 0;
    for (size_t i = 0; i < marker->messages.list.count; i++) {
        const Diagnostic *message = &marker->messages.list.items[i];
        const bool is_error = message->severity == SEVERITY_ERROR;
        const bool is_shown = is_error || (message->severity == SEVERITY_WARNING &&
                                           message->file != NULL && warnings++ < MOST_WARNINGS);
        if (is_shown && message->file != NULL) {
            VECTOR_PUSH(&mark->feedback,
                        arena_printf(&mark->storage, "%s:%" PRIu64 ": %s", message->file,
                                     message->line, message->marked));
        } else if (is_shown) {
            add_feedback(mark, "%s", message->marked);
        }
    }
}

static void say_that_none_is_a_circuit(SubmissionMarker *marker) {
    Text names = {0};
    size_t count = 0;
    for (size_t i = 0; i < marker->locker.files.count; i++) {
        const LockerFile *file = &marker->locker.files.items[i];
        if (!file->is_shared && file->handed.name[0] != '\0' && count++ < MOST_FILES_NAMED) {
            text_printf(&names, "%s%s", count == 1 ? TRANSLATED(", only ") : ", ",
                        file->handed.name);
        }
    }
    add_feedback(marker->mark, "no circuit was handed in%s%s", text_string(&names),
                 count > MOST_FILES_NAMED ? TRANSLATED(" and more") : "");
    text_free(&names);
}

static bool is_allowed(const CircuitExercise *exercise, PartCount part) {
    bool is_listed = exercise->allowed.count == 0 || is_flip_flop(part);
    for (size_t i = 0; i < exercise->allowed.count; i++) {
        is_listed |= slice_is_ignoring_case(slice_of(part.kind), exercise->allowed.items[i]);
    }
    return is_listed;
}

static bool keeps_the_rules(const CircuitExercise *exercise, CircuitMark *mark) {
    Text others = {0};
    for (size_t i = 0; i < mark->parts.count; i++) {
        const PartCount part = mark->parts.items[i];
        if (!is_allowed(exercise, part)) {
            text_printf(&others, "%s%" PRIu64 " %s", others.length == 0 ? "" : ", ", part.count,
                        part.kind);
        }
    }
    const bool has_others = others.length > 0;
    const bool is_too_large = count_gates(&mark->parts) > exercise->most_gates;
    if (has_others) {
        add_feedback(mark, "not allowed: %s", text_string(&others));
    }
    if (is_too_large) {
        add_feedback(mark, "at most %" PRIu64 " gate%s may be used", exercise->most_gates,
                     plural(exercise->most_gates));
    }
    text_free(&others);
    return !has_others && !is_too_large;
}

static const char *edge_of(const Design *design) {
    const char *edge = design_attribute(design, ATTRIBUTE_CLOCK_EDGE);
    return edge != NULL && strcmp(edge, "falling") == 0 ? TRANSLATED("falling")
                                                        : TRANSLATED("rising");
}

// A proof counts cycles, and so cannot see which edge ends them.
static bool has_right_edge(const SubmissionMarker *marker) {
    const Design *reference = marker->exercise->reference;
    if (!design_has_registers(reference) || !design_has_registers(&marker->answer) ||
        strcmp(edge_of(reference), edge_of(&marker->answer)) == 0) {
        return true;
    }
    add_feedback(marker->mark, "the flip-flops take the %s edge, and should take the %s one",
                 edge_of(&marker->answer), edge_of(reference));
    return false;
}

static void judge(SubmissionMarker *marker) {
    const CircuitExercise *exercise = marker->exercise;
    CircuitMark *mark = marker->mark;
    const ComparisonRequest request = {{exercise->reference, &marker->fitted},
                                       {"the reference", mark->file},
                                       .most_listed = 1,
                                       .simulator = exercise->simulator};
    Budget budget = budget_of(exercise->proof_steps, exercise->monitor);
    Status status = count_parts(&marker->answer, &mark->parts, &mark->storage, &marker->messages);
    mark->is_counted = status == STATUS_OK;
    if (status == STATUS_OK) {
        status = compare_designs(&request, &mark->comparison, &budget, &marker->messages);
    }
    marker->status = budget.interrupted ? STATUS_INTERRUPTED : status;
    if (marker->status != STATUS_OK) {
        return;
    }
    const Verdict verdict = has_right_edge(marker) ? mark->comparison.verdict : VERDICT_DIFFERENT;
    const bool is_within_rules = keeps_the_rules(exercise, mark);
    mark->verdict = verdict == VERDICT_DIFFERENT ? CIRCUIT_WRONG
                    : verdict == VERDICT_UNKNOWN ? CIRCUIT_UNDECIDED
                    : is_within_rules            ? CIRCUIT_CORRECT
                                                 : CIRCUIT_DISALLOWED;
    if (verdict == VERDICT_UNKNOWN) {
        add_feedback(mark, "neither a difference nor a proof was found; --effort searches longer");
    }
}

// Its first line is "Name: Ada Lovelace (alovelace)".
static void read_receipt(SubmissionMarker *marker, size_t file) {
    CircuitMark *mark = marker->mark;
    Diagnostics ignored = {0};
    Source receipt = {0};
    Slice line;
    Slice name;
    if (locker_load(&marker->locker, file, &receipt, &ignored) == STATUS_OK &&
        slice_next_line(&receipt.text, &line) && slice_starts_with(line, "Name: ") &&
        slice_ends_with(line, ")") && memchr(line.bytes, '\0', line.length) == NULL &&
        slice_next_field(&line, '(', &name) && line.length > 1) {
        mark->student = arena_copy(&mark->storage, slice_trim(slice_from(name, strlen("Name:"))));
        mark->id = arena_copy(&mark->storage, (Slice){line.bytes, line.length - 1});
    }
    diagnostics_free(&ignored);
}

Status mark_submission(const CircuitExercise *exercise, const StudentWork *submission,
                       CircuitMark *mark) {
    *mark = (CircuitMark){submission->student, submission->id, "", .verdict = CIRCUIT_UNREADABLE};
    SubmissionMarker marker = {exercise, mark, .locker.source = &exercise->files};
    marker.status = locker_fill(&marker.locker, submission, &marker.messages);
    for (size_t i = 0; i < marker.locker.files.count; i++) {
        if (marker.locker.files.items[i].handed.name[0] == '\0') {
            read_receipt(&marker, i);
        }
    }
    if (find_answer(&marker)) {
        judge(&marker);
    } else if (marker.status == STATUS_OK) {
        say_that_none_is_a_circuit(&marker);
    }
    mark->verdict = marker.status == STATUS_FAILED ? CIRCUIT_UNDECIDED : mark->verdict;
    add_messages(&marker);
    diagnostics_free(&marker.messages);
    design_free(&marker.answer);
    design_free(&marker.fitted);
    locker_free(&marker.locker);
    return marker.status == STATUS_INTERRUPTED ? STATUS_INTERRUPTED : STATUS_OK;
}

void circuit_mark_free(CircuitMark *mark) {
    VECTOR_FREE(&mark->parts);
    VECTOR_FREE(&mark->feedback);
    comparison_free(&mark->comparison);
    arena_free(&mark->storage);
}
