#pragma once

#include <glib.h>
#include <tiffio.h>

/* Lets libtiff work on memory, or write to a descriptor and keep the cause of a failure. */
typedef struct {
    /* If NULL, the descriptor is used. The stream owns neither. */
    GByteArray *bytes;
    int descriptor;
    gsize position, size;
    int error_number;
    char problem[160];
} CbTiffStream;

TIFF *cb_tiff_stream_open(CbTiffStream *stream, const char *mode);
