#include "read/schematic/digital/files/finder.h"

enum { LIMIT_SEARCHED_FOLDERS = 2000 };

Slice written_file_name(Slice written) {
    size_t start = written.length;
    while (start > 0 && written.bytes[start - 1] != '/' && written.bytes[start - 1] != '\\') {
        start--;
    }
    return slice_from(written, start);
}

static void add_found(FileFinder *finder, const char *path) {
    const NameId name = names_add(&finder->names, written_file_name(slice_of(path)));
    if (name == finder->found.count) {
        VECTOR_PUSH(&finder->found, (FoundFile){path, NULL, finder->round});
    } else if (finder->found.items[name].round == finder->round) {
        finder->found.items[name].rival = path;
    }
}

static const char *path_within(FileFinder *finder, const char *folder, const char *name) {
    Arena *storage = &finder->files.storage;
    return path_beside(storage, "", slice_of(arena_printf(storage, "%s/%s", folder, name)));
}

// A path that is no folder is taken for a file.
static void search_folder(FileFinder *finder, const char *folder) {
    const FileReader reader = finder->files.reader;
    Strings names = {0};
    if (!reader.list(reader.context, folder, &names)) {
        add_found(finder, folder);
    }
    const size_t file_count = names.count;
    if (reader.list_folders != NULL) {
        reader.list_folders(reader.context, folder, &names);
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_within(finder, folder, names.items[i]);
        if (i < file_count) {
            add_found(finder, path);
        } else {
            VECTOR_PUSH(&finder->folders, path);
        }
    }
    VECTOR_FREE(&names);
}

// The first is the root of the search, and the limit is on those below it.
static bool has_too_many_folders(const FileFinder *finder) {
    return finder->folders.count > 1 + LIMIT_SEARCHED_FOLDERS;
}

// False if there is nowhere left to look. A tree is left once it has shown too many folders.
static bool search_further(FileFinder *finder) {
    Arena *storage = &finder->files.storage;
    if (finder->round++ == 0 && source_is_file(finder->files.first)) {
        VECTOR_PUSH(&finder->folders,
                    path_beside(storage, finder->files.first->name, slice_of(".")));
    }
    if (finder->searched == finder->folders.count || has_too_many_folders(finder)) {
        if (finder->with_searched == finder->with.count) {
            return false;
        }
        finder->searched = finder->folders.count = 0;
        const Slice typed = slice_of(finder->with.items[finder->with_searched++]);
        VECTOR_PUSH(&finder->folders, path_beside(storage, "", typed));
    }
    for (const size_t end = finder->folders.count; finder->searched < end; finder->searched++) {
        search_folder(finder, finder->folders.items[finder->searched]);
    }
    return true;
}

static Status report_absent(const FileFinder *finder, Slice name, Span span,
                            Diagnostics *diagnostics) {
    report_error(diagnostics, span, "there is no file '%.*s' beside %s or in a folder below",
                 SLICE_PRINTF(name), finder->files.first->name);
    if (has_too_many_folders(finder)) {
        report_hint(diagnostics, "the search stopped at the limit of %d folders",
                    LIMIT_SEARCHED_FOLDERS);
    }
    report_hint(diagnostics, "--with FOLDER looks there too, as in Digital's own lib folder");
    return STATUS_BAD_INPUT;
}

Status finder_locate(FileFinder *finder, Slice written, Span span, const char **path,
                     Diagnostics *diagnostics) {
    const Slice name = written_file_name(written);
    if (finder->files.reader.read == NULL) {
        return report_error(diagnostics, span, "no other file can be read here");
    }
    if (finder->files.reader.list == NULL) {
        *path = path_beside(&finder->files.storage, finder->files.first->name, name);
        return STATUS_OK;
    }
    while (names_find(&finder->names, name) == NO_NAME) {
        TRY(search_further(finder) ? STATUS_OK : report_absent(finder, name, span, diagnostics));
    }
    const FoundFile found = finder->found.items[names_find(&finder->names, name)];
    *path = found.path;
    return found.rival == NULL
               ? STATUS_OK
               : report_error(diagnostics, span, "this could be %s or %s", found.path, found.rival);
}

void finder_free(FileFinder *finder) {
    files_free(&finder->files);
    VECTOR_FREE(&finder->folders);
    names_free(&finder->names);
    VECTOR_FREE(&finder->found);
}
