#pragma once

#include "geo/georef.h"

/* Where an image's pixels are in space, in metres, interpolated from a grid so that measuring never
 * waits for PROJ. An atomic GLib box with nothing to clear. */
typedef struct CbGround CbGround;

/* NULL if the image lies outside what its system covers. */
CbGround *cb_ground_new(const CbGeoref *georef, const CbGdal *gdal);

double cb_ground_distance(const CbGround *ground, CbPoint a, CbPoint b);
