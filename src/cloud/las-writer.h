#pragma once

#include "cloud/reader.h"

/* Writes LAS 1.2, to the millimetre. The file appears only when it is finished. */
typedef struct CbLasWriter CbLasWriter;

/* Points must lie within 2,000 km of `near`. */
CbLasWriter *cb_las_writer_new(const char *path, CbXyz near, GError **error);
void cb_las_writer_free(CbLasWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbLasWriter, cb_las_writer_free)

/* One or more points. Intensities are clamped to 16 bits. */
gboolean cb_las_writer_add(CbLasWriter *writer, const CbScanPoint *points, guint count,
                           GError **error);
gboolean cb_las_writer_finish(CbLasWriter *writer, GError **error);
