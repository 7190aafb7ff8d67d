// Shares a list of independent jobs among threads.
#ifndef BASE_JOBS_H
#define BASE_JOBS_H

#include "base/threads.h"

#include <stddef.h>

// It may use the team's STAGE_DELIVER to touch what the jobs share.
typedef void Job(Team *team, void *context, size_t index);

// Calls `job` for each index below `count`, on up to `threads` threads.
void run_jobs(uint32_t threads, size_t count, Job *job, void *context);

#endif
