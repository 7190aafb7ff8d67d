#include "base/jobs.h"

#include "base/memory.h"

typedef struct {
    Job *job;
    void *context;
    size_t count;
    size_t next;
} JobList;

static void take_jobs(Team *team, void *context) {
    JobList *list = context;
    for (;;) {
        team_enter(team, STAGE_TAKE);
        const size_t index = list->next++;
        team_leave(team, STAGE_TAKE);
        if (index >= list->count) {
            return;
        }
        list->job(team, list->context, index);
    }
}

void run_jobs(uint32_t threads, size_t count, Job *job, void *context) {
    JobList list = {job, context, count, 0};
    team_run((uint32_t)MIN(threads, MAX(count, 1)), take_jobs, &list);
}
