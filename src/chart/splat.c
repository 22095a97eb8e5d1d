#include "chart/splat.h"

#include "base/parallel.h"
#include "render/palette.h"

#include <float.h>

/* Dots drawn for each one that a cell has room for. At random, 4 cover 98% of it. */
#define FULL_COVER 4.0
#define ROUGH_COVER 1.5
#define CROSS_REACH 2
/* An area is drawn in bands of at least this many pixels, side by side. */
#define BAND_PIXELS 60000
#define MAX_BANDS 8

typedef struct {
    int left, top, right, bottom;
} Area;

typedef struct {
    CbSplat *splat;
    const CbSplatScene *scene;
    Area area;
    guint bands;
} Job;

/* A layer's projection, in pixels. The whole part of the shift is added last, so that a dot moves
 * by exactly as much as the camera pans. */
typedef struct {
    float right[3], down[4], nearer[4];
    int x, y, side, reach;
} Matrix;

static Matrix matrix_for(const CbSplat *splat, const CbSplatLayer *layer)
{
    CbMapping seen = cb_camera_mapping(&splat->camera);
    CbXyz right = cb_xyz_scale(seen.right, splat->density);
    CbXyz down = cb_xyz_scale(seen.down, splat->density);
    CbXyz offset = cb_xyz_sub(layer->swarm->origin, seen.pivot);
    int side = MAX((int)lrint(layer->size * splat->density), 1);
    double centring = 0.5 - side / 2.0;
    return (Matrix){
        {right.x, right.y, cb_xyz_dot(offset, right) + centring},
        {down.x, down.y, down.z, cb_xyz_dot(offset, down) + centring},
        {seen.nearer.x, seen.nearer.y, seen.nearer.z,
         cb_xyz_dot(offset, seen.nearer) + layer->precedence},
        (int)lrint(seen.spot.x * splat->density),
        (int)lrint(seen.spot.y * splat->density),
        side,
        CROSS_REACH * splat->density,
    };
}

static inline float row_times(const float *row, CbDot dot)
{
    return row[0] * dot.x + row[1] * dot.y + row[2] * dot.z + row[3];
}

static inline float across(const Matrix *matrix, CbDot dot)
{
    return matrix->right[0] * dot.x + matrix->right[1] * dot.y + matrix->right[2];
}

static inline int floor_of(float value)
{
    int whole = (int)value;
    return whole - (value < whole);
}

static inline void put(const CbSplat *splat, int x, int y, float depth, guint32 colour)
{
    gsize at = (gsize)y * splat->width + x;
    gboolean nearer = depth > splat->depths[at];
    splat->pixels[at] = nearer ? colour : splat->pixels[at];
    splat->depths[at] = MAX(depth, splat->depths[at]);
}

static void put_cross(const CbSplat *splat, Area area, int x, int y, int reach, float depth,
                      guint32 colour)
{
    for (int step = -reach; step <= reach; step++)
        for (int sign = -1; sign <= 1; sign += 2)
            if (x + step >= area.left && x + step < area.right && y + sign * step >= area.top &&
                y + sign * step < area.bottom)
                put(splat, x + step, y + sign * step, depth, colour);
}

static void draw_dots(const CbSplat *target, const CbSplatLayer *source, const Matrix *seen,
                      Area area, const CbDot *dots, guint count)
{
    /* Copies, which the compiler knows that no pixel can overwrite. */
    const CbSplat splat = *target;
    const CbSplatLayer layer = *source;
    const Matrix matrix = *seen;
    for (const CbDot *dot = dots; dot < dots + count; dot++) {
        guint32 colour = layer.colours[dot->tag >> layer.shift & layer.mask];
        int x = floor_of(across(&matrix, *dot)) + matrix.x;
        int y = floor_of(row_times(matrix.down, *dot)) + matrix.y;
        float depth = row_times(matrix.nearer, *dot);
        if (colour & CB_AS_DOT) {
            int right = MIN(x + matrix.side, area.right),
                bottom = MIN(y + matrix.side, area.bottom);
            for (int row = MAX(y, area.top); row < bottom; row++)
                for (int col = MAX(x, area.left); col < right; col++)
                    put(&splat, col, row, depth, colour);
        } else if (colour & CB_AS_CROSS) {
            put_cross(&splat, area, x + matrix.side / 2, y + matrix.side / 2, matrix.reach, depth,
                      colour);
        }
    }
}

/* How many of the cell's dots to draw. Unless it is none, it does not depend on the area. */
static guint share_of(const CbCell *cell, const Matrix *matrix, Area area, double cover)
{
    CbDot size = {cell->high.x - cell->low.x, cell->high.y - cell->low.y,
                  cell->high.z - cell->low.z};
    CbDot middle = {cell->low.x + size.x / 2, cell->low.y + size.y / 2, cell->low.z + size.z / 2};
    const float *right = matrix->right, *down = matrix->down;
    double wide = fabsf(right[0]) * size.x + fabsf(right[1]) * size.y;
    double rise = fabsf(down[2]) * size.z;
    double tall = fabsf(down[0]) * size.x + fabsf(down[1]) * size.y + rise;
    double x = across(matrix, middle) + (double)matrix->x;
    double y = row_times(down, middle) + (double)matrix->y;
    int margin = matrix->side + matrix->reach + 1;
    if (x + wide / 2 + margin < area.left || x - wide / 2 - margin > area.right ||
        y + tall / 2 + margin < area.top || y - tall / 2 - margin > area.bottom)
        return 0;
    double ground = fabsf(right[0] * down[1] - right[1] * down[0]) * size.x * size.y;
    double room =
        (ground + wide * rise / 2) / (matrix->side * matrix->side) + MAX(wide, tall) / matrix->side;
    return (guint)MIN(cell->count, cover * room + 1);
}

static void draw_layer(CbSplat *splat, const CbSplatLayer *layer, Area area)
{
    Matrix matrix = matrix_for(splat, layer);
    const CbSwarm *swarm = layer->swarm;
    for (guint i = 0; i < swarm->cells->len; i++) {
        const CbCell *cell = &g_array_index(swarm->cells, CbCell, i);
        guint count = share_of(cell, &matrix, area, splat->rough ? ROUGH_COVER : FULL_COVER);
        if (count)
            draw_dots(splat, layer, &matrix, area, &g_array_index(swarm->dots, CbDot, cell->first),
                      count);
    }
}

static void draw_band(guint band, gpointer data)
{
    const Job *job = data;
    CbSplat *splat = job->splat;
    Area area = job->area;
    int wide = area.right - area.left;
    area.right = area.left + wide * (band + 1) / job->bands;
    area.left += wide * band / job->bands;
    for (gsize row = area.top; row < (gsize)area.bottom; row++) {
        for (int col = area.left; col < area.right; col++) {
            splat->pixels[row * splat->width + col] = CB_COLOUR_BACKDROP;
            splat->depths[row * splat->width + col] = -FLT_MAX;
        }
    }
    for (guint i = 0; i < job->scene->count; i++)
        draw_layer(splat, &job->scene->layers[i], area);
}

static void draw_area(CbSplat *splat, const CbSplatScene *scene, Area area)
{
    int pixels = (area.right - area.left) * (area.bottom - area.top);
    Job job = {splat, scene, area, CLAMP(pixels / BAND_PIXELS, 1, MAX_BANDS)};
    if (pixels > 0)
        cb_parallel_for(job.bands, draw_band, &job, NULL, NULL);
}

/* Depths are needed only while an area is drawn, so they stay behind. */
static void scroll(CbSplat *splat, const CbSplatScene *scene, int dx, int dy)
{
    int width = splat->width, height = splat->height;
    gssize by = (gssize)dy * width + dx;
    memmove(splat->pixels + MAX(by, 0), splat->pixels + MAX(-by, 0),
            ((gsize)width * height - ABS(by)) * sizeof *splat->pixels);
    Area kept = {MAX(dx, 0), MAX(dy, 0), width + MIN(dx, 0), height + MIN(dy, 0)};
    draw_area(splat, scene, (Area){0, 0, width, kept.top});
    draw_area(splat, scene, (Area){0, kept.bottom, width, height});
    draw_area(splat, scene, (Area){0, kept.top, kept.left, kept.bottom});
    draw_area(splat, scene, (Area){kept.right, kept.top, width, kept.bottom});
}

static gboolean differ_by_a_pan(const CbViewpoint *a, const CbViewpoint *b)
{
    return cb_xyz_distance(a->pivot, b->pivot) == 0 && a->scale == b->scale && a->turn == b->turn &&
           a->tilt == b->tilt && a->lift == b->lift;
}

void cb_splat_clear(CbSplat *splat)
{
    g_free(splat->pixels);
    g_free(splat->depths);
    *splat = (CbSplat){0};
}

void cb_splat_update(CbSplat *splat, const CbSplatScene *scene, const CbViewpoint *camera,
                     CbSize size, int density, gboolean hurried)
{
    int width = size.cols * density, height = size.rows * density;
    if (width != splat->width || height != splat->height || density != splat->density) {
        cb_splat_clear(splat);
        gsize count = (gsize)width * height;
        *splat = (CbSplat){g_new(guint32, count), g_new(float, count), width, height, density};
    }
    double dx = rint(camera->spot.x * density) - rint(splat->camera.spot.x * density);
    double dy = rint(camera->spot.y * density) - rint(splat->camera.spot.y * density);
    gboolean scrolls = scene->version == splat->version && (hurried || !splat->rough) &&
                       differ_by_a_pan(camera, &splat->camera) && fabs(dx) < width &&
                       fabs(dy) < height;
    splat->camera = *camera;
    splat->version = scene->version;
    if (!scrolls) {
        splat->rough = hurried;
        draw_area(splat, scene, (Area){0, 0, width, height});
    } else if (dx != 0 || dy != 0) {
        scroll(splat, scene, (int)dx, (int)dy);
    }
}

void cb_splat_paint(const CbSplat *splat, cairo_t *cr)
{
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guchar *)splat->pixels, CAIRO_FORMAT_RGB24, splat->width, splat->height, splat->width * 4);
    cairo_surface_set_device_scale(surface, splat->density, splat->density);
    cairo_save(cr);
    cairo_set_source_surface(cr, surface, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
}
