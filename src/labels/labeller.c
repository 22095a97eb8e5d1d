#include "labels/labeller.h"

#include "geometry/dense.h"
#include "geometry/pixel-set.h"
#include "labels/endpoints.h"
#include "labels/field.h"

/* Nearer than this is on the line, and what is left of the offset is rounding error. */
#define ON_LINE 1e-6F

struct CbLabeller {
    CbLines *lines;
    CbSize frame;
    /* The dense pixels, and a value for each. Where lines meet, the later one wins. */
    CbPixelSet *pixels;
    guint8 *instances, *orientations;
    CbEndpoints *endpoints;
    CbField *field;
};

guint8 cb_orientation_class(CbPoint along)
{
    double angle = atan2(along.col, along.row);
    double turns = (angle < 0 ? angle + 2 * G_PI : angle) / (2 * G_PI);
    /* A diagonal lies exactly where a class begins, and rounding must not put it before. */
    int orientation = (int)(turns * CB_ORIENTATION_CLASSES + 1e-9) + 1;
    return MIN(orientation, CB_ORIENTATION_CLASSES);
}

static void mark_pixel(CbLabeller *labeller, CbPixel pixel, guint line, guint8 orientation)
{
    int index = cb_pixel_set_find(labeller->pixels, pixel);
    if (index < 0)
        return;
    /* A byte holds 255 instances. Starting again keeps neighbours apart, where clamping would not.
     */
    labeller->instances[index] = line % G_MAXUINT8 + 1;
    labeller->orientations[index] = orientation;
}

static void mark_line(CbLabeller *labeller, guint index)
{
    const CbLine *line = labeller->lines->items[index];
    g_autoptr(GArray) pixels = cb_pixel_array_new();
    /* A dense sequence may be one pixel, which no segment covers. */
    if (line->dense)
        mark_pixel(labeller, cb_pixel_from_point(line->points[0]), index, 1);
    for (guint i = 1; i < line->count; i++) {
        CbPoint from = line->points[i - 1], to = line->points[i];
        guint8 orientation = cb_orientation_class(cb_point_sub(to, from));
        cb_segment_densify(from, to, g_array_set_size(pixels, 0));
        for (guint j = 0; j < pixels->len; j++)
            mark_pixel(labeller, g_array_index(pixels, CbPixel, j), index, orientation);
    }
}

CbLabeller *cb_labeller_new(const CbLines *lines, CbSize frame)
{
    CbLabeller *labeller = g_atomic_rc_box_new0(CbLabeller);
    labeller->lines = cb_lines_ref(lines);
    labeller->frame = frame;
    labeller->pixels = cb_pixel_set_from_lines(lines, frame);
    labeller->instances = g_malloc0(labeller->pixels->count);
    labeller->orientations = g_malloc0(labeller->pixels->count);
    for (guint i = 0; i < lines->count; i++)
        mark_line(labeller, i);
    labeller->endpoints = cb_endpoints_new(lines, frame);
    labeller->field = cb_field_new(lines);
    return labeller;
}

CbLabeller *cb_labeller_ref(const CbLabeller *labeller)
{
    return g_atomic_rc_box_acquire((CbLabeller *)labeller);
}

static void labeller_clear(gpointer data)
{
    CbLabeller *labeller = data;
    cb_lines_unref(labeller->lines);
    cb_pixel_set_unref(labeller->pixels);
    g_free(labeller->instances);
    g_free(labeller->orientations);
    cb_endpoints_free(labeller->endpoints);
    cb_field_free(labeller->field);
}

void cb_labeller_unref(CbLabeller *labeller)
{
    g_atomic_rc_box_release_full(labeller, labeller_clear);
}

const CbLines *cb_labeller_lines(const CbLabeller *labeller)
{
    return labeller->lines;
}

CbSize cb_labeller_frame(const CbLabeller *labeller)
{
    return labeller->frame;
}

/* Gives each dense pixel its mark, or 255 if there are none. */
static void fill_dense(const CbPixelSet *set, const guint8 *marks, CbRect window, guint8 *values)
{
    memset(values, 0, cb_rect_area(window));
    for (int row = window.origin.row; row < window.origin.row + window.size.rows; row++) {
        CbPixel first = {row, window.origin.col}, past = {row, first.col + window.size.cols};
        guint end = cb_pixel_set_lower_bound(set, past);
        for (guint i = cb_pixel_set_lower_bound(set, first); i < end; i++)
            values[cb_rect_index(window, set->pixels[i])] = marks ? marks[i] : G_MAXUINT8;
    }
}

static inline float length_of(CbOffset offset)
{
    return sqrtf(offset.row * offset.row + offset.col * offset.col);
}

static void fill_inverse_distance(const CbField *field, CbRect window, int step, guint8 *values)
{
    g_autofree CbOffset *offsets = cb_field_offsets(field, window, step);
    memset(values, 0, cb_rect_area(window));
    for (gsize i = 0; offsets && i < cb_rect_area(window); i++)
        values[i] = (guint8)lrintf(G_MAXUINT8 / MAX(length_of(offsets[i]), 1));
}

void cb_labeller_fill(const CbLabeller *labeller, CbLabelKind kind, CbRect window, guint8 *values)
{
    switch (kind) {
    case CB_LABEL_BINARY:
        fill_dense(labeller->pixels, NULL, window, values);
        break;
    case CB_LABEL_INSTANCE:
        fill_dense(labeller->pixels, labeller->instances, window, values);
        break;
    case CB_LABEL_ORIENTATION:
        fill_dense(labeller->pixels, labeller->orientations, window, values);
        break;
    case CB_LABEL_ENDPOINT:
        cb_endpoints_fill(labeller->endpoints, window, values);
        break;
    case CB_LABEL_INVERSE_DISTANCE:
        fill_inverse_distance(labeller->field, window, 1, values);
        break;
    default:
        g_assert_not_reached();
    }
}

void cb_labeller_sample(const CbLabeller *labeller, CbLabelKind kind, CbRect window, int step,
                        guint8 *values)
{
    if (step == 1) {
        cb_labeller_fill(labeller, kind, window, values);
        return;
    }
    if (kind == CB_LABEL_INVERSE_DISTANCE) {
        fill_inverse_distance(labeller->field, window, step, values);
        return;
    }
    CbRect strip = {{0, window.origin.col * step}, {1, (window.size.cols - 1) * step + 1}};
    g_autofree guint8 *whole = g_malloc(strip.size.cols);
    for (int row = 0; row < window.size.rows; row++) {
        strip.origin.row = (window.origin.row + row) * step;
        cb_labeller_fill(labeller, kind, strip, whole);
        for (int col = 0; col < strip.size.cols; col += step)
            *values++ = whole[col];
    }
}

void cb_labeller_fill_direction(const CbLabeller *labeller, CbRect window, float *rows, float *cols)
{
    cb_labeller_sample_direction(labeller, window, 1, rows, cols);
}

void cb_labeller_sample_direction(const CbLabeller *labeller, CbRect window, int step, float *rows,
                                  float *cols)
{
    g_autofree CbOffset *offsets = cb_field_offsets(labeller->field, window, step);
    g_autofree guint8 *boundary = g_malloc(cb_rect_area(window));
    cb_labeller_sample(labeller, CB_LABEL_BINARY, window, step, boundary);
    for (gsize i = 0; i < cb_rect_area(window); i++) {
        CbOffset offset = offsets && !boundary[i] ? offsets[i] : (CbOffset){0};
        float length = length_of(offset);
        rows[i] = length > ON_LINE ? offset.row / length : 0;
        cols[i] = length > ON_LINE ? offset.col / length : 0;
    }
}
