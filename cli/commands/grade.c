// `minterm grade`: marks a table of students' answers, or their circuits, against a source.
#include "cli/common/class_circuits.h"
#include "cli/common/class_table.h"
#include "cli/common/functions.h"
#include "cli/common/teaching.h"
#include "cli/options.h"
#include "cli/source.h"
#include "read/common/key.h"
#include "teach/render/marks.h"

enum { MOST_POINTS = 1000 };

enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON };

static const Option option_totals = {.name = "totals",
                                     .help = "one row a student, with points and no feedback"};
static const Option option_points = {
    .name = "points",
    .value_name = "M,C",
    .help = "points for a minimal and for a merely correct answer (default 2,1)"};
static const Option option_step_penalty = {
    .name = "step-penalty",
    .value_name = "N",
    .is_number = true,
    .most = MOST_POINTS,
    .help = "points taken off an answer whose working has a false step (default 0)"};
static const Option option_column = {
    .name = "column",
    .value_name = "Q1=TITLE",
    .repeats = true,
    .help = "which column answers a question, by its title, a part of that, or its number"};
static const Option option_attempt = {.name = "attempt",
                                      .choices = LIST_OF(char, "last", "best"),
                                      .help = "which of a student's rows counts"};

typedef struct {
    Problems problems;
    MarkingRules rules;
    Gradebook book;
    Text out;
} GradeRun;

static Status read_points(Invocation *invocation, Scoring *scoring) {
    const char *text = option_text(invocation, &option_points);
    Slice correct = slice_of(text == NULL ? "2,1" : text);
    Slice minimal;
    uint64_t *points = scoring->points;
    if (slice_next_field(&correct, ',', &minimal) &&
        slice_to_unsigned(minimal, &points[GRADE_MINIMAL]) &&
        slice_to_unsigned(correct, &points[GRADE_CORRECT]) &&
        points[GRADE_MINIMAL] <= MOST_POINTS && points[GRADE_CORRECT] <= points[GRADE_MINIMAL]) {
        return STATUS_OK;
    }
    return report_error(invocation->diagnostics, NOWHERE,
                        "--points takes two whole numbers up to %d, the larger first, as in 2,1",
                        MOST_POINTS);
}

// Whether a comma is followed by a question's name and "=". A title may hold both signs too.
static bool starts_assignment(const Problems *problems, Slice text) {
    Slice name;
    const size_t length = text.length;
    if (!slice_next_field(&text, '=', &name) || name.length == length) {
        return false;
    }
    for (size_t i = 0; i < problems->count; i++) {
        Slice full = slice_of(problem_name(&problems->items[i]));
        Slice question;
        if (slice_next_field(&full, KEY_STUDENT_MARK, &question) && slice_equals(question, name)) {
            return true;
        }
    }
    return false;
}

static void add_columns(GradeRun *job, const char *value, Arena *storage) {
    const char *start = value;
    for (const char *next = value; *next != '\0'; next++) {
        if (*next == ',' && starts_assignment(&job->problems, slice_of(next + 1))) {
            VECTOR_PUSH(&job->rules.columns,
                        arena_copy(storage, (Slice){start, (size_t)(next - start)}));
            start = next + 1;
        }
    }
    VECTOR_PUSH(&job->rules.columns, start);
}

static Status read_answers(Invocation *invocation, ClassTable table, void *context) {
    GradeRun *job = context;
    for (size_t i = 0; i < invocation->arguments.count; i++) {
        if (invocation->arguments.items[i].option == &option_column) {
            add_columns(job, invocation->arguments.items[i].value, &invocation->storage);
        }
    }
    job->rules.attempt = (AttemptRule)option_choice(invocation, &option_attempt, ATTEMPT_USUAL);
    job->rules.scoring.step_penalty = option_number(invocation, &option_step_penalty, 0);
    return gradebook_read(&job->book, &job->problems, table, &job->rules, invocation->diagnostics);
}

// Questions in one file often have different inputs, so with several outputs each drops the inputs
// that it does not depend on sooner. So it did on the sheets of a key.
static Status mark_class(Invocation *invocation, const Design *design, GradeRun *job) {
    const bool is_csv = invocation->format == FORMAT_CSV;
    Typesetter setter = typesetter_for(invocation, MEDIUM_TEXT);
    setter.has_colour = setter.has_colour && !is_csv;
    const Marks marks = {.setter = &setter, .book = &job->book};
    const bool drops_sooner =
        design_output_count(design) > 1 || design_attribute(design, ATTRIBUTE_SHEET_CODE) != NULL;
    const InputLimit limit = {drops_sooner ? LIMIT_MAP_INPUTS : LIMIT_MARKED_INPUTS,
                              LIMIT_MARKED_INPUTS, TRANSLATED("marking")};
    TRY(read_points(invocation, &job->rules.scoring));
    Task task;
    TRY(task_asked(invocation, design, &task));
    TRY(pose_task(invocation, design, task, limit, 1, &job->problems));
    TRY(with_class_table(invocation, invocation->operands.items[0], read_answers, job));
    if (option_is_given(invocation, &option_totals)) {
        marks_write_totals(&job->out, &marks, is_csv);
    } else {
        (is_csv ? marks_write_csv : marks_write_text)(&job->out, &marks);
    }
    return write_result(invocation, &job->out);
}

static Status use_functions(Invocation *invocation, const Design *design) {
    GradeRun job = {0};
    const Status status = mark_class(invocation, design, &job);
    text_free(&job.out);
    gradebook_free(&job.book);
    VECTOR_FREE(&job.rules.columns);
    problems_free(&job.problems);
    return status;
}

// Each option but --attempt and --lang is for a table or for circuits, and would do nothing for the
// other.
static Status check_options(Invocation *invocation, bool has_circuits) {
    for (const Option *const *option = invocation->command->options; *option != NULL; option++) {
        const bool is_for_circuits = *option == &option_allowed_gates ||
                                     *option == &option_most_gates ||
                                     *option == &option_marking_effort;
        if (*option != &option_attempt && *option != &option_lang &&
            is_for_circuits != has_circuits && option_is_given(invocation, *option)) {
            return report_error(invocation->diagnostics, NOWHERE, "--%s is for %s", (*option)->name,
                                is_for_circuits ? "a folder or a zip of circuits"
                                                : "a table of answers, and not for circuits");
        }
    }
    return has_circuits || invocation->format != FORMAT_JSON
               ? STATUS_OK
               : report_error(invocation->diagnostics, NOWHERE,
                              "the marks of a table of answers are text or csv");
}

static Status run(Invocation *invocation) {
    static CircuitMarksWriter *const writers[] = {[FORMAT_TEXT] = circuit_marks_write_text,
                                                  [FORMAT_CSV] = circuit_marks_write_csv,
                                                  [FORMAT_JSON] = circuit_marks_write_json};
    const bool has_circuits = holds_circuits(invocation, invocation->operands.items[0]);
    const bool takes_best =
        option_choice(invocation, &option_attempt, ATTEMPT_USUAL) == ATTEMPT_BEST;
    TRY(check_options(invocation, has_circuits));
    return has_circuits ? grade_circuits(invocation, takes_best, writers[invocation->format])
                        : with_functions(invocation, use_functions);
}

const Command command_grade = {
    .name = "grade",
    .group = GROUP_TEACH,
    .summary = "mark a class's answers",
    .operands = "SRC ANSWERS",
    .description = "ANSWERS is a table with a column `name` and one for each output of SRC, or\n"
                   "`answer` for a single output; or an export from Moodle, Canvas, Blackboard or\n"
                   "Google Forms. SRC may be a worksheet's key. A verdict is minimal, correct,\n"
                   "wrong or unreadable.\n"
                   "\n"
                   "ANSWERS may also be a folder or a platform's zip with a circuit from each\n"
                   "student, in any format. Each is proven against SRC, and its gates are counted.",
    .example = "minterm grade @trio answers.csv\n"
               "minterm grade key.tex answers.csv --totals -o marks.csv\n"
               "minterm grade adder.circ submissions.zip --gates nand",
    .source_count = 1,
    .reads_table = true,
    .fewest_operands = 1,
    .most_operands = 1,
    .formats = LIST_OF(char, "text", "csv", "json"),
    .options = LIST_OF(Option, &option_asked_form, &option_asks_hazard_free, &option_column,
                       &option_name_column, &option_attempt, &option_totals, &option_points,
                       &option_step_penalty, &option_flipflop, &option_notation, &option_lang,
                       &option_allowed_gates, &option_most_gates, &option_marking_effort),
    .run = run,
};
