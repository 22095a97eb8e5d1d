#pragma once

#include "dataset/dataset.h"
#include "geometry/lines.h"

/* The learned agent at an annotator's side, on one patch and with the dataset's current model.
 * Counted. Making it does no work; the other calls are slow, and may come from any thread. */
typedef struct CbGuide CbGuide;

CbGuide *cb_guide_new(const CbDataset *dataset, guint patch);
CbGuide *cb_guide_ref(CbGuide *guide);
void cb_guide_unref(CbGuide *guide);

/* Encodes the image round a point, so that the first question there is answered at once. */
gboolean cb_guide_prepare(CbGuide *guide, CbPoint point, GCancellable *cancellable, GError **error);

/* These give simplified lines with whole coordinates. */

/* At most one line, which stops where it meets one of `known`. With a heading it begins at the
 * point. With none it is the curb beside the point, in both directions. */
CbLines *cb_guide_continue(CbGuide *guide, CbPoint from, CbPoint heading, const CbLines *known,
                           GCancellable *cancellable, GError **error);

/* Every curb that the agent finds. */
CbLines *cb_guide_propose(CbGuide *guide, GCancellable *cancellable, GError **error);
