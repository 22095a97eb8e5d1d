#pragma once

#include "geo/georef.h"
#include "geometry/lines.h"

/* The lines of a GIS layer, in its own coordinates: read once, then laid on any number of images,
 * from any thread. Polygons give their outlines. Heights are not read. */
typedef struct CbMapLayer CbMapLayer;

/* Zeroed, it reads the file's only layer whole. */
typedef struct {
    const char *name;
    /* An SQL condition on the fields. */
    const char *where;
    /* Such as "EPSG:2263", in place of what the file says. A file that says nothing is taken to be
     * in degrees if it could be, and otherwise in the system of the image. */
    const char *crs;
    /* Polygons that touch become one. Their outlines have no fields, and the inside on the right.
     */
    gboolean dissolve;
    /* Each line's `attributes` is then its feature's fields, as a JSON object. It has no "seq" key,
     * so it must be rebuilt before the line goes into a sequence file. */
    gboolean keep_fields;
    /* CbGeoref. Features further than `near_metres` from all of these may be left out. */
    const GPtrArray *near;
    double near_metres;
} CbLayerOptions;

/* Whether the extension is that of a GIS vector format. ".json" is not counted. */
gboolean cb_map_layer_is_named_like(const char *path);

/* The names of the file's layers that may hold lines or polygons. */
GStrv cb_map_layer_list(const char *path, GError **error);

/* `options` may be NULL. */
CbMapLayer *cb_map_layer_read(const char *path, const CbLayerOptions *options,
                              GCancellable *cancellable, GError **error);
void cb_map_layer_free(CbMapLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbMapLayer, cb_map_layer_free)

/* What its coordinates are taken to be in. NULL means whatever the image's are. */
const CbCrs *cb_map_layer_crs(const CbMapLayer *layer);

/* Holds CbLine in the layer's own coordinates, with x as `col` and y as `row`. */
const GPtrArray *cb_map_layer_lines(const CbMapLayer *layer);

/* How many lines were read, and how many features were points or had no shape. */
guint cb_map_layer_count(const CbMapLayer *layer);
guint cb_map_layer_skipped(const CbMapLayer *layer);

/* The lines whose bounds come within `margin` pixels of the image, in its pixels: whole and not
 * rounded. cb_lines_clip() makes them a patch's lines. */
CbLines *cb_map_layer_project(const CbMapLayer *layer, const CbGeoref *georef, double margin,
                              GError **error);
