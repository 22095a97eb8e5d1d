#include "gdal/module.h"

/* Making either takes milliseconds in PROJ's database, and every patch asks for the same. */
static GMutex lock;
static GHashTable *systems, *transformations;

OGRSpatialReferenceH reference_new(const char *definition)
{
    if (!definition)
        return NULL;
    g_auto(OGRSpatialReferenceH) reference = OSRNewSpatialReference(NULL);
    /* Other text would be taken for the name of a file. */
    gboolean is_code = g_regex_match_simple("^[A-Za-z]+:[A-Za-z0-9]+$", definition, 0, 0);
    if ((is_code ? OSRSetFromUserInput(reference, definition)
                 : OSRImportFromWkt(reference, (char **)&definition)) != OGRERR_NONE)
        return NULL;
    OSRSetAxisMappingStrategy(reference, OAMS_TRADITIONAL_GIS_ORDER);
    return g_steal_pointer(&reference);
}

const char *reference_wkt(OGRSpatialReferenceH reference)
{
    static const char *const options[] = {"FORMAT=WKT2_2018", NULL};
    char *text = NULL;
    if (!reference)
        return NULL;
    /* Heights play no part. */
    g_auto(OGRSpatialReferenceH) flat = OSRClone(reference);
    if (OSRGetAxesCount(flat) > 2)
        OSRDemoteTo2D(flat, NULL);
    gboolean exported = OSRExportToWktEx(flat, &text, options) == OGRERR_NONE;
    const char *wkt = exported ? g_intern_string(text) : NULL;
    CPLFree(text);
    return wkt;
}

static const char *intern_valid(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ?: "", -1);
    return g_intern_string(valid);
}

static const char *code_of(OGRSpatialReferenceH reference)
{
    const char *number = OSRGetAuthorityCode(reference, NULL);
    g_autofree char *code =
        number ? g_strconcat(OSRGetAuthorityName(reference, NULL), ":", number, NULL) : NULL;
    return code ? intern_valid(code) : NULL;
}

static CbCrs *describe(OGRSpatialReferenceH reference)
{
    CbCrs crs = {reference_wkt(reference), intern_valid(OSRGetName(reference)), code_of(reference),
                 .geographic = OSRIsGeographic(reference)};
    char *unit = NULL;
    crs.unit_size = (crs.geographic ? OSRGetAngularUnits : OSRGetLinearUnits)(reference, &unit);
    crs.unit = intern_valid(unit);
    g_auto(OGRSpatialReferenceH) globe =
        crs.geographic || OSRIsProjected(reference) ? OSRCloneGeogCS(reference) : NULL;
    if (globe) {
        crs.globe = crs.geographic ? crs.wkt : reference_wkt(globe);
        crs.globe_unit_radians = OSRGetAngularUnits(globe, NULL);
        crs.equator_radius = OSRGetSemiMajor(globe, NULL);
        crs.polar_radius = OSRGetSemiMinor(globe, NULL);
    }
    return crs.wkt ? g_memdup2(&crs, sizeof crs) : NULL;
}

const CbCrs *find_crs(const char *definition)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    systems = systems ?: g_hash_table_new(g_str_hash, g_str_equal);
    CbCrs *crs = g_hash_table_lookup(systems, definition);
    g_auto(OGRSpatialReferenceH) reference = crs ? NULL : reference_new(definition);
    if (reference && (crs = describe(reference)))
        g_hash_table_insert(systems, (char *)g_intern_string(definition), crs);
    return crs;
}

gboolean same_crs(const char *a, const char *b)
{
    if (a == b || !a || !b)
        return a == b;
    g_auto(OGRSpatialReferenceH) first = reference_new(a);
    g_auto(OGRSpatialReferenceH) second = reference_new(b);
    return first && second && OSRIsSame(first, second);
}

static OGRCoordinateTransformationH find_transformation(const char *from, const char *to)
{
    transformations = transformations ?: g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *key = g_strdup_printf("%p %p", from, to);
    OGRCoordinateTransformationH found = NULL;
    if (g_hash_table_lookup_extended(transformations, key, NULL, (gpointer *)&found))
        return found;
    g_auto(OGRSpatialReferenceH) source = reference_new(from);
    g_auto(OGRSpatialReferenceH) target = reference_new(to);
    found = source && target ? OCTNewCoordinateTransformation(source, target) : NULL;
    g_hash_table_insert(transformations, g_steal_pointer(&key), found);
    return found;
}

gboolean transform_points(const char *from, const char *to, CbMapPoint *points, gsize count)
{
    if (from == to || !count)
        return TRUE;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    OGRCoordinateTransformationH transformation = find_transformation(from, to);
    if (!transformation)
        return FALSE;
    g_autofree double *x = g_new(double, count), *y = g_new(double, count);
    g_autofree int *placed = g_new0(int, count);
    for (gsize i = 0; i < count; i++) {
        x[i] = points[i].x;
        y[i] = points[i].y;
    }
    OCTTransformEx(transformation, (int)count, x, y, NULL, placed);
    for (gsize i = 0; i < count; i++)
        points[i] =
            placed[i] && isfinite(x[i] + y[i]) ? (CbMapPoint){x[i], y[i]} : (CbMapPoint){NAN, NAN};
    return TRUE;
}

GBytes *geotiff_sample(const char *wkt)
{
    g_autofree char *path = memory_path();
    g_autofree char *sidecar = g_strconcat(path, ".aux.xml", NULL);
    g_auto(OGRSpatialReferenceH) reference = reference_new(wkt);
    GDALDatasetH sample = GDALCreate(GDALGetDriverByName("GTiff"), path, 1, 1, 1, GDT_Byte, NULL);
    if (!sample)
        return NULL;
    GDALSetSpatialRef(sample, reference);
    GDALClose(sample);
    g_autoptr(GBytes) bytes = take_memory_file(path);
    /* GDAL turns to a sidecar for a system that GeoTIFF cannot express. */
    return VSIUnlink(sidecar) == 0 ? NULL : g_steal_pointer(&bytes);
}
