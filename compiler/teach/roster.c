#include "teach/roster.h"

#include "base/names.h"

static const char *const NAME_TITLES[] = {"student",   "student name", "full name",
                                          "your name", "nom",          "nom complet",
                                          "élève",     "Élève",        NULL};

TitleFit title_fit(Slice title, const char *wanted, const char *const *synonyms) {
    const size_t length = strlen(wanted);
    if (slice_is_ignoring_case(title, wanted)) {
        return slice_is(title, wanted) ? FIT_EXACT : FIT_CASELESS;
    }
    for (; synonyms != NULL && *synonyms != NULL; synonyms++) {
        if (slice_is_ignoring_case(title, *synonyms)) {
            return FIT_SYNONYM;
        }
    }
    const bool opens_so = title.length > length && strchr(" :.)(=", title.bytes[length]) != NULL &&
                          slice_is_ignoring_case((Slice){title.bytes, length}, wanted);
    return opens_so ? FIT_OPENING : FIT_NONE;
}

Status roster_find_column(const Row *header, const char *wanted, const char *const *synonyms,
                          uint32_t *column, Diagnostics *diagnostics) {
    TitleFit best = FIT_NONE;
    const Cell *rival = NULL;
    *column = NO_COLUMN;
    for (uint32_t i = 0; i < header->cells.count; i++) {
        const TitleFit fit = title_fit(header->cells.items[i].text, wanted, synonyms);
        if (fit > best) {
            best = fit;
            *column = i;
            rival = NULL;
        } else if (fit == best && best != FIT_NONE) {
            rival = &header->cells.items[i];
        }
    }
    if (rival == NULL) {
        return STATUS_OK;
    }
    const Status status =
        report_error(diagnostics, rival->span, "two columns could be '%s'", wanted);
    report_hint(diagnostics, "give that title to one of them alone");
    return status;
}

bool roster_is_name_title(Slice text, const char *title) {
    return title_fit(text, title == NULL ? "name" : title, title == NULL ? NAME_TITLES : NULL) !=
           FIT_NONE;
}

Status roster_name_column(const Row *header, const char *title, uint32_t *column,
                          Diagnostics *diagnostics) {
    const char *wanted = title == NULL ? "name" : title;
    TRY(roster_find_column(header, wanted, title == NULL ? NAME_TITLES : NULL, column,
                           diagnostics));
    if (*column != NO_COLUMN) {
        return STATUS_OK;
    }
    const Status status =
        report_error(diagnostics, header->span, "no column is titled '%s'", wanted);
    report_hint(diagnostics, "say which holds the students' names with --name-column");
    return status;
}

const char *roster_key(Arena *storage, Slice name) {
    Text key = {0};
    Slice word;
    while (slice_next_word(&name, &word)) {
        text_add(&key, key.length == 0 ? "" : " ");
        for (size_t i = 0; i < word.length; i++) {
            text_add_char(&key, ascii_to_lower(word.bytes[i]));
        }
    }
    const char *kept = arena_copy(storage, text_slice(&key));
    text_free(&key);
    return kept;
}

static bool is_known_title(const void *title, Slice text) {
    return roster_is_name_title(text, title);
}

static Status read_names(Grid *grid, ClassTable table, Strings *students, Arena *storage,
                         Names *seen, Diagnostics *diagnostics) {
    uint32_t column = NO_COLUMN;
    TRY(grid_open(grid, table.name, table.stream, (KnownTitles){is_known_title, table.name_title},
                  diagnostics));
    TRY(roster_name_column(&grid->header, table.name_title, &column, diagnostics));
    while (grid_next(grid)) {
        const Cell cell = grid->row.cells.items[column];
        const uint32_t known = names_count(seen);
        if (cell.text.length == 0 ||
            names_add(seen, slice_of(roster_key(storage, cell.text))) < known) {
            return report_error(
                diagnostics, cell.span,
                "each student needs a name of their own, by which to find their sheet");
        }
        VECTOR_PUSH(students, arena_copy(storage, cell.text));
    }
    TRY(grid->status);
    return students->count > 0
               ? STATUS_OK
               : report_error(diagnostics, NOWHERE, "%s lists no student", table.name);
}

Status roster_read(ClassTable table, Strings *students, Arena *storage, Diagnostics *diagnostics) {
    Grid grid = {0};
    Names seen = {0};
    const Status status = read_names(&grid, table, students, storage, &seen, diagnostics);
    names_free(&seen);
    grid_free(&grid);
    return status;
}
