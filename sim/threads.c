#include "sim/threads.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t was_left;
    uint64_t turn;
} Door;

struct Team {
    void (*work)(Team *team, void *context);
    void *context;
    Door doors[STAGE_COUNT];
};

static void *run_member(void *context) {
    Team *team = context;
    team->work(team, team->context);
    return NULL;
}

// If the system refuses a thread, the others do its share.
void team_run(uint32_t size, void (*work)(Team *team, void *context), void *context) {
    Team team = {.work = work, .context = context};
    for (uint32_t stage = 0; stage < STAGE_COUNT; stage++) {
        pthread_mutex_init(&team.doors[stage].lock, NULL);
        pthread_cond_init(&team.doors[stage].was_left, NULL);
    }
    pthread_t threads[LIMIT_JOBS];
    uint32_t started = 0;
    while (started + 1 < size && started < LIMIT_JOBS &&
           pthread_create(&threads[started], NULL, run_member, &team) == 0) {
        started++;
    }
    run_member(&team);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
    for (uint32_t stage = 0; stage < STAGE_COUNT; stage++) {
        pthread_mutex_destroy(&team.doors[stage].lock);
        pthread_cond_destroy(&team.doors[stage].was_left);
    }
}

void team_enter(Team *team, Stage stage) { pthread_mutex_lock(&team->doors[stage].lock); }

void team_enter_in_turn(Team *team, Stage stage, uint64_t turn) {
    Door *door = &team->doors[stage];
    pthread_mutex_lock(&door->lock);
    while (door->turn != turn) {
        pthread_cond_wait(&door->was_left, &door->lock);
    }
}

void team_leave(Team *team, Stage stage) {
    Door *door = &team->doors[stage];
    door->turn++;
    pthread_mutex_unlock(&door->lock);
    pthread_cond_broadcast(&door->was_left);
}
