/* Union-find tells whether two joints are connected, and Bellman-Ford with a queue finds the way. */
#include "cut/web.h"

typedef struct WebJoint {
    size_t parent, first_end; /* each plus one, or 0 */
    size_t search;            /* that has set the next two */
    size_t exit;              /* the end by which the way leaves it */
    double distance;
} WebJoint;

bool web_open(Web *web, const CutLine *lines, size_t count, Budget *budget) {
    *web = (Web){lines, calloc(2 * count + 1, sizeof(WebJoint)), calloc(2 * count + 1, sizeof(size_t)), 0,
                 budget};
    if (!web->joints || !web->next_end)
        budget_fail(budget, COLLIDE_NO_MEMORY);
    return web->joints && web->next_end;
}

void web_close(Web *web) {
    free(web->joints);
    free(web->next_end);
}

static size_t root_of(const Web *web, size_t joint) {
    size_t root = joint;
    while (web->joints[root].parent)
        root = web->joints[root].parent - 1;
    for (size_t next; joint != root; joint = next) {
        next = web->joints[joint].parent - 1;
        web->joints[joint].parent = root + 1;
    }
    return root;
}

void web_add(Web *web, size_t line) {
    const size_t *joints = web->lines[line].joints;
    size_t first = root_of(web, joints[0]), last = root_of(web, joints[1]);
    web->joints[last].parent = first == last ? 0 : first + 1;
    for (size_t side = 0; side < 2; side++) {
        web->next_end[2 * line + side] = web->joints[joints[side]].first_end;
        web->joints[joints[side]].first_end = 2 * line + side + 1;
    }
}

bool web_connects(Web *web, size_t line) {
    return root_of(web, web->lines[line].joints[0]) == root_of(web, web->lines[line].joints[1]);
}

bool web_has_twin(const Web *web, size_t line, double tolerance) {
    for (size_t next = web->joints[web->lines[line].joints[0]].first_end;
         next && budget_spend(web->budget, 1); next = web->next_end[next - 1])
        if (lines_run_alike(web->lines, 2 * line, next - 1, tolerance, web->budget))
            return true;
    return false;
}

/* From vertex to vertex. */
static double length_of(const CutLine *line) {
    double length = 0;
    for (size_t i = 0; i < line->count; i++)
        length += vec_distance(i ? line->commands[i - 1].to : line->ends[0], line->commands[i].to);
    return length;
}

typedef LIST(size_t, 32) JointQueue;

static void relax(Web *web, size_t end, const WebJoint *goal, JointQueue *queue) {
    double distance = web->joints[joint_of_end(web->lines, end)].distance + length_of(&web->lines[end / 2]);
    size_t number = joint_of_end(web->lines, end ^ 1);
    WebJoint *joint = &web->joints[number];
    if ((joint->search == web->searches && !(distance < joint->distance)) ||
        (goal->search == web->searches && !(distance < goal->distance)))
        return;
    *joint = (WebJoint){joint->parent, joint->first_end, web->searches, end ^ 1, distance};
    LIST_PUSH(queue, number, web->budget);
}

size_t web_way_back(Web *web, size_t line, size_t *way) {
    const size_t *joints = web->lines[line].joints;
    JointQueue queue;
    LIST_INIT(&queue);
    web->joints[joints[0]].search = ++web->searches;
    web->joints[joints[0]].distance = 0;
    LIST_PUSH(&queue, joints[0], web->budget);
    for (size_t i = 0; i < queue.count; i++)
        for (size_t next = web->joints[queue.items[i]].first_end;
             next && budget_spend(web->budget, (int64_t)web->lines[(next - 1) / 2].count);
             next = web->next_end[next - 1])
            relax(web, next - 1, &web->joints[joints[1]], &queue);
    LIST_FREE(&queue);
    size_t count = 0;
    for (size_t at = joints[1]; at != joints[0] && budget_ok(web->budget); count++) {
        way[count] = web->joints[at].exit;
        at = joint_of_end(web->lines, way[count] ^ 1);
    }
    return count;
}
