#pragma once

#include "base/json.h"
#include "raster/layout.h"

/* What Curbline asks of GDAL. GDAL and the libraries behind it take longer to load than the window
 * takes to open, so this table lives in a module. Any thread may call it. A coordinate system is
 * interned WKT, so equal pointers mean equal text. */

/* Easting and northing, or longitude and latitude. */
typedef struct {
    double x, y;
} CbMapPoint;

typedef struct {
    /* All text is interned. `code` is such as "EPSG:3857", or NULL. */
    const char *wkt, *name, *code, *unit;
    gboolean geographic;
    /* The unit in metres, or in radians if it is an angle. */
    double unit_size;
    /* Longitude and latitude on the same ellipsoid. NULL for a local grid. */
    const char *globe;
    double globe_unit_radians, equator_radius, polar_radius;
} CbCrs;

typedef struct {
    gboolean placed;
    /* GDAL's geotransform, which counts from the first pixel's corner. */
    double affine[6];
    /* NULL if the file does not say. */
    const char *wkt;
} CbPlacement;

typedef struct {
    CbLayout layout;
    CbSize block;
    gboolean has_palette;
    guint32 palette[256];
    /* Each is half the size of the one before. */
    int overviews;
} CbRasterInfo;

typedef struct {
    /* Interned. `wkt` is NULL if the file does not say. */
    const char *name, *wkt;
    CbMapPoint min, max;
} CbLayerInfo;

typedef struct {
    /* An SQL condition on the fields, or NULL. */
    const char *where;
    /* Features that miss this box may be left out. */
    const CbMapPoint *box;
    /* Polygons nearer to each other than this become one. With 0 each keeps its outline. */
    double dissolve_gap;
    gboolean keep_fields;
    GCancellable *cancellable;
    /* `fields` is a JSON object or NULL. */
    void (*add)(const CbMapPoint *points, guint count, const char *fields, gpointer data);
    gpointer data;
    /* Set to how many features held neither lines nor polygons. */
    guint skipped;
} CbLayerQuery;

typedef struct {
    CbMapPoint *points;
    guint count;
    json_object *fields;
} CbMapFeature;

typedef struct {
    /* A CRS from WKT or a code such as "EPSG:4326". NULL if it is neither. Never freed. */
    const CbCrs *(*crs)(const char *definition);
    gboolean (*same_crs)(const char *a, const char *b);
    /* A point that has no place in the other system becomes NaN. */
    gboolean (*transform)(const char *from, const char *to, CbMapPoint *points, gsize count);
    /* A GeoTIFF of one pixel, whose tags say the CRS as GDAL would. */
    GBytes *(*geotiff_sample)(const char *wkt);

    gboolean (*read_placement)(const char *path, CbPlacement *placement, GError **error);
    /* A handle is for one thread at a time. */
    gpointer (*open_raster)(const char *path, CbRasterInfo *info, GError **error);
    gboolean (*read_raster)(gpointer raster, int level, CbRect window, gsize stride, guint8 *pixels,
                            GError **error);
    void (*close_raster)(gpointer raster);

    GStrv (*list_layers)(const char *path, GError **error);
    gpointer (*open_layer)(const char *path, const char *name, CbLayerInfo *info, GError **error);
    gboolean (*read_layer)(gpointer layer, CbLayerQuery *query, GError **error);
    void (*close_layer)(gpointer layer);

    /* The files of a new layer, as a table from extension to GBytes. `path` is only for names. */
    GHashTable *(*encode_layer)(const char *path, const char *driver, const char *wkt,
                                const CbMapFeature *features, guint count, GError **error);
} CbGdal;

#define CB_GDAL_ENTRY "cb_gdal_start"

/* Loads the module if that has not been tried. An error names `path`, the file that needs it. */
const CbGdal *cb_gdal(const char *path, GError **error);
