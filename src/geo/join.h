#pragma once

#include "geometry/lines.h"

typedef struct {
    guint line;
    gboolean is_start;
    /* The heading points out of the line. */
    CbPoint point, heading;
} CbEnd;

/* Decides which ends become one. */
typedef struct {
    /* How far from an end its partner is looked for. Below zero, it has none. */
    double (*reach)(const CbEnd *end, gpointer data);
    /* Cheaper pairs are made first, and INFINITY forbids one. */
    double (*cost)(const CbEnd *a, const CbEnd *b, gpointer data);
    /* Ends nearer than this become one vertex between them; others are bridged. */
    double weld;
    gpointer data;
} CbJoinRule;

/* Chains the lines, in the order of each chain's first line, and in the direction that most of its
 * length had. A chain that closes is a ring. Attributes are dropped. */
CbLines *cb_lines_chain(const CbLines *lines, const CbJoinRule *rule);

/* Joins lines whose ends are within `tolerance`. Where three meet, the straightest two join. */
CbLines *cb_lines_chain_touching(const CbLines *lines, double tolerance);
