#pragma once

#include "base/dice.h"
#include "dataset/dataset.h"
#include "learn/sides.h"

/* Some patches of one dataset. */
typedef struct {
    CbDataset *dataset;
    /* Their guint numbers. */
    GArray *patches;
} CbCourse;

/* An array that owns its courses. */
GArray *cb_courses_new(void);

/* Whether it has an image and labels. */
gboolean cb_patch_can_teach(const CbDataset *dataset, guint patch);

/* Keeps those of `patches` that can teach, and fails if there is none. */
gboolean cb_courses_add(GArray *courses, const CbDataset *dataset, const GArray *patches,
                        GError **error);

/* A patch, or a patch-sized window of a larger image. */
typedef struct {
    CbPicture picture;
    /* In the picture's coordinates. They may run outside it. */
    CbLines *lines;
    /* From cb_road_distances(). */
    gint8 *distances;
    /* The numbers of the cells that a line crosses. */
    GArray *curb_cells;
} CbExample;

/* The examples in memory, which are at most a fixed number however large the datasets are. */
typedef struct CbExamples CbExamples;

/* `judge` tells which side of a line is road, and may be NULL. It and the courses are borrowed. */
CbExamples *cb_examples_new(const GArray *courses, const CbModel *judge, guint32 seed,
                            const CbWork *work, GError **error);
void cb_examples_free(CbExamples *examples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbExamples, cb_examples_free)

/* Whether every example has an infrared band. */
gboolean cb_examples_have_infrared(const CbExamples *examples);

/* Each course is equally likely, so a few local patches count as much as many from elsewhere. */
const CbExample *cb_examples_pick(const CbExamples *examples, Dice *dice);

/* Swaps one example for another, if the courses have more than fit in memory. */
gboolean cb_examples_rotate(CbExamples *examples, GError **error);
