#pragma once

/* Input past these is refused before any work is done on it. docs/formats.md states them. */
#define CB_MAX_IMAGE_SIDE 100000
#define CB_MAX_IMAGE_BANDS 16
#define CB_MAX_DECODED_BYTES ((size_t)1 << 30)
#define CB_MAX_JSON_BYTES ((size_t)128 << 20)
#define CB_MAX_JSON_DEPTH 64
#define CB_MAX_JSON_OBJECTS 2000000
#define CB_MAX_VERTICES 10000000
#define CB_MAX_LAYER_VERTICES 50000000
#define CB_MAX_COORDINATE 1000000
#define CB_MAX_BOUNDARY_PIXELS 20000000
#define CB_MAX_CURVE_METRES 5000000
#define CB_MAX_CURVE_PARAMETER 1e9
