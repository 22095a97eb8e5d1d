#pragma once

#include "gdal/api.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

/* The inside of the module. api.h says what each function does. */

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(GDALDatasetH, GDALClose, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(OGRFeatureH, OGR_F_Destroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(OGRGeometryH, OGR_G_DestroyGeometry, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(OGRSpatialReferenceH, OSRRelease, NULL)

/* Leaves GDAL only the drivers and file systems that do nothing but read local data. */
void confine_gdal(void);

/* `kind` is GDAL_OF_RASTER or GDAL_OF_VECTOR. */
GDALDatasetH open_dataset(const char *path, guint kind, GError **error);

/* Sets an error from GDAL's last, or from `otherwise` if it gave none. */
gboolean fail_as_gdal(GError **error, const char *path, const char *otherwise);

/* A name in GDAL's memory that nobody else has. */
char *memory_path(void);

/* Removes a file from GDAL's memory and returns its content. */
GBytes *take_memory_file(const char *path);

/* With x before y, whatever the system's own order. Both pass NULL through. */
OGRSpatialReferenceH reference_new(const char *definition);
const char *reference_wkt(OGRSpatialReferenceH reference);

const CbCrs *find_crs(const char *definition);
gboolean same_crs(const char *a, const char *b);
gboolean transform_points(const char *from, const char *to, CbMapPoint *points, gsize count);
GBytes *geotiff_sample(const char *wkt);

gboolean read_placement(const char *path, CbPlacement *placement, GError **error);
gpointer open_raster(const char *path, CbRasterInfo *info, GError **error);
gboolean read_raster(gpointer handle, int level, CbRect window, gsize stride, guint8 *pixels,
                     GError **error);
void close_raster(gpointer handle);

GStrv list_layers(const char *path, GError **error);
gpointer open_layer(const char *path, const char *name, CbLayerInfo *info, GError **error);
gboolean read_layer(gpointer handle, CbLayerQuery *query, GError **error);
void close_layer(gpointer handle);

/* Adds a copy of each polygon in `geometry` to a multipolygon, grown by half the gap. */
void dissolve_add(OGRGeometryH polygons, OGRGeometryH geometry, double gap);

/* Their union, shrunk back. The inside lies to the right of every outline, north being up. */
OGRGeometryH dissolve_finish(OGRGeometryH polygons, double gap);

GHashTable *encode_layer(const char *path, const char *driver, const char *wkt,
                         const CbMapFeature *features, guint count, GError **error);
