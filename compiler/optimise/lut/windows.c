// A window starts at the first LUT that none has yet. It grows by the user of one of its nodes that
// brings it the fewest new leaves, together with the LUTs that this user is still waiting for.
#include "optimise/lut/windows.h"

enum { MOST_MEMBERS = 64, MOST_AWAITED = 8, MOST_USERS_TRIED = 12 };

typedef struct {
    uint32_t window; // one more than the number of its window; 0 while it is waiting
    uint32_t leaf_of;
    uint32_t visit;
    uint32_t first_user; // in `users`; those of the next node follow
    bool is_output;
} PartitionNode;

typedef struct {
    const LutNetwork *network;
    uint32_t most_leaves;
    Random *random;
    PartitionNode *nodes;
    uint32_t *users;
    Edge *copies; // by node, in the window that is being made
    uint32_t window;
    uint32_t visit;
    Indices leaves;
    Indices members;
    Indices awaited;
} LutPartition;

static void list_users(LutPartition *partition) {
    const LutNetwork *network = partition->network;
    const uint32_t size = lut_network_size(network);
    PartitionNode *nodes = partition->nodes;
    for (uint32_t node = 0; node < size; node++) {
        for (uint32_t i = 0; i < network->nodes.items[node].size; i++) {
            nodes[network->nodes.items[node].inputs[i]].first_user++;
        }
    }
    for (uint32_t node = 0; node < size; node++) {
        nodes[node + 1].first_user += nodes[node].first_user;
    }
    partition->users = NEW_ARRAY(uint32_t, nodes[size].first_user);
    for (uint32_t node = size; node-- > 0;) {
        for (uint32_t i = 0; i < network->nodes.items[node].size; i++) {
            partition->users[--nodes[network->nodes.items[node].inputs[i]].first_user] = node;
        }
    }
    for (size_t i = 0; i < network->outputs.count; i++) {
        nodes[edge_node(network->outputs.items[i])].is_output = true;
    }
}

static bool is_waiting(const LutPartition *partition, uint32_t node) {
    return node >= first_lut(partition->network) && partition->nodes[node].window == 0;
}

static bool is_new_leaf(const LutPartition *partition, uint32_t node) {
    const PartitionNode *state = &partition->nodes[node];
    return !is_waiting(partition, node) && state->window != partition->window &&
           state->leaf_of != partition->window;
}

// Lists a waiting LUT and the waiting ones that it depends on. Returns how many new leaves they
// would bring, or UINT32_MAX if they are too many.
static uint32_t list_awaited(LutPartition *partition, uint32_t user) {
    Indices *awaited = &partition->awaited;
    uint32_t new_leaves = 0;
    partition->visit++;
    awaited->count = 0;
    VECTOR_PUSH(awaited, user);
    for (size_t next = 0; next < awaited->count && awaited->count <= MOST_AWAITED; next++) {
        const Lut *lut = &partition->network->nodes.items[awaited->items[next]];
        for (uint32_t i = 0; i < lut->size; i++) {
            const uint32_t input = lut->inputs[i];
            if (partition->nodes[input].visit == partition->visit) {
                continue;
            }
            partition->nodes[input].visit = partition->visit;
            new_leaves += is_new_leaf(partition, input);
            if (is_waiting(partition, input)) {
                VECTOR_PUSH(awaited, input);
            }
        }
    }
    return awaited->count <= MOST_AWAITED ? new_leaves : UINT32_MAX;
}

static void admit(LutPartition *partition, uint32_t user) {
    list_awaited(partition, user);
    qsort(partition->awaited.items, partition->awaited.count, sizeof(uint32_t), compare_indices);
    for (size_t next = 0; next < partition->awaited.count; next++) {
        const uint32_t node = partition->awaited.items[next];
        const Lut *lut = &partition->network->nodes.items[node];
        for (uint32_t i = 0; i < lut->size; i++) {
            if (is_new_leaf(partition, lut->inputs[i])) {
                partition->nodes[lut->inputs[i]].leaf_of = partition->window;
                VECTOR_PUSH(&partition->leaves, lut->inputs[i]);
            }
        }
        partition->nodes[node].window = partition->window;
        VECTOR_PUSH(&partition->members, node);
    }
}

// The user that fits at the least cost, or 0. One that reads only leaves costs a leaf more, and
// chance adds up to two, so that no two partitions are alike.
static uint32_t choose_user(LutPartition *partition) {
    const size_t members = partition->members.count;
    uint32_t best = 0;
    uint32_t least_cost = UINT32_MAX;
    for (size_t i = 0; i < members + partition->leaves.count; i++) {
        const uint32_t node =
            i < members ? partition->members.items[i] : partition->leaves.items[i - members];
        const uint32_t first = partition->nodes[node].first_user;
        const uint32_t count = partition->nodes[node + 1].first_user - first;
        const uint32_t start = random_below(partition->random, count);
        for (uint32_t j = 0; j < MIN(count, MOST_USERS_TRIED); j++) {
            const uint32_t user = partition->users[first + (start + j) % count];
            const uint32_t added =
                is_waiting(partition, user) ? list_awaited(partition, user) : UINT32_MAX;
            if (added > partition->most_leaves - partition->leaves.count) {
                continue;
            }
            const uint32_t cost =
                8 * (added + (i >= members)) + random_below(partition->random, 16);
            best = cost < least_cost ? user : best;
            least_cost = MIN(least_cost, cost);
        }
    }
    return best;
}

static bool is_needed_outside(const LutPartition *partition, uint32_t node) {
    const PartitionNode *state = &partition->nodes[node];
    bool is_needed = state->is_output;
    for (uint32_t i = state[0].first_user; i < state[1].first_user; i++) {
        is_needed |= partition->nodes[partition->users[i]].window != partition->window;
    }
    return is_needed;
}

static LutWindow copy_window(const LutPartition *partition) {
    LutWindow window = {.network = lut_network_new(partition->most_leaves)};
    for (uint32_t i = 0; i < partition->leaves.count; i++) {
        window.leaves[i] = partition->leaves.items[i];
        partition->copies[window.leaves[i]] = edge_to(i + 1);
    }
    for (size_t i = 0; i < partition->members.count; i++) {
        const uint32_t node = partition->members.items[i];
        partition->copies[node] = lut_network_add(
            &window.network, &partition->network->nodes.items[node], partition->copies);
        if (is_needed_outside(partition, node)) {
            VECTOR_PUSH(&window.outputs, node);
            VECTOR_PUSH(&window.network.outputs, partition->copies[node]);
        }
    }
    return window;
}

static LutWindow grow_window(LutPartition *partition, uint32_t first) {
    partition->window++;
    partition->leaves.count = partition->members.count = 0;
    for (uint32_t next = first; next != 0 && partition->members.count < MOST_MEMBERS;
         next = choose_user(partition)) {
        admit(partition, next);
    }
    assert(partition->leaves.count <= partition->most_leaves);
    return copy_window(partition);
}

LutWindows split_into_windows(const LutNetwork *network, uint32_t leaves, Random *random) {
    assert(leaves <= MOST_WINDOW_LEAVES);
    const uint32_t size = lut_network_size(network);
    LutPartition partition = {network, leaves, random, .nodes = NEW_ARRAY(PartitionNode, size + 1),
                              .copies = NEW_ARRAY(Edge, size)};
    list_users(&partition);
    LutWindows windows = {0};
    for (uint32_t node = 0; node < size; node++) {
        if (is_waiting(&partition, node)) {
            VECTOR_PUSH(&windows, grow_window(&partition, node));
        }
    }
    free(partition.nodes);
    free(partition.users);
    free(partition.copies);
    VECTOR_FREE(&partition.leaves);
    VECTOR_FREE(&partition.members);
    VECTOR_FREE(&partition.awaited);
    return windows;
}

// `copies` has the edge in `network` of each node of the old whole, and gains the window's outputs.
static void add_window(LutNetwork *network, const LutWindow *window, Edge *copies) {
    const LutNetwork *part = &window->network;
    Edge *inner = NEW_ARRAY(Edge, lut_network_size(part));
    for (uint32_t node = 1; node < lut_network_size(part); node++) {
        inner[node] = node < first_lut(part)
                          ? copies[window->leaves[node - 1]]
                          : lut_network_add(network, &part->nodes.items[node], inner);
    }
    for (size_t i = 0; i < window->outputs.count; i++) {
        copies[window->outputs.items[i]] = edge_through(inner, part->outputs.items[i]);
    }
    free(inner);
}

void join_windows(LutNetwork *network, LutWindows *windows) {
    Edge *copies = lut_leaf_copies(network->leaves, lut_network_size(network));
    network->nodes.count = first_lut(network);
    for (size_t i = 0; i < windows->count; i++) {
        add_window(network, &windows->items[i], copies);
        lut_network_free(&windows->items[i].network);
        VECTOR_FREE(&windows->items[i].outputs);
    }
    for (size_t i = 0; i < network->outputs.count; i++) {
        network->outputs.items[i] = edge_through(copies, network->outputs.items[i]);
    }
    lut_network_cleanup(network);
    VECTOR_FREE(windows);
    free(copies);
}
