#include "learn/starts.h"

#define BLOCK_PX 32
#define CLICK_REACH 24
/* Where the user points, a fainter curb will do. */
#define LEAST_CONFIDENCE_AT_CLICK 40
#define HALF 127.5f
/* Of 255. A line is begun only where the curb is clear, and then followed where it is not. */
#define LEAST_CONFIDENCE 150

typedef struct {
    CbPoint at;
    float confidence;
} Candidate;

CbPoint cb_curb_heading(const CbFeatureWindow *window, CbPoint point)
{
    CbPoint to_road = {0, 0};
    for (int row = -CB_HEADING_REACH; row <= CB_HEADING_REACH; row += CB_CELL)
        for (int col = -CB_HEADING_REACH; col <= CB_HEADING_REACH; col += CB_CELL) {
            CbPoint way = {row, col};
            double road = cb_feature_at(window, CB_FEATURE_ROAD, cb_point_add(point, way));
            if (cb_point_length(way) <= CB_HEADING_REACH)
                to_road = cb_point_add(to_road, cb_point_scale(way, road));
        }
    return cb_point_length(to_road) > 1e-3 ? cb_point_unit((CbPoint){-to_road.col, to_road.row})
                                           : (CbPoint){0, 1};
}

static void consider(const CbFeatureWindow *window, CbPoint a, CbPoint b, Candidate *best)
{
    float first = cb_feature_at(window, CB_FEATURE_ROAD, a),
          second = cb_feature_at(window, CB_FEATURE_ROAD, b);
    if ((first > HALF) == (second > HALF))
        return;
    CbPoint at = cb_point_lerp(a, b, (HALF - first) / (second - first));
    float confidence = cb_feature_at(window, CB_FEATURE_CURB, at);
    if (confidence > best->confidence)
        *best = (Candidate){at, confidence};
}

static Candidate best_in_block(const CbFeatureWindow *window, CbPixel corner, CbSize frame)
{
    Candidate best = {0};
    for (int row = corner.row; row < MIN(corner.row + BLOCK_PX, frame.rows - CB_CELL);
         row += CB_CELL)
        for (int col = corner.col; col < MIN(corner.col + BLOCK_PX, frame.cols - CB_CELL);
             col += CB_CELL) {
            consider(window, (CbPoint){row, col}, (CbPoint){row + CB_CELL, col}, &best);
            consider(window, (CbPoint){row, col}, (CbPoint){row, col + CB_CELL}, &best);
        }
    return best;
}

static int surest_first(gconstpointer a, gconstpointer b)
{
    float first = ((const Candidate *)a)->confidence, second = ((const Candidate *)b)->confidence;
    return (first < second) - (first > second);
}

static gboolean add_tile(CbFeatures *features, CbPixel corner, GArray *starts,
                         GCancellable *cancellable, GError **error)
{
    CbSize frame = cb_features_frame(features);
    CbPixel end = {MIN(corner.row + CB_CELL * CB_FEATURE_TILE, frame.rows),
                   MIN(corner.col + CB_CELL * CB_FEATURE_TILE, frame.cols)};
    CbBox box = {cb_point_from_pixel(corner), cb_point_from_pixel(end)};
    g_auto(CbFeatureWindow) window = {0};
    if (!cb_features_read(features, cb_box_grow(box, CB_HEADING_REACH), &window, cancellable,
                          error))
        return FALSE;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (int row = corner.row; row < end.row; row += BLOCK_PX)
        for (int col = corner.col; col < end.col; col += BLOCK_PX) {
            Candidate best = best_in_block(&window, (CbPixel){row, col}, frame);
            if (best.confidence >= LEAST_CONFIDENCE)
                g_array_append_val(found, best);
        }
    g_array_sort(found, surest_first);
    for (guint i = 0; i < found->len; i++) {
        CbPoint at = g_array_index(found, Candidate, i).at;
        CbStart start = {at, cb_curb_heading(&window, at), .two_way = TRUE, .predicted = TRUE};
        g_array_append_val(starts, start);
    }
    return TRUE;
}

GArray *cb_find_starts(CbFeatures *features, GCancellable *cancellable, GError **error)
{
    CbSize frame = cb_features_frame(features);
    g_autoptr(GArray) starts = cb_start_array_new();
    for (int row = 0; row < frame.rows; row += CB_CELL * CB_FEATURE_TILE)
        for (int col = 0; col < frame.cols; col += CB_CELL * CB_FEATURE_TILE)
            if (!add_tile(features, (CbPixel){row, col}, starts, cancellable, error))
                return NULL;
    return g_steal_pointer(&starts);
}

gboolean cb_find_start_near(CbFeatures *features, CbPoint click, CbStart *start,
                            GCancellable *cancellable, GError **error)
{
    g_auto(CbFeatureWindow) window = {0};
    if (!cb_features_read(features, cb_box_around(click, CLICK_REACH + CB_HEADING_REACH + 1),
                          &window, cancellable, error))
        return FALSE;
    *start = (CbStart){0};
    double least = CLICK_REACH;
    for (int row = -CLICK_REACH; row < CLICK_REACH; row++)
        for (int col = -CLICK_REACH; col < CLICK_REACH; col++) {
            CbPoint point = cb_point_add(click, (CbPoint){row, col});
            Candidate here = {.confidence = LEAST_CONFIDENCE_AT_CLICK, .at = {INFINITY, INFINITY}};
            consider(&window, point, cb_point_add(point, (CbPoint){1, 0}), &here);
            consider(&window, point, cb_point_add(point, (CbPoint){0, 1}), &here);
            if (cb_point_distance(here.at, click) < least) {
                least = cb_point_distance(here.at, click);
                *start = (CbStart){here.at, cb_curb_heading(&window, here.at), .two_way = TRUE};
            }
        }
    return TRUE;
}
