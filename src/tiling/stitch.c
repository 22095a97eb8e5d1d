#include "tiling/stitch.h"

#include "base/file.h"
#include "dataset/folder.h"
#include "geo/join.h"
#include "geo/layer-write.h"
#include "geometry/segment-index.h"
#include "tiling/placed.h"

/* Cutting leaves two halves a pixel apart, or a diagonal apart at a corner. */
#define CUT_PX 1.5
/* A curb that meets a seam at a shallow angle is drawn to places far apart along it. */
#define ALONG_SEAM_PX 40
#define OPPOSITE_COSINE (-0.8)
#define PARALLEL_COSINE 0.5

/* Neighbouring orthophotos often overlap, and would give each line there twice. */
static void drop_repeats(const GArray *patches)
{
    CbPlacedPatch *placed = (void *)patches->data;
    double longest = 0;
    for (guint i = 0; i < patches->len; i++)
        longest = MAX(longest, cb_point_distance(placed[i].box.min, placed[i].box.max));
    g_autoptr(CbSegmentIndex) index = cb_segment_index_new(longest, patches->len);
    for (guint i = 0; i < patches->len; i++) {
        CbPoint middle = cb_point_lerp(placed[i].box.min, placed[i].box.max, 0.5);
        const GArray *near = cb_segment_index_near(index, middle, middle, longest);
        for (guint j = 0; j < near->len; j++) {
            const CbPlacedPatch *earlier = &placed[g_array_index(near, CbSegment, j).line];
            double unit = MAX(earlier->unit, placed[i].unit);
            if (cb_box_intersects(cb_box_grow(earlier->box, -CUT_PX * unit), placed[i].box))
                cb_fragments_drop_repeats(&placed[i].fragments, earlier->box, earlier->lines, unit);
        }
        cb_segment_index_add(index, (CbSegment){middle, middle, i});
    }
}

typedef struct {
    const CbPlacedPatch *placed;
    /* CbFragment, borrowed. */
    GArray *fragments;
} Seams;

static const CbFragment *fragment_of(const Seams *seams, const CbEnd *end)
{
    return &g_array_index(seams->fragments, CbFragment, end->line);
}

static double seam_reach(const CbEnd *end, gpointer data)
{
    const Seams *seams = data;
    const CbFragment *fragment = fragment_of(seams, end);
    return fragment->open[!end->is_start] ? ALONG_SEAM_PX * seams->placed[fragment->patch].unit
                                          : -1;
}

static gboolean continues(const CbEnd *a, const CbEnd *b, double unit)
{
    CbPoint gap = cb_point_scale(cb_point_sub(b->point, a->point), 1 / unit);
    double cosine = cb_point_dot(a->heading, b->heading);
    double aside = fabs(cb_point_cross(gap, cb_point_unit(cb_point_sub(a->heading, b->heading))));
    if (cb_point_length(gap) <= CB_SEAM_REACH_PX)
        return cosine < PARALLEL_COSINE;
    return cb_point_length(gap) <= ALONG_SEAM_PX && cosine < OPPOSITE_COSINE &&
           aside <= CB_SEAM_REACH_PX;
}

static double seam_cost(const CbEnd *a, const CbEnd *b, gpointer data)
{
    const Seams *seams = data;
    const CbFragment *first = fragment_of(seams, a), *second = fragment_of(seams, b);
    const CbPlacedPatch *here = &seams->placed[first->patch],
                        *there = &seams->placed[second->patch];
    double unit = MAX(here->unit, there->unit), gap = cb_point_distance(a->point, b->point) / unit;
    gboolean head_to_tail = a->is_start != b->is_start;
    double doubt = (1 + cb_point_dot(a->heading, b->heading)) / 10 + (head_to_tail ? 0 : 0.3);
    /* A line that dips into the next patch by less than a pixel leaves nothing there. */
    if (here == there)
        return head_to_tail && gap <= CUT_PX && (a->line != b->line || gap < 0.5)
                   ? CUT_PX + gap + doubt
                   : INFINITY;
    if (gap <= CUT_PX)
        return gap + doubt;
    double reach = (CB_SEAM_REACH_PX + 1) * unit;
    gboolean facing = cb_box_contains(cb_box_grow(here->box, reach), b->point) &&
                      cb_box_contains(cb_box_grow(there->box, reach), a->point);
    gboolean closed = cb_line_is_ring(first->line) || cb_line_is_ring(second->line);
    return facing && !closed && continues(a, b, unit) ? 3 * CUT_PX + gap + doubt : INFINITY;
}

static CbLines *join_at_seams(const GArray *patches, guint *pieces)
{
    g_autoptr(GArray) fragments = g_array_new(FALSE, FALSE, sizeof(CbFragment));
    Seams seams = {(void *)patches->data, fragments};
    for (guint i = 0; i < patches->len; i++)
        g_array_append_vals(fragments, seams.placed[i].fragments->data,
                            seams.placed[i].fragments->len);
    GPtrArray *array = cb_line_array_new();
    for (guint i = 0; i < fragments->len; i++)
        g_ptr_array_add(array, cb_line_ref(g_array_index(fragments, CbFragment, i).line));
    g_autoptr(CbLines) lines = cb_lines_new_take(array);
    for (guint i = 0; i < patches->len; i++)
        *pieces += seams.placed[i].lines->count;
    return cb_lines_chain(lines, &(CbJoinRule){seam_reach, seam_cost, CUT_PX, &seams});
}

static gboolean write_layer(const CbLines *lines, const CbGeoref *whole, const char *path,
                            CbLayerFormat format, CbStitchSummary *summary, GError **error)
{
    g_autoptr(CbLayerWriter) writer = cb_layer_writer_new();
    cb_layer_writer_add(writer, whole, NULL, NULL);
    for (guint i = 0; i < lines->count; i++) {
        json_object *fields = json_object_new_object();
        json_object_object_add(fields, "line", json_object_new_int64(i));
        cb_layer_writer_add(writer, whole, lines->items[i], fields);
    }
    summary->lines = lines->count;
    return cb_layer_writer_save(writer, path, format, error);
}

/* Whether it is `folder` itself, or lies at most two levels under it, even through a link. */
static gboolean is_under(const char *path, const char *folder)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(real ?: path);
    g_autofree char *grandparent = g_path_get_dirname(parent);
    return real && (cb_file_is_same(real, folder) || cb_file_is_same(parent, folder) ||
                    cb_file_is_same(grandparent, folder));
}

static gboolean is_input(const CbStitchSource *source, const char *path)
{
    g_autofree char *labels = cb_folder_locate(cb_dataset_root(source->dataset), "labels");
    g_autofree char *splits = cb_folder_locate(cb_dataset_root(source->dataset), "data_split.json");
    return is_under(path, labels) || is_under(path, splits) ||
           (source->run && is_under(path, cb_run_folder(source->run)));
}

gboolean cb_stitch(const CbStitchSource *source, const char *path, const CbWork *work,
                   CbStitchSummary *summary, GError **error)
{
    CbLayerFormat format;
    if (!cb_layer_format_for(path, &format))
        return cb_fail(error, path, _("the name must end in .geojson, .gpkg or .shp"));
    if (is_input(source, path))
        return cb_fail(error, path, _("is part of the input; choose another name"));
    g_autoptr(GArray) patches = cb_patches_place(source, work, error);
    if (!patches)
        return FALSE;
    if (!patches->len)
        return source->run ? cb_fail(error, cb_run_folder(source->run),
                                     _("holds no prediction for these patches"))
                           : cb_fail(error, cb_dataset_root(source->dataset),
                                     _("none of these patches has labels"));
    *summary = (CbStitchSummary){patches->len, source->patches->len - patches->len};
    drop_repeats(patches);
    g_autoptr(CbLines) lines = join_at_seams(patches, &summary->pieces);
    return !g_cancellable_set_error_if_cancelled(work ? work->cancellable : NULL, error) &&
           write_layer(lines, g_array_index(patches, CbPlacedPatch, 0).georef, path, format,
                       summary, error);
}

char *cb_stitch_summary_text(const CbStitchSummary *summary)
{
    g_autofree char *pieces = g_strdup_printf(
        g_dngettext(NULL, "%u piece", "%u pieces", summary->pieces), summary->pieces);
    g_autofree char *patches = g_strdup_printf(
        g_dngettext(NULL, "%u patch", "%u patches", summary->patches), summary->patches);
    return g_strdup_printf(g_dngettext(NULL, "Joined %s from %s into %u line",
                                       "Joined %s from %s into %u lines", summary->lines),
                           pieces, patches, summary->lines);
}
