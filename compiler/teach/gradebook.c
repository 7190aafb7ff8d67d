#include "teach/gradebook.h"

#include "read/key.h"

#include <inttypes.h>

static const char *const ANSWER_TITLES[] = {"answer", "your answer", "response", "réponse", NULL};

typedef struct {
    Gradebook *book;
    const Problems *problems;
    const char *name_title;
    bool has_sheets;
    Names questions;
    Names keys; // of each problem: its question, and with sheets its student
    Names seen; // the students' keys
    uint32_t name_column;
    Indices columns; // by question of the book
    Grid grid;
    Diagnostics *diagnostics;
} Marker;

static Slice problem_key(Marker *marker, Slice question, Slice student) {
    Arena *storage = &marker->book->storage;
    return marker->has_sheets
               ? slice_of(arena_printf(storage, "%.*s%c%s", SLICE_PRINTF(question),
                                       KEY_STUDENT_MARK, roster_key(storage, student)))
               : question;
}

static void list_questions(Marker *marker) {
    for (size_t i = 0; i < marker->problems->count; i++) {
        const Problem *problem = &marker->problems->items[i];
        marker->has_sheets = design_attribute(problem->design, ATTRIBUTE_SHEETS) != NULL;
        Slice student = slice_of(problem_name(problem));
        Slice question = student;
        if (marker->has_sheets) {
            slice_next_field(&student, KEY_STUDENT_MARK, &question);
        }
        names_add(&marker->questions, question);
        names_add_fresh(&marker->keys, problem_key(marker, question, student));
    }
}

static const char *const *synonyms_of_questions(const Marker *marker) {
    return names_count(&marker->questions) == 1 ? ANSWER_TITLES : NULL;
}

static bool is_known_title(const void *context, Slice title) {
    const Marker *marker = context;
    bool is_known = roster_is_name_title(title, marker->name_title);
    for (NameId i = 0; !is_known && i < names_count(&marker->questions); i++) {
        is_known = title_fit(title, names_get(&marker->questions, i),
                             synonyms_of_questions(marker)) != FIT_NONE;
    }
    return is_known;
}

// A column that is titled exactly as another question belongs to that one.
static Status find_question(Marker *marker, const char *question, uint32_t *column) {
    const Row *header = &marker->grid.header;
    TRY(roster_find_column(header, question, synonyms_of_questions(marker), column,
                           marker->diagnostics));
    if (*column != NO_COLUMN) {
        const Slice title = header->cells.items[*column].text;
        const bool is_another =
            !slice_is(title, question) && names_find(&marker->questions, title) != NO_NAME;
        *column = is_another || *column == marker->name_column ? NO_COLUMN : *column;
    }
    return STATUS_OK;
}

static Status find_columns(Marker *marker) {
    const Row *header = &marker->grid.header;
    Gradebook *book = marker->book;
    TRY(roster_name_column(header, marker->name_title, &marker->name_column, marker->diagnostics));
    const char *missing = NULL;
    for (NameId i = 0; i < names_count(&marker->questions); i++) {
        const char *question =
            arena_copy(&book->storage, slice_of(names_get(&marker->questions, i)));
        uint32_t column = NO_COLUMN;
        TRY(find_question(marker, question, &column));
        if (column == NO_COLUMN) {
            missing = missing == NULL
                          ? question
                          : arena_printf(&book->storage, "%.200s, %s", missing, question);
        } else {
            VECTOR_PUSH(&book->questions, question);
            VECTOR_PUSH(&marker->columns, column);
        }
    }
    if (book->questions.count == 0) {
        const Status status =
            report_error(marker->diagnostics, header->span, "no column holds answers");
        report_hint(marker->diagnostics, "title a column for each question: %s",
                    missing == NULL ? "" : missing);
        return status;
    }
    if (missing != NULL) {
        report_warning(marker->diagnostics, header->span, "not marked, for want of a column: %s",
                       missing);
    }
    return STATUS_OK;
}

static const char *student_of_row(Marker *marker) {
    Arena *storage = &marker->book->storage;
    const Cell cell = row_cell(&marker->grid.row, marker->name_column);
    if (cell.text.length == 0) {
        return arena_printf(storage, "(line %" PRIu64 ")", span_line(marker->grid.row.span));
    }
    const char *name = arena_copy(storage, cell.text);
    const uint32_t known = names_count(&marker->seen);
    if (names_add(&marker->seen, slice_of(roster_key(storage, slice_of(name)))) < known) {
        report_warning(marker->diagnostics, cell.span,
                       "this name has an earlier row; both are marked");
    }
    return name;
}

// In a row with too many cells, an answer can be told only if it is the one question and the last
// column: then it is the rest of the row, as with an unquoted F(A,B) = AB.
static Mark mark_cell(Marker *marker, const Problem *problem, size_t question, bool is_overfull) {
    const Row *row = &marker->grid.row;
    const uint32_t column = marker->columns.items[question];
    if (problem == NULL) {
        return (Mark){.grade = GRADE_UNREADABLE, .finding = FINDING_NO_SHEET};
    }
    if (!is_overfull) {
        return mark_answer(problem, row->cells.items[column].text, &marker->book->storage);
    }
    if (marker->columns.count > 1 || column + 1 < marker->grid.header.cells.count) {
        return (Mark){.grade = GRADE_UNREADABLE, .finding = FINDING_STRAY_CELLS};
    }
    const Span rest = span_join(row->cells.items[column].span, VECTOR_LAST(&row->cells).span);
    return mark_answer(problem, span_text(rest), &marker->book->storage);
}

static void mark_row(Marker *marker, bool is_overfull) {
    Gradebook *book = marker->book;
    const char *student = student_of_row(marker);
    VECTOR_PUSH(&book->students, student);
    for (size_t i = 0; i < book->questions.count; i++) {
        const NameId place =
            names_find(&marker->keys,
                       problem_key(marker, slice_of(book->questions.items[i]), slice_of(student)));
        const Problem *problem = place == NO_NAME ? NULL : &marker->problems->items[place];
        VECTOR_PUSH(&book->entries, (Entry){problem, mark_cell(marker, problem, i, is_overfull)});
    }
}

static Status mark_rows(Marker *marker, ClassTable table) {
    Grid *grid = &marker->grid;
    TRY(grid_open(grid, table.name, table.stream, (KnownTitles){is_known_title, marker},
                  marker->diagnostics));
    TRY(find_columns(marker));
    grid->keeps_long_rows = true;
    while (grid_next(grid)) {
        mark_row(marker, grid->row.cells.count > grid->header.cells.count);
    }
    return grid->status;
}

Status gradebook_read(Gradebook *book, const Problems *problems, ClassTable table,
                      Diagnostics *diagnostics) {
    Marker marker = {.book = book,
                     .problems = problems,
                     .name_title = table.name_title,
                     .diagnostics = diagnostics};
    list_questions(&marker);
    const Status status = mark_rows(&marker, table);
    grid_free(&marker.grid);
    VECTOR_FREE(&marker.columns);
    names_free(&marker.questions);
    names_free(&marker.keys);
    names_free(&marker.seen);
    return status;
}

void gradebook_free(Gradebook *book) {
    VECTOR_FREE(&book->questions);
    VECTOR_FREE(&book->students);
    VECTOR_FREE(&book->entries);
    arena_free(&book->storage);
}
