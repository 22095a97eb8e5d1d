#pragma once

#include "geometry/lines.h"
#include "raster/layout.h"

/* The labels that follow from an annotation. */
typedef enum {
    CB_LABEL_DENSE,
    CB_LABEL_BINARY,
    CB_LABEL_INSTANCE,
    CB_LABEL_ENDPOINT,
    CB_LABEL_INVERSE_DISTANCE,
    CB_LABEL_ORIENTATION,
    CB_LABEL_DIRECTION,
    CB_LABEL_KIND_COUNT,
} CbLabelKind;

#define CB_ORIENTATION_CLASSES 64

/* The orientation map's value for a direction, from 1. */
guint8 cb_orientation_class(CbPoint along);

/* A whole map is best read in bands of this many rows. */
#define CB_LABEL_BAND_ROWS 64

/* Makes any window of any map of one annotation. Its memory follows the lines' length and not the
 * frame's area. Immutable and counted, so threads share it. */
typedef struct CbLabeller CbLabeller;

CbLabeller *cb_labeller_new(const CbLines *lines, CbSize frame);
CbLabeller *cb_labeller_ref(const CbLabeller *labeller);
void cb_labeller_unref(CbLabeller *labeller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbLabeller, cb_labeller_unref)

const CbLines *cb_labeller_lines(const CbLabeller *labeller);
CbSize cb_labeller_frame(const CbLabeller *labeller);

/* Fills one byte a pixel, row after row, for a window inside the frame. For every kind but the
 * dense sequence and the direction map. */
void cb_labeller_fill(const CbLabeller *labeller, CbLabelKind kind, CbRect window, guint8 *values);

/* Fills the direction map's two planes. */
void cb_labeller_fill_direction(const CbLabeller *labeller, CbRect window, float *rows,
                                float *cols);

/* The same two for every `step`th row and column, as a view from afar needs. The window counts in
 * such steps. */
void cb_labeller_sample(const CbLabeller *labeller, CbLabelKind kind, CbRect window, int step,
                        guint8 *values);
void cb_labeller_sample_direction(const CbLabeller *labeller, CbRect window, int step, float *rows,
                                  float *cols);
