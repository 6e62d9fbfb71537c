/* An ordered set that is cheap to keep old versions of. A tree is a shared block, or null when empty. A change copies
 * only the nodes on its way that somebody else holds, so a snapshot keeps its version by retaining the root. */
#pragma once

#include <stdint.h>

typedef struct tree tree;

/* Entries are ordered by group, number, text and value. */
typedef struct tree_entry {
    uint64_t group;
    int64_t number;
    const char *text; /* null comes first. In a tree it is a shared block, which the tree retains */
    uint64_t value;
    int64_t end; /* makes the entry the interval from `number` up to here */
} tree_entry;

void tree_insert(const tree **root, tree_entry entry);
void tree_remove(const tree **root, tree_entry entry);

/* The first entry of the key's group that is not before it, and the last that is before it; or null. */
const tree_entry *tree_from(const tree *root, tree_entry key);
const tree_entry *tree_before(const tree *root, tree_entry key);

/* Visits, in order, the group's intervals that begin before `to` and end after `from`. */
void tree_visit(const tree *root, uint64_t group, int64_t from, int64_t to,
                void (*visit)(void *context, const tree_entry *entry), void *context);
/* The group's latest end, or INT64_MIN. */
int64_t tree_last_end(const tree *root, uint64_t group);
