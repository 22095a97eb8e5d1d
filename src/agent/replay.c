#include "agent/replay.h"

#include "geometry/dense.h"
#include "geometry/stretch.h"

/* Another rasteriser may put a segment's pixels a little elsewhere. */
#define MASK_SLACK_PX 1
#define JOINED_SHARE 0.9

typedef struct {
    CbPolicy policy;
    CbLines *record;
} Replay;

static GArray *starts(CbPolicy *policy, G_GNUC_UNUSED GCancellable *cancellable,
                      G_GNUC_UNUSED GError **error)
{
    const CbLines *record = ((Replay *)policy)->record;
    GArray *all = cb_start_array_new();
    for (guint i = 0; i < record->count; i++) {
        const CbLine *line = record->items[i];
        CbStart start = {line->points[0], cb_line_direction_at(line, 0), .tag = i + 1};
        g_array_append_val(all, start);
    }
    return all;
}

static int direction_from(const CbLine *line, guint vertex, const CbStance *stance)
{
    double agreement = cb_point_dot(stance->start.heading, cb_line_direction_at(line, vertex));
    return (agreement < 0) == stance->second_half ? 1 : -1;
}

static gboolean decide(CbPolicy *policy, const CbStance *stance, G_GNUC_UNUSED const CbTrail *trail,
                       CbDecision *decision, G_GNUC_UNUSED GCancellable *cancellable,
                       G_GNUC_UNUSED GError **error)
{
    const CbLines *record = ((Replay *)policy)->record;
    CbHit hit = {stance->start.tag - 1};
    *decision = (CbDecision){stance->at, 1, TRUE};
    if (!stance->start.tag &&
        !cb_lines_nearest_vertex(record, stance->start.at, CB_ATTENTION_REACH, &hit))
        return TRUE;
    const CbLine *line = record->items[hit.line];
    int direction = stance->start.tag ? 1 : direction_from(line, hit.vertex, stance);
    gint64 next = hit.vertex + direction * ((gint64)stance->step + 1);
    if (next >= 0 && next < line->count)
        *decision = (CbDecision){line->points[next], 0, TRUE};
    return TRUE;
}

static void free_policy(CbPolicy *policy)
{
    cb_lines_unref(((Replay *)policy)->record);
    g_free(policy);
}

CbPolicy *cb_replay_policy_new(const CbLines *record)
{
    static const CbPolicyClass class = {"replay", starts, decide, NULL, free_policy};
    Replay *self = g_new(Replay, 1);
    *self = (Replay){{&class}, cb_lines_ref(record)};
    return &self->policy;
}

static gboolean is_near_mask(const CbPixelSet *mask, CbPixel pixel)
{
    for (int row = -MASK_SLACK_PX; row <= MASK_SLACK_PX; row++)
        for (int col = -MASK_SLACK_PX; col <= MASK_SLACK_PX; col++)
            if (cb_pixel_set_find(mask, (CbPixel){pixel.row + row, pixel.col + col}) >= 0)
                return TRUE;
    return FALSE;
}

static gboolean mask_joins(const CbPixelSet *mask, CbPoint from, CbPoint to)
{
    g_autoptr(GArray) pixels = cb_pixel_array_new();
    cb_segment_densify(from, to, pixels);
    guint covered = 0;
    for (guint i = 0; i < pixels->len; i++)
        covered += is_near_mask(mask, g_array_index(pixels, CbPixel, i));
    return covered >= JOINED_SHARE * pixels->len;
}

static CbLines *break_by_mask(const CbLine *points, const CbPixelSet *mask)
{
    GPtrArray *lines = cb_line_array_new();
    guint first = 0;
    for (guint i = 1; i <= points->count; i++) {
        if (i < points->count && mask_joins(mask, points->points[i - 1], points->points[i]))
            continue;
        g_ptr_array_add(lines, cb_line_new(points->points + first, i - first));
        first = i;
    }
    return cb_lines_new_take(lines);
}

CbLines *cb_replay_read(const CbRun *run, const char *patch_name, CbSize frame, GError **error)
{
    g_auto(CbPrediction) prediction = {0};
    cb_prediction_read(run, patch_name, frame, NULL, CB_READ_FOR_DRAWING, &prediction);
    if (prediction.error) {
        g_propagate_error(error, g_steal_pointer(&prediction.error));
        return NULL;
    }
    if (!prediction.lines) {
        cb_fail(error, cb_run_folder(run), _("has no recorded vertices for %s"), patch_name);
        return NULL;
    }
    if (prediction.flat && prediction.lines->count)
        return break_by_mask(prediction.lines->items[0], prediction.pixels);
    return cb_lines_ref(prediction.lines);
}
