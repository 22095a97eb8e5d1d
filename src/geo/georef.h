#pragma once

#include "gdal/api.h"
#include "geometry/line.h"

/* Where an image lies on the map. Immutable and counted. Only making one calls GDAL, so that
 * belongs on a worker; the rest is arithmetic. */
typedef struct CbGeoref CbGeoref;

/* From GeoTIFF or JPEG 2000 tags, a world file or an .aux.xml. An image that has none succeeds
 * with NULL, and does not load GDAL. */
gboolean cb_georef_read(const char *image_path, CbGeoref **georef, GError **error);

/* The same, but an image that has none is an error. */
CbGeoref *cb_georef_require(const char *image_path, GError **error);

/* Coordinates that are on no map, for layers in pixels. Even GeoJSON is written in them. QGIS shows
 * an image without georeferencing at {0, 1, 0, 0, 0, -1}. */
CbGeoref *cb_georef_new_plain(const char *image_path, CbSize frame, const double affine[6]);
gboolean cb_georef_is_plain(const CbGeoref *georef);

/* The same map, in the pixels of a window, which may reach outside the image. */
CbGeoref *cb_georef_new_window(const CbGeoref *georef, CbRect window);

CbGeoref *cb_georef_ref(const CbGeoref *georef);
void cb_georef_unref(CbGeoref *georef);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbGeoref, cb_georef_unref)

/* The image it was read from. */
const char *cb_georef_path(const CbGeoref *georef);
CbSize cb_georef_frame(const CbGeoref *georef);

/* GDAL's six numbers, which count from the first pixel's corner. */
const double *cb_georef_affine(const CbGeoref *georef);

/* NULL if the file gives coordinates but no system, as a lone world file does. */
const CbCrs *cb_georef_crs(const CbGeoref *georef);

/* Whole numbers are pixel centres. */
CbMapPoint cb_georef_to_map(const CbGeoref *georef, CbPoint point);
CbPoint cb_georef_to_pixel(const CbGeoref *georef, CbMapPoint point);

/* Metres on the ellipsoid, whatever the system's unit and distortion. NaN if there is no system. */
double cb_georef_distance(const CbGeoref *georef, CbPoint a, CbPoint b);
double cb_georef_length(const CbGeoref *georef, const CbLine *line);

/* So many metres east and north along the map's axes, in pixels, in the middle of the image.
 * Without a system, the map's unit is taken for a metre. */
CbPoint cb_georef_offset(const CbGeoref *georef, CbMapPoint metres);

/* The most pixels that so many metres east or north can be. */
double cb_georef_reach(const CbGeoref *georef, double metres);

/* How wide and how high the middle pixel is on the ground, as `col` and `row`. */
CbPoint cb_georef_pixel_metres(const CbGeoref *georef);
