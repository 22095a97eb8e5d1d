#pragma once

#include "geo/georef.h"

/* Map quantities as text for people. */

/* Such as "84.2 m" or "1.23 km". */
char *cb_format_metres(double metres);

/* In the image's own system, with enough digits to tell its pixels apart. */
char *cb_format_position(const CbGeoref *georef, CbPoint point);

/* The system's name, code and unit, and the size of a pixel on the ground. */
char *cb_format_crs(const CbGeoref *georef);

/* The longest of 1, 2 and 5 times a power of ten that is no more than `most`. */
double cb_round_length(double most);
