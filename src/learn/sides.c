#include "learn/sides.h"

#include "geometry/stretch.h"
#include "labels/field.h"

/* How far from a line, in pixels, the ground has a say in which side is road. */
#define JUDGED_WITHIN 20
/* Lines that already agree were most likely drawn with the road on their right. This is how much
 * each of them counts against the look of the ground. */
#define TRUST_PER_LINE 0.25
#define MODEL_WEIGHT 8

typedef struct {
    guint line;
    /* Positive on the line's right. */
    float distance;
} Nearest;

typedef struct {
    guint first, second;
    /* Cells where the two face each other with the same hand, less those with different hands. */
    int agreement;
} Border;

/* At a vertex both segments have a say, or the outside of a sharp corner would be split in two. */
static CbPoint direction_near(const CbLine *line, CbHit hit)
{
    double position = cb_hit_position(hit), end = cb_line_end_position(line);
    if (fabs(position - rint(position)) > 1e-3)
        return cb_line_direction_at(line, position);
    double before = rint(position) - 0.5, after = before + 1;
    if (!cb_line_is_ring(line)) {
        before = MAX(before, 0.5);
        after = MIN(after, end - 0.5);
    }
    return cb_point_add(cb_line_direction_at(line, before), cb_line_direction_at(line, after));
}

static Nearest *find_nearest(const CbLines *lines, CbSize cells)
{
    CbField *field = cb_field_new(lines);
    g_autofree CbOffset *offsets = cb_field_offsets(field, (CbRect){{0, 0}, cells}, CB_CELL);
    cb_field_free(field);
    Nearest *nearest = g_new0(Nearest, (gsize)cells.rows * cells.cols);
    CbHit hit = {0};
    for (int row = 0, i = 0; row < cells.rows; row++)
        for (int col = 0; col < cells.cols; col++, i++) {
            CbPoint offset = {offsets[i].row, offsets[i].col};
            CbPoint foot = cb_point_add((CbPoint){CB_CELL * row, CB_CELL * col}, offset);
            const CbLine *last = lines->items[hit.line];
            CbPoint a = last->points[hit.vertex],
                    b = last->points[MIN(hit.vertex + 1, last->count - 1)];
            /* Most cells face the same segment as the one before. */
            if (cb_segment_distance(a, b, foot) < 0.01)
                hit.share = cb_segment_share(a, b, foot);
            else
                cb_lines_nearest(lines, foot, 0.1, &hit);
            double hand = cb_point_cross(direction_near(lines->items[hit.line], hit), offset);
            nearest[i] = (Nearest){hit.line, copysign(cb_point_length(offset), hand)};
        }
    return nearest;
}

static void count_border(GHashTable *borders, Nearest a, Nearest b)
{
    if (a.line == b.line || MIN(fabsf(a.distance), fabsf(b.distance)) <= CB_CELL)
        return;
    Border key = {MIN(a.line, b.line), MAX(a.line, b.line)};
    Border *border = g_hash_table_lookup(borders, &key);
    if (!border)
        g_hash_table_add(borders, border = g_memdup2(&key, sizeof key));
    border->agreement += (a.distance > 0) == (b.distance > 0) ? 1 : -1;
}

static guint hash_border(gconstpointer key)
{
    return ((const Border *)key)->first * 7919 + ((const Border *)key)->second;
}

static gboolean same_border(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, offsetof(Border, agreement)) == 0;
}

static int surest_first(gconstpointer a, gconstpointer b)
{
    return abs(((const Border *)b)->agreement) - abs(((const Border *)a)->agreement);
}

/* Turns lines, from the surest border down, until all agree. Returns whether any was turned. */
static gboolean reconcile(const Nearest *nearest, CbSize cells, guint line_count, int *signs)
{
    g_autoptr(GHashTable) borders = g_hash_table_new_full(hash_border, same_border, g_free, NULL);
    for (int row = 1; row < cells.rows; row++)
        for (int col = 1, i = row * cells.cols + 1; col < cells.cols; col++, i++) {
            count_border(borders, nearest[i], nearest[i - 1]);
            count_border(borders, nearest[i], nearest[i - cells.cols]);
        }
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(borders), surest_first);
    g_autofree guint *groups = g_new(guint, line_count);
    for (guint line = 0; line < line_count; line++) {
        groups[line] = line;
        signs[line] = 1;
    }
    gboolean turned = FALSE;
    for (const GList *link = sorted; link; link = link->next) {
        const Border *border = link->data;
        guint kept = groups[border->first], joined = groups[border->second];
        int turn = signs[border->first] * signs[border->second] * border->agreement < 0 ? -1 : 1;
        for (guint line = 0; kept != joined && line < line_count; line++)
            if (groups[line] == joined) {
                groups[line] = kept;
                signs[line] *= turn;
                turned |= turn < 0;
            }
    }
    return turned;
}

/* Positive if the road seems to be where the distances are. */
static double judge_by_model(const Nearest *nearest, const CbFeatureMap *judge)
{
    double vote = 0, count = 1;
    for (int i = 0; i < judge->size.rows * judge->size.cols; i++)
        if (fabsf(nearest[i].distance) < JUDGED_WITHIN) {
            vote +=
                copysignf(1, nearest[i].distance) * (judge->cells[i][CB_FEATURE_ROAD] / 127.5 - 1);
            count++;
        }
    return MODEL_WEIGHT * vote / count;
}

static double judge_by_look(const Nearest *nearest, CbSize cells, const CbPicture *picture)
{
    double counts[2] = {1, 1}, widths[2] = {1, 1}, changes[2] = {1, 1};
    for (int row = 0, i = 0; row < cells.rows; row++)
        for (int col = 0; col < cells.cols; col++, i++) {
            CbLight change = cb_picture_light(picture, CB_CELL * row, CB_CELL * col) -
                             cb_picture_light(picture, CB_CELL * row + 4, CB_CELL * col + 4);
            int side = nearest[i].distance > 0;
            counts[side]++;
            widths[side] += fabsf(nearest[i].distance);
            changes[side] +=
                sqrtf(0.1f + fabsf(change[0] - change[1]) + fabsf(change[2] - change[1]));
        }
    return log(widths[0] / widths[1] * counts[1] / counts[0]) +
           3 * log(changes[0] / changes[1] * counts[1] / counts[0]);
}

gint8 *cb_road_distances(const CbPicture *picture, const CbLines *lines, const CbFeatureMap *judge)
{
    CbSize cells = cb_size_in_cells(picture->size);
    int count = cells.rows * cells.cols;
    gint8 *distances = memset(g_malloc(count), -G_MAXINT8, count);
    if (lines->count == 0)
        return distances;
    g_autofree Nearest *nearest = find_nearest(lines, cells);
    g_autofree int *signs = g_new(int, lines->count);
    gboolean turned = reconcile(nearest, cells, lines->count, signs);
    for (int i = 0; i < count; i++)
        nearest[i].distance *= signs[nearest[i].line];
    double trust = turned ? 0 : TRUST_PER_LINE * lines->count;
    double vote = trust + judge_by_look(nearest, cells, picture) +
                  (judge ? judge_by_model(nearest, judge) : 0);
    for (int i = 0; i < count; i++) {
        float steps = nearest[i].distance * (vote < 0 ? -CB_DISTANCE_STEPS : CB_DISTANCE_STEPS);
        distances[i] = lrintf(CLAMP(steps, -G_MAXINT8, G_MAXINT8));
    }
    return distances;
}
