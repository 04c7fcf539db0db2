/* Every meeting of two outlines, and the clusters that they form. */
#ifndef COLLIDE_CORE_JOINTS_H
#define COLLIDE_CORE_JOINTS_H

#include "core/couple.h"
#include "math/list.h"

/* A meeting of two edges. Joints that share a near vertex form a cluster: one contact, however many edges
 * take part in it. */
typedef struct Joint {
    Meeting meeting;
    Cell cell;
    uint32_t cluster; /* the index of one of the cluster's joints, set by joints_cluster */
    int degree;       /* in that joint: the cluster's total */
    bool loose;       /* in that joint: the cluster holds a free end or a pinched edge */
} Joint;

typedef LIST(Joint, 24) Joints;

/* Adds the meetings of one cell. Returns whether one of them is by itself a crossing from side to side. */
bool joints_add_cell(Joints *joints, const Couple *couple, Cell cell);

/* The same for every cell; with `stop_at_crossing`, only up to the first that holds a crossing. */
bool joints_gather(Joints *joints, const Couple *couple, bool stop_at_crossing);

/* Sorts the joints by cell and finds their clusters. */
void joints_cluster(Joints *joints, const Couple *couple);

/* The joint's place on one outline, or the middle of its stretch. */
Vec joint_middle(const Couple *couple, const Joint *joint, Side side);

/* Whether the outlines cross from side to side in this joint's cluster. */
static inline bool joint_crosses(const Joints *joints, size_t index) {
    const Joint *head = &joints->items[joints->items[index].cluster];
    return head->degree != 0 && !head->loose;
}

#endif
