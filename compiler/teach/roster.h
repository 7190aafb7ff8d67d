// Tables with a row for each student: a class list, or their answers.
#ifndef TEACH_ROSTER_H
#define TEACH_ROSTER_H

#include "read/table/grid.h"

typedef struct {
    const char *name;
    Stream stream;
    const char *name_title; // of the column of names, or NULL for a usual one
} ClassTable;

// Appends the students' names, kept in `storage`. There must be some, and all different.
Status roster_read(ClassTable table, Strings *students, Arena *storage, Diagnostics *diagnostics);

// How well a column's title fits what is sought, from worst to best.
typedef enum { FIT_NONE, FIT_OPENING, FIT_SYNONYM, FIT_CASELESS, FIT_EXACT } TitleFit;

// A title that a form has lengthened, such as "Q1: simplify the map", fits by its opening.
// `synonyms` ends with NULL, or is NULL.
TitleFit title_fit(Slice title, const char *wanted, const char *const *synonyms);

#define NO_COLUMN UINT32_MAX

// The column that fits best, or NO_COLUMN. Two that fit equally well are an error.
Status roster_find_column(const Row *header, const char *wanted, const char *const *synonyms,
                          uint32_t *column, Diagnostics *diagnostics);

// The column titled `title`, or if that is NULL one with a usual title for names. It is an error
// that there is none.
Status roster_name_column(const Row *header, const char *title, uint32_t *column,
                          Diagnostics *diagnostics);
bool roster_is_name_title(Slice text, const char *title);

// A name without its differences of case and spacing, by which a student's sheet is found.
const char *roster_key(Arena *storage, Slice name);

#endif
