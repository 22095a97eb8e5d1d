#pragma once

#include "cloud/reader.h"

/* Byte offsets in the public header block of the ASPRS LAS specification. */
enum {
    CB_LAS_VERSION = 24,
    CB_LAS_SOFTWARE = 58,
    CB_LAS_HEADER_SIZE = 94,
    CB_LAS_POINTS_START = 96,
    CB_LAS_VLR_COUNT = 100,
    CB_LAS_FORMAT = 104,
    CB_LAS_RECORD_SIZE = 105,
    CB_LAS_LEGACY_COUNT = 107,
    CB_LAS_COUNT_BY_RETURN = 111,
    CB_LAS_SCALE = 131,
    CB_LAS_OFFSET = 155,
    CB_LAS_SHORTEST_HEADER = 227,
    CB_LAS_EVLR_START = 235,
    CB_LAS_EVLR_COUNT = 243,
    CB_LAS_COUNT = 247,
    CB_LAS_LONGEST_HEADER = 375,
};

/* How every point format starts, in the file and in LASzip's memory. */
typedef struct {
    gint32 x, y, z;
    guint16 intensity;
} CbLasRecord;

/* Sets the header's units from a record of the user "LASF_Projection". */
void cb_las_take_units(guint record_id, const guint8 *data, gsize size, CbCloudHeader *header);
