#pragma once

#include "geo/georef.h"

typedef enum { CB_LAYER_GEOJSON, CB_LAYER_GEOPACKAGE, CB_LAYER_SHAPEFILE } CbLayerFormat;

/* By extension: .geojson, .json, .gpkg or .shp. Returns whether it is one of them. */
gboolean cb_layer_format_for(const char *path, CbLayerFormat *format);

const char *cb_layer_format_extension(CbLayerFormat format);

/* Collects lines of any number of images for one GIS layer. */
typedef struct CbLayerWriter CbLayerWriter;

CbLayerWriter *cb_layer_writer_new(void);
void cb_layer_writer_free(CbLayerWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbLayerWriter, cb_layer_writer_free)

/* Adds a line in the image's pixels. Takes `fields`, a JSON object or NULL. Nested values become
 * text; a Shapefile cuts names to 10 bytes and text to 254. A NULL line adds nothing, but gives an
 * empty layer its system. */
void cb_layer_writer_add(CbLayerWriter *writer, const CbGeoref *georef, const CbLine *line,
                         json_object *fields);

/* Replaces the file, and a Shapefile's companions, only once all are whole. GeoJSON is in longitude
 * and latitude (RFC 7946), and the others in the system of the first image. */
gboolean cb_layer_writer_save(const CbLayerWriter *writer, const char *path, CbLayerFormat format,
                              GError **error);
