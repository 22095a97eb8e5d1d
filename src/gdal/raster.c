#include "gdal/module.h"

#define MAX_PRJ_BYTES 100000

typedef struct {
    GDALDatasetH dataset;
    char *path;
    CbLayout layout;
} Raster;

static const GDALDataType sample_types[] = {
    [CB_SAMPLE_U8] = GDT_Byte,     [CB_SAMPLE_U16] = GDT_UInt16, [CB_SAMPLE_I16] = GDT_Int16,
    [CB_SAMPLE_U32] = GDT_UInt32,  [CB_SAMPLE_I32] = GDT_Int32,  [CB_SAMPLE_F32] = GDT_Float32,
    [CB_SAMPLE_F64] = GDT_Float64,
};

/* Esri's companion to a world file, which GDAL does not read for images. */
static const char *wkt_beside(const char *path)
{
    static const char *const extensions[] = {"prj", "PRJ"};
    for (guint i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *beside =
            g_canonicalize_filename(CPLResetExtension(path, extensions[i]), NULL);
        GByte *text = NULL;
        if (!g_file_test(beside, G_FILE_TEST_IS_REGULAR) ||
            !VSIIngestFile(NULL, beside, &text, NULL, MAX_PRJ_BYTES))
            continue;
        g_auto(OGRSpatialReferenceH) reference = reference_new((char *)text);
        VSIFree(text);
        return reference_wkt(reference);
    }
    return NULL;
}

gboolean read_placement(const char *path, CbPlacement *placement, GError **error)
{
    *placement = (CbPlacement){0};
    g_auto(GDALDatasetH) dataset = open_dataset(path, GDAL_OF_RASTER, error);
    if (!dataset)
        return FALSE;
    if (GDALGetGeoTransform(dataset, placement->affine) == CE_None) {
        placement->placed = TRUE;
        placement->wkt = reference_wkt(GDALGetSpatialRef(dataset)) ?: wkt_beside(path);
    } else if (GDALGetGCPCount(dataset)) {
        /* Only control points that an affine map fits to a quarter of a pixel. */
        placement->placed = GDALGCPsToGeoTransform(GDALGetGCPCount(dataset), GDALGetGCPs(dataset),
                                                   placement->affine, FALSE);
        placement->wkt = reference_wkt(GDALGetGCPSpatialRef(dataset));
    }
    return TRUE;
}

static CbSampleType sample_type(GDALRasterBandH band)
{
    for (guint i = 0; i < G_N_ELEMENTS(sample_types); i++)
        if (sample_types[i] == GDALGetRasterDataType(band))
            return i;
    return CB_SAMPLE_F64;
}

static void read_palette(GDALRasterBandH band, CbRasterInfo *info)
{
    GDALColorTableH table = GDALGetRasterColorTable(band);
    info->has_palette = table && info->layout.type == CB_SAMPLE_U8;
    for (int i = 0; info->has_palette && i < MIN(GDALGetColorEntryCount(table), 256); i++) {
        const GDALColorEntry *entry = GDALGetColorEntry(table, i);
        info->palette[i] = (entry->c1 & 0xFF) << 16 | (entry->c2 & 0xFF) << 8 | (entry->c3 & 0xFF);
    }
}

gpointer open_raster(const char *path, CbRasterInfo *info, GError **error)
{
    g_auto(GDALDatasetH) dataset = open_dataset(path, GDAL_OF_RASTER, error);
    int bands = dataset ? GDALGetRasterCount(dataset) : 0;
    if (dataset && !bands)
        cb_fail(error, path, _("not a readable image"));
    if (!bands)
        return NULL;
    GDALRasterBandH first = GDALGetRasterBand(dataset, 1), last = GDALGetRasterBand(dataset, bands);
    *info = (CbRasterInfo){{{GDALGetRasterYSize(dataset), GDALGetRasterXSize(dataset)},
                            bands,
                            sample_type(first),
                            GDALGetRasterColorInterpretation(last) == GCI_AlphaBand}};
    GDALGetBlockSize(first, &info->block.cols, &info->block.rows);
    read_palette(first, info);
    while (info->overviews < MIN(GDALGetOverviewCount(first), 16) &&
           abs(GDALGetRasterBandXSize(GDALGetOverview(first, info->overviews)) -
               (info->layout.size.cols >> (info->overviews + 1))) <= 1)
        info->overviews++;
    Raster raster = {g_steal_pointer(&dataset), g_strdup(path), info->layout};
    return g_memdup2(&raster, sizeof raster);
}

gboolean read_raster(gpointer handle, int level, CbRect window, gsize stride, guint8 *pixels,
                     GError **error)
{
    const Raster *raster = handle;
    const CbLayout *layout = &raster->layout;
    int top = window.origin.row << level, left = window.origin.col << level;
    CPLErrorReset();
    CPLErr status =
        GDALDatasetRasterIOEx(raster->dataset, GF_Read, left, top,
                              MIN(window.size.cols << level, layout->size.cols - left),
                              MIN(window.size.rows << level, layout->size.rows - top), pixels,
                              window.size.cols, window.size.rows, sample_types[layout->type],
                              layout->bands, NULL, (GSpacing)cb_layout_pixel_bytes(layout),
                              (GSpacing)stride, (GSpacing)cb_sample_bytes(layout->type), NULL);
    return status == CE_None ||
           cb_fail(error, raster->path, _("the image is damaged or cut short: %s"),
                   CPLGetLastErrorMsg());
}

void close_raster(gpointer handle)
{
    Raster *raster = handle;
    GDALClose(raster->dataset);
    g_free(raster->path);
    g_free(raster);
}
