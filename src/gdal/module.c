#include "gdal/module.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <gmodule.h>

/* Curbline caches what it reads, so GDAL needs room only for the blocks in hand. */
#define CACHE_BYTES ((GIntBig)32 << 20)

gboolean fail_as_gdal(GError **error, const char *path, const char *otherwise)
{
    const char *cause = CPLGetLastErrorMsg();
    return cb_fail(error, path, "%s",
                   CPLGetLastErrorType() >= CE_Failure && *cause ? cause : otherwise);
}

char *memory_path(void)
{
    static int made;
    return g_strdup_printf("/vsimem/curbline-%d", g_atomic_int_add(&made, 1));
}

GBytes *take_memory_file(const char *path)
{
    vsi_l_offset size = 0;
    GByte *data = VSIGetMemFileBuffer(path, &size, TRUE);
    return g_bytes_new_with_free_func(data, size, VSIFree, data);
}

/* Absolute, so that GDAL cannot take it for an address, a connection or data in itself. */
static char *name_for_gdal(const char *path)
{
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *full =
        g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    const char *guard = g_str_has_prefix(full, "/vsi") ? "/." : "";
    if (EQUAL(CPLGetExtension(full), "zip"))
        return g_strconcat("/vsizip/", guard, full, NULL);
    return g_strconcat(guard, full, NULL);
}

GDALDatasetH open_dataset(const char *path, guint kind, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0) {
        cb_fail_errno(error, path, errno);
        return NULL;
    }
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        cb_fail(error, path, _("not a regular file"));
        return NULL;
    }
    /* The GML driver would leave a file beside its input. With "@", the others ignore these. */
    static const char *const options[] = {"@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO", NULL};
    g_autofree char *name = name_for_gdal(path);
    CPLErrorReset();
    GDALDatasetH dataset = GDALOpenEx(name, kind | GDAL_OF_READONLY, NULL, options, NULL);
    if (!dataset)
        fail_as_gdal(error, path,
                     kind == GDAL_OF_RASTER
                         ? _("not a readable image")
                         : _("not a vector file that Curbline reads, such as GeoJSON, "
                             "GeoPackage or Shapefile"));
    return dataset;
}

G_MODULE_EXPORT const CbGdal *cb_gdal_start(void);

const CbGdal *cb_gdal_start(void)
{
    static const CbGdal api = {
        .crs = find_crs,
        .same_crs = same_crs,
        .transform = transform_points,
        .geotiff_sample = geotiff_sample,
        .read_placement = read_placement,
        .open_raster = open_raster,
        .read_raster = read_raster,
        .close_raster = close_raster,
        .list_layers = list_layers,
        .open_layer = open_layer,
        .read_layer = read_layer,
        .close_layer = close_layer,
        .encode_layer = encode_layer,
    };
    CPLSetErrorHandler(CPLQuietErrorHandler);
    confine_gdal();
    GDALSetCacheMax64(CACHE_BYTES);
    /* Otherwise each image opened would list a folder of thousands. */
    CPLSetConfigOption("GDAL_READDIR_LIMIT_ON_OPEN", "200");
    /* A worker may still be decoding when the program ends. */
    CPLSetConfigOption("GDAL_DESTROY", "NO");
    /* The same lines must give the same GeoPackage. */
    CPLSetConfigOption("OGR_CURRENT_DATE", "1970-01-01T00:00:00.000Z");
    return &api;
}
