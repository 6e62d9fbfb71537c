/* A treap whose priorities are hashes, so that its shape depends only on what it holds. */
#include "base/tree.h"

#include <string.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"

struct tree {
    tree_entry entry;
    const tree *sides[2];
    uint64_t priority;
    int64_t last_end; /* of the whole subtree */
};

static int compare(const tree_entry *a, const tree_entry *b)
{
    if (a->group != b->group)
        return COMPARE(a->group, b->group);
    if (a->number != b->number)
        return COMPARE(a->number, b->number);
    int order = a->text && b->text ? strcmp(a->text, b->text) : COMPARE(a->text != NULL, b->text != NULL);
    return order ? order : COMPARE(a->value, b->value);
}

static uint64_t priority_of(const tree_entry *entry)
{
    uint64_t mixed = entry->value + 0x9E3779B97F4A7C15U * (uint64_t)entry->number;
    mixed += entry->text ? text_hash(entry->text) : 0;
    for (int round = 0; round < 2; round++)
        mixed = (mixed ^ mixed >> 31) * 0xD6E8FEB86659FD93U;
    return mixed ^ mixed >> 32;
}

static void finish_node(void *block)
{
    const tree *node = block;
    shared_release(node->entry.text);
    shared_release(node->sides[0]);
    shared_release(node->sides[1]);
}

static tree *copy_node(const tree *like)
{
    tree *node = shared_create(sizeof *node, finish_node);
    *node = *like;
    shared_retain(node->entry.text);
    shared_retain(node->sides[0]);
    shared_retain(node->sides[1]);
    return node;
}

/* Trades a reference to a node for one that may be written. */
static tree *own(const tree *node)
{
    if (shared_is_sole(node))
        return (tree *)node;
    tree *copy = copy_node(node);
    shared_release(node);
    return copy;
}

static int64_t last_end(const tree *node)
{
    return node ? node->last_end : INT64_MIN;
}

static tree *summed(tree *node)
{
    int64_t below = MAX(last_end(node->sides[0]), last_end(node->sides[1]));
    node->last_end = MAX(node->entry.end, below);
    return node;
}

static tree *insert(const tree *root, tree *added)
{
    if (!root)
        return added;
    tree *node = own(root);
    int side = compare(&added->entry, &node->entry) > 0;
    tree *child = insert(node->sides[side], added);
    if (child->priority <= node->priority) {
        node->sides[side] = child;
        return summed(node);
    }
    node->sides[side] = child->sides[!side];
    child->sides[!side] = summed(node);
    return summed(child);
}

void tree_insert(const tree **root, tree_entry entry)
{
    *root = insert(*root, copy_node(&(tree){.entry = entry, .priority = priority_of(&entry), .last_end = entry.end}));
}

static const tree *join(const tree *left, const tree *right)
{
    if (!left || !right)
        return left ? left : right;
    if (left->priority > right->priority) {
        tree *node = own(left);
        node->sides[1] = join(node->sides[1], right);
        return summed(node);
    }
    tree *node = own(right);
    node->sides[0] = join(left, node->sides[0]);
    return summed(node);
}

void tree_remove(const tree **root, tree_entry entry)
{
    if (!*root)
        return;
    tree *node = own(*root);
    int order = compare(&entry, &node->entry);
    if (order) {
        tree_remove(&node->sides[order > 0], entry);
        *root = summed(node);
        return;
    }
    *root = join(node->sides[0], node->sides[1]);
    node->sides[0] = node->sides[1] = NULL;
    shared_release(node);
}

static const tree_entry *neighbour(const tree *node, const tree_entry *key, bool before)
{
    const tree_entry *found = NULL;
    while (node) {
        bool node_is_before = compare(&node->entry, key) < 0;
        if (node_is_before == before)
            found = &node->entry;
        node = node->sides[node_is_before];
    }
    return found && found->group == key->group ? found : NULL;
}

const tree_entry *tree_from(const tree *root, tree_entry key)
{
    return neighbour(root, &key, false);
}

const tree_entry *tree_before(const tree *root, tree_entry key)
{
    return neighbour(root, &key, true);
}

void tree_visit(const tree *root, uint64_t group, int64_t from, int64_t to,
                void (*visit)(void *context, const tree_entry *entry), void *context)
{
    for (const tree *node = root; last_end(node) > from; node = node->sides[1]) {
        const tree_entry *entry = &node->entry;
        if (entry->group < group)
            continue;
        tree_visit(node->sides[0], group, from, to, visit, context);
        if (entry->group > group || entry->number >= to)
            return;
        if (entry->end > from)
            visit(context, entry);
    }
}

int64_t tree_last_end(const tree *root, uint64_t group)
{
    while (root && root->entry.group != group)
        root = root->sides[root->entry.group < group];
    if (!root)
        return INT64_MIN;
    /* Down each edge of the group, whatever hangs on the inner side belongs to it. */
    int64_t last = root->entry.end;
    for (int side = 0; side < 2; side++) {
        for (const tree *node = root->sides[side]; node;) {
            bool inside = node->entry.group == group;
            if (inside) {
                int64_t inner = MAX(node->entry.end, last_end(node->sides[!side]));
                last = MAX(last, inner);
            }
            node = node->sides[inside ? side : !side];
        }
    }
    return last;
}
