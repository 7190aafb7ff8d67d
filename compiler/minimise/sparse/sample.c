#include "minimise/sparse/sample.h"

Cover sample_cover(Space *space, const Cover *ones, Random *random) {
    (void)space;
    (void)random;
    return cover_copy(ones);
}
