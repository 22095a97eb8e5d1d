#include "gdal/module.h"

#include <cpl_http.h>
#include <errno.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

/* Formats that hold their own data. VRT, the web services, the database clients and those that
 * start other programs are not among them. */
static const char *const allowed_drivers[] = {
    "GTiff",      "PNG",        "JPEG",     "JP2OpenJPEG", "MEM",         "Memory",
    "GeoJSON",    "GeoJSONSeq", "TopoJSON", "ESRIJSON",    "JSONFG",      "ESRI Shapefile",
    "GPKG",       "SQLite",     "Parquet",  "Arrow",       "OpenFileGDB", "MapInfo File",
    "FlatGeobuf", "GML",        "KML",      "LIBKML",      "GPX",         "CSV",
    "DXF",        "DGN",        "CAD",      "OSM",         "MVT",         "JML",
    "OGR_GMT",    "Geoconcept", "SOSI",     "SXF",         "S57",         "EDIGEO",
    "AVCE00",     "AVCBin",     "Idrisi",   "WAsP",        "GeoRSS",      "MapML",
    NULL,
};

static const char *const allowed_file_systems[] = {"/vsimem/",  "/vsizip/",     "/vsitar/",
                                                   "/vsigzip/", "/vsisubfile/", NULL};

/* Switches by which a file, or the user's environment, could have GDAL do more than read. */
static const char *const settings[][2] = {
    {"GDAL_PYTHON_DRIVER_PATH", "disable"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    {"GML_SKIP_RESOLVE_ELEMS", "ALL"},
    {"OGR_SQLITE_LOAD_EXTENSIONS", ""},
    {"SPATIALITE_LOAD", "NO"},
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},
    {"SHAPE_RESTORE_SHX", "NO"},
};

static CPLHTTPResult *refuse_fetch(G_GNUC_UNUSED const char *address,
                                   G_GNUC_UNUSED CSLConstList options,
                                   G_GNUC_UNUSED GDALProgressFunc progress,
                                   G_GNUC_UNUSED void *progress_data,
                                   G_GNUC_UNUSED CPLHTTPFetchWriteFunc write,
                                   G_GNUC_UNUSED void *write_data, G_GNUC_UNUSED void *data)
{
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup(_("Curbline does not use the network"));
    return result;
}

static void *refuse_open(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *name,
                         G_GNUC_UNUSED const char *mode)
{
    errno = EACCES;
    return NULL;
}

/* GDAL can replace a file system but not remove one, and drops the old without freeing it. */
static char **list_file_systems(void)
{
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
    char **prefixes = VSIGetFileSystemsPrefixes();
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    return prefixes;
}

static void close_file_system(const char *prefix)
{
    VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
    callbacks->open = refuse_open;
    VSIInstallPluginHandler(g_intern_string(prefix), callbacks);
    VSIFreeFilesystemPluginCallbacksStruct(callbacks);
}

static void close_file_systems(void)
{
    char **prefixes = list_file_systems();
    for (char **prefix = prefixes; prefix && *prefix; prefix++)
        if (!g_strv_contains(allowed_file_systems, *prefix))
            close_file_system(*prefix);
    CSLDestroy(prefixes);
    /* GDAL leaves this one out of its list. */
    close_file_system("/vsicurl?");
}

/* Removed and not merely unused, since a driver can open further files with any that is left. */
static void remove_drivers(void)
{
    for (int i = GDALGetDriverCount() - 1; i >= 0; i--) {
        GDALDriverH driver = GDALGetDriver(i);
        if (!g_strv_contains(allowed_drivers, GDALGetDriverShortName(driver))) {
            GDALDeregisterDriver(driver);
            GDALDestroyDriver(driver);
        }
    }
}

void confine_gdal(void)
{
    close_file_systems();
    CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    OSRSetPROJEnableNetwork(FALSE);
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
        CPLSetConfigOption(settings[i][0], settings[i][1]);
    GDALAllRegister();
    remove_drivers();
}
