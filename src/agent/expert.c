#include "agent/expert-private.h"
#include "geometry/clip.h"
#include "geometry/dense.h"
#include "geometry/pixel-set.h"
#include "labels/labeller.h"

#define TANGENT_PX 4

static CbInstance make_instance(const CbLine *line)
{
    GArray *pixels = cb_pixel_array_new();
    GByteArray *classes = g_byte_array_new();
    guint8 class = 1;
    for (guint i = 1; i < line->count; i++) {
        guint before = pixels->len;
        cb_segment_densify(line->points[i - 1], line->points[i], pixels);
        if (pixels->len == before)
            continue;
        /* The next segment gives this one's last pixel again. */
        g_array_set_size(pixels, pixels->len - 1);
        class = cb_orientation_class(cb_point_sub(line->points[i], line->points[i - 1]));
        while (classes->len < pixels->len)
            g_byte_array_append(classes, &class, 1);
    }
    gboolean ring = cb_line_is_ring(line) && pixels->len > 0;
    if (!ring) {
        CbPixel last = cb_pixel_from_point(cb_line_last(line));
        g_array_append_val(pixels, last);
        g_byte_array_append(classes, &class, 1);
    }
    CbInstance instance = {(int)pixels->len, ring};
    instance.pixels = (CbPixel *)g_array_free(pixels, FALSE);
    instance.classes = g_byte_array_free(classes, FALSE);
    return instance;
}

CbExpert *cb_expert_new(const CbLines *truth, CbSize frame)
{
    GPtrArray *parts = cb_line_array_new();
    for (guint i = 0; i < truth->count; i++) {
        const CbLine *line = truth->items[i];
        if (cb_point_is_outside(line->bounds.min, frame) ||
            cb_point_is_outside(line->bounds.max, frame))
            cb_line_bring_inside(line, frame, parts);
        else if (cb_line_pixel_length(line))
            g_ptr_array_add(parts, cb_line_ref(line));
    }
    CbExpert *expert = g_atomic_rc_box_new0(CbExpert);
    expert->lines = cb_lines_new_take(parts);
    expert->frame = frame;
    expert->instances = g_new(CbInstance, expert->lines->count);
    for (guint i = 0; i < expert->lines->count; i++)
        expert->instances[i] = make_instance(expert->lines->items[i]);
    return expert;
}

CbExpert *cb_expert_ref(const CbExpert *expert)
{
    return g_atomic_rc_box_acquire((CbExpert *)expert);
}

static void expert_clear(gpointer data)
{
    CbExpert *expert = data;
    for (guint i = 0; i < expert->lines->count; i++) {
        g_free(expert->instances[i].pixels);
        g_free(expert->instances[i].classes);
    }
    g_free(expert->instances);
    cb_lines_unref(expert->lines);
}

void cb_expert_unref(CbExpert *expert)
{
    g_atomic_rc_box_release_full(expert, expert_clear);
}

const CbLines *cb_expert_lines(const CbExpert *expert)
{
    return expert->lines;
}

CbSize cb_expert_frame(const CbExpert *expert)
{
    return expert->frame;
}

CbPoint cb_expert_tangent(const CbExpert *expert, CbCursor cursor, int place)
{
    return cb_point_unit(cb_point_sub(cb_expert_point(expert, cursor, place + TANGENT_PX),
                                      cb_expert_point(expert, cursor, place - TANGENT_PX)));
}

static CbCursor cursor_from(const CbExpert *expert, guint number, int origin, int direction)
{
    const CbInstance *instance = &expert->instances[number - 1];
    int ahead = direction > 0 ? instance->count - 1 - origin : origin;
    return (CbCursor){number, origin, direction, instance->ring ? instance->count : ahead};
}

GArray *cb_expert_starts(const CbExpert *expert)
{
    GArray *starts = cb_start_array_new();
    for (guint number = 1; number <= expert->lines->count; number++) {
        CbCursor cursor = cursor_from(expert, number, 0, 1);
        CbStart start = {cb_expert_point(expert, cursor, 0), cb_expert_tangent(expert, cursor, 0),
                         .instance = number};
        g_array_append_val(starts, start);
    }
    return starts;
}

static int nearest_pixel(const CbInstance *instance, CbPoint point)
{
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < instance->count; i++) {
        double distance = cb_point_distance(cb_point_from_pixel(instance->pixels[i]), point);
        if (distance < least) {
            least = distance;
            best = i;
        }
        /* No pixel is more than √2 from the one before. */
        i += (int)((distance - least) / G_SQRT2);
    }
    return best;
}

CbCursor cb_expert_follow(const CbExpert *expert, CbStart start)
{
    if (start.instance && start.instance <= expert->lines->count)
        return cursor_from(expert, start.instance, 0, 1);
    CbHit hit;
    if (!cb_lines_nearest(expert->lines, start.at, CB_ATTENTION_REACH, &hit))
        return (CbCursor){0};
    int origin = nearest_pixel(&expert->instances[hit.line], start.at);
    CbCursor forward = cursor_from(expert, hit.line + 1, origin, 1);
    CbCursor backward = cursor_from(expert, hit.line + 1, origin, -1);
    double agreement = cb_point_dot(start.heading, cb_expert_tangent(expert, forward, 0));
    if (agreement == 0)
        return forward.end >= backward.end ? forward : backward;
    return agreement > 0 ? forward : backward;
}

CbCursor cb_expert_turn_round(const CbExpert *expert, CbCursor cursor)
{
    if (!cursor.instance)
        return cursor;
    CbCursor turned = cursor_from(expert, cursor.instance, cursor.origin, -cursor.direction);
    if (expert->instances[cursor.instance - 1].ring)
        turned.end -= cursor.explored;
    return turned;
}

CbLine *cb_expert_stretch(const CbExpert *expert, CbCursor cursor, int from, int to)
{
    g_auto(CbLineBuilder) builder = {0};
    for (int place = from; place <= to; place++)
        cb_line_builder_add(&builder, cb_expert_point(expert, cursor, place));
    return cb_line_builder_end(&builder, NULL);
}

double cb_expert_distance(const CbExpert *expert, CbPoint point, double reach)
{
    CbHit hit;
    return cb_lines_nearest(expert->lines, point, reach, &hit) ? hit.distance : INFINITY;
}
