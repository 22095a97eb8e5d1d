#include "geo/georef.h"

#include "geo/ground.h"
#include "raster/image.h"

struct CbGeoref {
    char *path;
    CbSize frame;
    double affine[6];
    const CbCrs *crs;
    gboolean plain;
    /* Counted, and NULL without a system. It is in the pixels of the image that was read. */
    CbGround *ground;
    CbPoint ground_origin;
};

static double determinant(const double *affine)
{
    return affine[1] * affine[5] - affine[2] * affine[4];
}

/* GDAL places a JPEG's pixels as they are stored, and Curbline turns them as EXIF says. */
static void turn_upright(double *affine, int orientation, CbSize upright)
{
    gboolean sideways = orientation >= 5;
    gboolean mirrored =
        orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    gboolean flipped = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    CbSize stored = sideways ? (CbSize){upright.cols, upright.rows} : upright;
    for (double *axis = affine; axis < affine + 6; axis += 3) {
        double per_col = mirrored ? -axis[1] : axis[1], per_row = flipped ? -axis[2] : axis[2];
        axis[0] += (mirrored ? axis[1] * stored.cols : 0) + (flipped ? axis[2] * stored.rows : 0);
        axis[1] = sideways ? per_row : per_col;
        axis[2] = sideways ? per_col : per_row;
    }
}

static gboolean has_sidecar(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/') || !dot[1])
        dot = path + strlen(path);
    g_autofree char *stem = g_strndup(path, dot - path);
    g_autofree char *brief =
        *dot ? g_strdup_printf(".%c%cw", dot[1], path[strlen(path) - 1]) : NULL;
    g_autofree char *full = g_strconcat(dot, "w", NULL);
    g_autofree char *auxiliary = g_strconcat(dot, ".aux.xml", NULL);
    const char *const endings[] = {auxiliary, full, ".wld", ".tab", brief, NULL};
    for (const char *const *ending = endings; *ending; ending++) {
        g_autofree char *lower = g_ascii_strdown(*ending, -1), *upper = g_ascii_strup(*ending, -1);
        const char *const spellings[] = {*ending, lower, upper};
        for (guint i = 0; i < G_N_ELEMENTS(spellings); i++) {
            g_autofree char *sidecar = g_strconcat(stem, spellings[i], NULL);
            if (g_file_test(sidecar, G_FILE_TEST_IS_REGULAR))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_usable(const double *affine)
{
    double sum = 0;
    for (int i = 0; i < 6; i++)
        sum += affine[i];
    return isfinite(sum) && isnormal(determinant(affine));
}

static CbGeoref *georef_new(const char *path, const CbImage *image, const CbPlacement *placement,
                            const CbGdal *gdal)
{
    CbGeoref *georef = g_atomic_rc_box_new0(CbGeoref);
    georef->path = g_strdup(path);
    georef->frame = cb_image_layout(image)->size;
    memcpy(georef->affine, placement->affine, sizeof georef->affine);
    turn_upright(georef->affine, cb_image_orientation(image), georef->frame);
    georef->crs = placement->wkt ? gdal->crs(placement->wkt) : NULL;
    georef->ground = georef->crs ? cb_ground_new(georef, gdal) : NULL;
    return georef;
}

gboolean cb_georef_read(const char *image_path, CbGeoref **georef, GError **error)
{
    *georef = NULL;
    g_autoptr(CbImage) image = cb_image_open(image_path, error);
    if (!image || (!cb_image_has_map_tags(image) && !has_sidecar(image_path)))
        return image != NULL;
    const CbGdal *gdal = cb_gdal(image_path, error);
    CbPlacement placement;
    if (!gdal || !gdal->read_placement(image_path, &placement, error))
        return FALSE;
    if (placement.placed && !is_usable(placement.affine))
        return cb_fail(error, image_path, _("its georeferencing gives its pixels no size"));
    *georef = placement.placed ? georef_new(image_path, image, &placement, gdal) : NULL;
    return TRUE;
}

CbGeoref *cb_georef_require(const char *image_path, GError **error)
{
    CbGeoref *georef = NULL;
    if (cb_georef_read(image_path, &georef, error) && !georef)
        cb_fail(error, image_path, _("the image is not georeferenced"));
    return georef;
}

CbGeoref *cb_georef_new_plain(const char *image_path, CbSize frame, const double affine[6])
{
    CbGeoref *georef = g_atomic_rc_box_new0(CbGeoref);
    *georef = (CbGeoref){g_strdup(image_path), frame, .plain = TRUE};
    memcpy(georef->affine, affine, sizeof georef->affine);
    return georef;
}

gboolean cb_georef_is_plain(const CbGeoref *georef)
{
    return georef->plain;
}

CbGeoref *cb_georef_new_window(const CbGeoref *georef, CbRect window)
{
    CbGeoref *part = g_atomic_rc_box_dup(sizeof *georef, (CbGeoref *)georef);
    CbPoint origin = cb_point_from_pixel(window.origin);
    CbMapPoint corner = cb_georef_to_map(georef, cb_point_sub(origin, (CbPoint){0.5, 0.5}));
    part->path = g_strdup(georef->path);
    part->frame = window.size;
    part->affine[0] = corner.x;
    part->affine[3] = corner.y;
    part->ground = georef->ground ? g_atomic_rc_box_acquire(georef->ground) : NULL;
    part->ground_origin = cb_point_add(georef->ground_origin, origin);
    return part;
}

CbGeoref *cb_georef_ref(const CbGeoref *georef)
{
    return g_atomic_rc_box_acquire((CbGeoref *)georef);
}

static void georef_clear(gpointer data)
{
    CbGeoref *georef = data;
    g_free(georef->path);
    g_clear_pointer(&georef->ground, g_atomic_rc_box_release);
}

void cb_georef_unref(CbGeoref *georef)
{
    g_atomic_rc_box_release_full(georef, georef_clear);
}

const char *cb_georef_path(const CbGeoref *georef)
{
    return georef->path;
}

CbSize cb_georef_frame(const CbGeoref *georef)
{
    return georef->frame;
}

const double *cb_georef_affine(const CbGeoref *georef)
{
    return georef->affine;
}

const CbCrs *cb_georef_crs(const CbGeoref *georef)
{
    return georef->crs;
}

CbMapPoint cb_georef_to_map(const CbGeoref *georef, CbPoint point)
{
    const double *affine = georef->affine;
    double col = point.col + 0.5, row = point.row + 0.5;
    return (CbMapPoint){affine[0] + col * affine[1] + row * affine[2],
                        affine[3] + col * affine[4] + row * affine[5]};
}

CbPoint cb_georef_to_pixel(const CbGeoref *georef, CbMapPoint point)
{
    const double *affine = georef->affine;
    double x = point.x - affine[0], y = point.y - affine[3], scale = determinant(affine);
    return (CbPoint){(affine[1] * y - affine[4] * x) / scale - 0.5,
                     (affine[5] * x - affine[2] * y) / scale - 0.5};
}

double cb_georef_distance(const CbGeoref *georef, CbPoint a, CbPoint b)
{
    if (!georef->ground)
        return NAN;
    return cb_ground_distance(georef->ground, cb_point_add(a, georef->ground_origin),
                              cb_point_add(b, georef->ground_origin));
}

double cb_georef_length(const CbGeoref *georef, const CbLine *line)
{
    double length = georef->ground ? 0 : NAN;
    for (guint i = 1; i < line->count; i++)
        length += cb_georef_distance(georef, line->points[i - 1], line->points[i]);
    return length;
}

static CbPoint middle_of(const CbGeoref *georef)
{
    return (CbPoint){(georef->frame.rows - 1) / 2.0, (georef->frame.cols - 1) / 2.0};
}

/* `along` is one map unit, in pixels. */
static CbPoint one_metre(const CbGeoref *georef, CbPoint along)
{
    CbPoint middle = middle_of(georef), pixel = cb_point_unit(along);
    double metres = cb_georef_distance(georef, middle, cb_point_add(middle, pixel));
    return metres > 0 ? cb_point_scale(pixel, 1 / metres) : along;
}

CbPoint cb_georef_offset(const CbGeoref *georef, CbMapPoint metres)
{
    const double *affine = georef->affine;
    double scale = determinant(affine);
    CbPoint east = one_metre(georef, (CbPoint){-affine[4] / scale, affine[5] / scale});
    CbPoint north = one_metre(georef, (CbPoint){affine[1] / scale, -affine[2] / scale});
    return cb_point_add(cb_point_scale(east, metres.x), cb_point_scale(north, metres.y));
}

double cb_georef_reach(const CbGeoref *georef, double metres)
{
    return MAX(cb_point_length(cb_georef_offset(georef, (CbMapPoint){metres, 0})),
               cb_point_length(cb_georef_offset(georef, (CbMapPoint){0, metres})));
}

CbPoint cb_georef_pixel_metres(const CbGeoref *georef)
{
    CbPoint middle = middle_of(georef);
    return (CbPoint){cb_georef_distance(georef, middle, (CbPoint){middle.row + 1, middle.col}),
                     cb_georef_distance(georef, middle, (CbPoint){middle.row, middle.col + 1})};
}
