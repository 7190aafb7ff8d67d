#include "minimise/core/cubes.h"

#include "base/random.h"

uint64_t *cover_add_inputs(Cover *cover, const uint64_t *model) {
    uint64_t *cube = cover_add(cover);
    cube_copy_inputs(cover->shape, cube, model);
    return cube;
}

void cover_add_output(Cover *cover, uint32_t to, const Cover *more, uint32_t from) {
    for (size_t i = 0; i < more->count; i++) {
        if (cube_output(more->shape, cover_cube(more, i), from)) {
            cube_set_output(cover->shape, cover_add_inputs(cover, cover_cube(more, i)), to);
        }
    }
}

void cover_append(Cover *cover, const Cover *more) {
    assert(cover != more && cover->shape.words == more->shape.words);
    for (size_t i = 0; i < more->count; i++) {
        cover_add_copy(cover, cover_cube(more, i));
    }
}

uint64_t cover_literal_count(const Cover *cover) {
    uint64_t count = 0;
    for (size_t i = 0; i < cover->count; i++) {
        count += cube_literal_count(cover->shape, cover_cube(cover, i));
    }
    return count;
}

bool is_smaller_cover(const Cover *left, const Cover *right) {
    return left->count != right->count ? left->count < right->count
                                       : cover_literal_count(left) < cover_literal_count(right);
}

void cover_absorb(Cover *cover, const uint64_t *cube) {
    const uint32_t words = cover->shape.words;
    const uint64_t first = cube[0];
    uint64_t *end = cover->words == NULL ? NULL : cover_cube(cover, cover->count);
    for (uint64_t *other = cover->words; other != end;) {
        const uint64_t either = first | other[0];
        if (either == other[0] && words_contain(other, cube, words)) {
            return;
        }
        if (either == first && words_contain(cube, other, words)) {
            end -= words;
            cover->count--;
            memmove(other, end, words * sizeof *other);
        } else {
            other += words;
        }
    }
    cover_add_copy(cover, cube);
}

typedef struct {
    const Cover *cover;
    const uint64_t *cube;
    uint32_t words;
} CubeKey;

static bool cube_matches(const void *key, uint32_t place) {
    const CubeKey *self = key;
    return memcmp(cover_cube(self->cover, place), self->cube, self->words * sizeof(uint64_t)) == 0;
}

uint32_t cover_intern(Cover *cover, HashTable *index, const uint64_t *cube, uint32_t words) {
    ASSERT_IN_TESTS(index->count == cover->count);
    const uint32_t place =
        hash_table_intern(index, hash_words(cube, words), cube_matches,
                          &(CubeKey){cover, cube, words}, (uint32_t)cover->count);
    if (place == cover->count) {
        cover_add_copy(cover, cube);
    }
    return place;
}

void cover_merge_equal_inputs(Cover *cover) {
    const Shape shape = cover->shape;
    Cover merged = cover_empty(shape);
    HashTable index = {0};
    hash_table_reserve(&index, cover->count);
    for (size_t i = 0; i < cover->count; i++) {
        const uint64_t *cube = cover_cube(cover, i);
        if (!cube_has_outputs(shape, cube)) {
            continue;
        }
        const uint32_t place = cover_intern(&merged, &index, cube, shape.input_words);
        for (uint32_t word = shape.input_words; word < shape.words; word++) {
            cover_cube(&merged, place)[word] |= cube[word];
        }
    }
    hash_table_free(&index);
    cover_free(cover);
    *cover = merged;
}

static int compare_cubes(Shape shape, const uint64_t *left, const uint64_t *right) {
    static const int rank[] = {[LITERAL_ONE] = 0, [LITERAL_ZERO] = 1, [LITERAL_FREE] = 2};
    for (uint32_t i = 0; i < shape.words; i++) {
        if (left[i] == right[i]) {
            continue;
        }
        if (i >= shape.input_words) {
            return compare_words(&left[i], &right[i]);
        }
        const uint32_t input = lowest_input(i, left[i] ^ right[i]);
        return rank[cube_input(left, input)] - rank[cube_input(right, input)];
    }
    return 0;
}

typedef struct {
    const uint64_t *cube;
    const Shape *shape;
} SortedCube;

static int compare_sorted_cubes(const void *left, const void *right) {
    const SortedCube *first = left;
    return compare_cubes(*first->shape, first->cube, ((const SortedCube *)right)->cube);
}

void cover_sort(Cover *cover) {
    SortedCube *order = NEW_ARRAY(SortedCube, cover->count);
    for (size_t i = 0; i < cover->count; i++) {
        order[i] = (SortedCube){cover_cube(cover, i), &cover->shape};
    }
    qsort(order, cover->count, sizeof *order, compare_sorted_cubes);
    Cover sorted = cover_empty(cover->shape);
    for (size_t i = 0; i < cover->count; i++) {
        cover_add_copy(&sorted, order[i].cube);
    }
    free(order);
    cover_free(cover);
    *cover = sorted;
}

int compare_covers(const void *left, const void *right) {
    const Cover *first = left;
    const Cover *second = right;
    int order = 0;
    for (size_t i = 0; order == 0 && i < MIN(first->count, second->count); i++) {
        order = compare_cubes(first->shape, cover_cube(first, i), cover_cube(second, i));
    }
    return order;
}
