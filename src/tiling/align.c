#include "tiling/align.h"

#include "geo/clip.h"
#include "raster/composite.h"

/* Each short stretch of line votes for the shifts at which the image changes across it all along.
 * Trees and cars change too, but not the same way for long. */

#define SPECIMEN_SIDE 1000
#define SPECIMENS 12
#define MAX_STEPS 40
#define STRETCH_SAMPLES 12
#define SAMPLE_SPACING 2.0
#define MAX_STRETCHES 400
#define DARK_LEVEL 24
/* Shadows and paint are far stronger edges than curbs, so a vote stops growing. */
#define SATURATING_CONTRAST 0.04
#define RIVAL_METRES 1.2
#define RIVAL_SHARE 0.82
#define MIN_PROMINENCE 3.0
#define NEEDED_PX 3

typedef struct {
    CbSpecimen specimen;
    double length;
} Candidate;

static int compare_candidates(const void *a, const void *b)
{
    double first = ((const Candidate *)a)->length, second = ((const Candidate *)b)->length;
    return (first < second) - (first > second);
}

static void add_candidates(GArray *candidates, const CbOrthophoto *photo)
{
    CbSize frame = photo->layout.size, side = {SPECIMEN_SIDE, SPECIMEN_SIDE};
    for (int row = 0; row * SPECIMEN_SIDE < frame.rows; row++) {
        for (int col = 0; col * SPECIMEN_SIDE < frame.cols; col++) {
            CbRect window = cb_rect_cell(frame, side, (CbPixel){row, col});
            g_autoptr(CbLines) lines = cb_lines_clip(photo->lines, window.origin, window.size);
            Candidate candidate = {{photo, window}};
            for (guint i = 0; i < lines->count; i++)
                candidate.length += cb_line_length(lines->items[i]);
            if (candidate.length > 0)
                g_array_append_val(candidates, candidate);
        }
    }
}

GArray *cb_specimens_choose(const CbSources *sources, guint most)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < sources->count && sources->vectors; i++)
        add_candidates(candidates, &sources->photos[i]);
    g_array_sort(candidates, compare_candidates);
    /* From the richer half, evenly, so that one interchange does not decide. */
    guint count = MIN(most, candidates->len), pool = MAX(count, candidates->len / 2);
    GArray *specimens = g_array_new(FALSE, FALSE, sizeof(CbSpecimen));
    for (guint i = 0; i < count; i++)
        g_array_append_val(specimens,
                           g_array_index(candidates, Candidate, (gsize)i * pool / count).specimen);
    return specimens;
}

typedef struct {
    const GArray *specimens;
    /* The shifts tried are a square of 2 × steps + 1 a side, north up, `step` metres apart. */
    int steps;
    double step;
    /* One such square for each specimen. */
    float *votes;
} Search;

static int search_side(const Search *search)
{
    return 2 * search->steps + 1;
}

static CbMapPoint shift_at(const Search *search, int row, int col)
{
    return (CbMapPoint){(col - search->steps) * search->step, (search->steps - row) * search->step};
}

/* How the logarithm of brightness changes at each pixel, down and across. */
typedef struct {
    float row, col;
} Slope;

static Slope *read_slopes(const CbSpecimen *specimen, GError **error)
{
    CbSize size = specimen->window.size;
    gsize area = cb_rect_area(specimen->window), cols = size.cols;
    g_autoptr(CbImage) image = cb_image_open(specimen->photo->path, error);
    g_autofree guint32 *colours = g_new(guint32, area);
    CbComposite composite;
    if (image)
        cb_image_expect_one_pass(image);
    if (!image || !cb_composite_init(&composite, image, CB_BANDS_NATURAL, error) ||
        !cb_composite_read(&composite, specimen->window, colours, error))
        return NULL;
    g_autofree float *logs = g_new(float, area);
    for (gsize i = 0; i < area; i++)
        logs[i] = logf(
            ((colours[i] >> 16 & 0xFF) + (colours[i] >> 8 & 0xFF) + (colours[i] & 0xFF)) / 3.0F +
            DARK_LEVEL);
    Slope *slopes = g_new0(Slope, area);
    for (gsize i = cols; i + cols < area; i++)
        slopes[i] = (Slope){(logs[i + cols] - logs[i - cols]) / 2, (logs[i + 1] - logs[i - 1]) / 2};
    return slopes;
}

typedef struct {
    gssize pixels[STRETCH_SAMPLES];
    Slope normal;
} Stretch;

/* Samples lie on the line itself, but share the normal of the chord. */
static void add_stretches(GArray *stretches, const CbLine *line, CbSize frame, CbPixel inset)
{
    Stretch stretch;
    CbPoint start = {0};
    int count = 0;
    double ahead = 0;
    for (guint i = 1; i < line->count; i++) {
        CbPoint a = line->points[i - 1], b = line->points[i];
        double length = cb_point_distance(a, b);
        while (ahead < length) {
            CbPoint point = cb_point_lerp(a, b, ahead / length);
            ahead += SAMPLE_SPACING;
            CbPixel pixel = cb_pixel_from_point(point);
            start = count ? start : point;
            stretch.pixels[count++] =
                (gssize)(pixel.row + inset.row) * frame.cols + pixel.col + inset.col;
            if (count < STRETCH_SAMPLES)
                continue;
            CbPoint along = cb_point_unit(cb_point_sub(point, start));
            stretch.normal = (Slope){(float)along.col, (float)-along.row};
            g_array_append_val(stretches, stretch);
            count = 0;
        }
        ahead -= length;
    }
}

/* Those that stay inside the specimen at every shift. */
static GArray *find_stretches(const CbSpecimen *specimen, int margin)
{
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    CbRect window = specimen->window;
    CbSize inner = {window.size.rows - 2 * margin, window.size.cols - 2 * margin};
    if (MIN(inner.rows, inner.cols) < 1)
        return stretches;
    g_autoptr(CbLines) lines =
        cb_lines_clip(specimen->photo->lines,
                      (CbPixel){window.origin.row + margin, window.origin.col + margin}, inner);
    for (guint i = 0; i < lines->count; i++)
        add_stretches(stretches, lines->items[i], window.size, (CbPixel){margin, margin});
    return stretches;
}

static float vote(const Stretch *stretch, const Slope *slopes)
{
    Slope sum = {0, 0};
    for (int i = 0; i < STRETCH_SAMPLES; i++) {
        sum.row += slopes[stretch->pixels[i]].row;
        sum.col += slopes[stretch->pixels[i]].col;
    }
    float across =
        fabsf(sum.row * stretch->normal.row + sum.col * stretch->normal.col) / STRETCH_SAMPLES;
    return across / (across + (float)SATURATING_CONTRAST);
}

static gboolean search_specimen(guint index, gpointer data, GError **error)
{
    const Search *search = data;
    const CbSpecimen *specimen = &g_array_index(search->specimens, CbSpecimen, index);
    int side = search_side(search), margin = 0;
    g_autofree gssize *offsets = g_new(gssize, (gsize)side * side);
    for (int i = 0; i < side * side; i++) {
        CbPoint shift =
            cb_georef_offset(specimen->photo->georef, shift_at(search, i / side, i % side));
        if (!(cb_point_length(shift) < SPECIMEN_SIDE))
            return TRUE;
        CbPixel offset = cb_pixel_from_point(shift);
        offsets[i] = (gssize)offset.row * specimen->window.size.cols + offset.col;
        margin = MAX(margin, MAX(abs(offset.row), abs(offset.col)) + 1);
    }
    g_autoptr(GArray) stretches = find_stretches(specimen, margin);
    g_autofree Slope *slopes = read_slopes(specimen, error);
    float *votes = search->votes + (gsize)index * side * side;
    for (guint i = 0; slopes && i < stretches->len; i += stretches->len / MAX_STRETCHES + 1)
        for (int j = 0; j < side * side; j++)
            votes[j] += vote(&g_array_index(stretches, Stretch, i), slopes + offsets[j]);
    return slopes != NULL;
}

/* A curb is two edges a pixel or two apart, and the line belongs between them. */
static double *blurred_total(const Search *search)
{
    int side = search_side(search);
    double *total = g_new0(double, (gsize)side *side);
    for (int i = 0; i < side * side; i++) {
        for (int j = 0; j < 25; j++) {
            static const double weights[] = {1, 4, 6, 4, 1};
            int row = CLAMP(i / side + j / 5 - 2, 0, side - 1);
            int col = CLAMP(i % side + j % 5 - 2, 0, side - 1);
            for (gsize k = 0; k < search->specimens->len; k++)
                total[i] +=
                    weights[j / 5] * weights[j % 5] * search->votes[(k * side + row) * side + col];
        }
    }
    return total;
}

static gboolean is_clear(const Search *search, const double *total, int best)
{
    int side = search_side(search), count = side * side, row = best / side, col = best % side;
    double mean = 0, variance = 0, rival = -INFINITY;
    for (int i = 0; i < count; i++)
        mean += total[i] / count;
    for (int i = 0; i < count; i++) {
        variance += (total[i] - mean) * (total[i] - mean) / count;
        int down = i / side - row, across = i % side - col;
        if (hypot(down, across) > MAX(RIVAL_METRES / search->step, 4))
            rival = MAX(rival, total[i]);
    }
    return MIN(row, col) > 0 && MAX(row, col) < side - 1 &&
           total[best] - mean > MIN_PROMINENCE * sqrt(variance) &&
           rival - mean < RIVAL_SHARE * (total[best] - mean);
}

static double to_centimetres(double metres)
{
    return round(metres * 100) / 100 + 0.0;
}

static CbAlignment conclude(const Search *search, double pixel_metres)
{
    int side = search_side(search), best = side * side / 2;
    g_autofree double *total = blurred_total(search);
    for (int i = 0; i < side * side; i++)
        best = total[i] > total[best] ? i : best;
    int row = best / side, col = best % side;
    CbMapPoint shift = shift_at(search, row, col);
    gboolean clear = is_clear(search, total, best);
    return (CbAlignment){{to_centimetres(shift.x), to_centimetres(shift.y)},
                         clear,
                         clear && hypot(shift.x, shift.y) > NEEDED_PX * pixel_metres};
}

gboolean cb_align(const CbSources *sources, const CbWork *work, CbAlignment *alignment,
                  GError **error)
{
    *alignment = (CbAlignment){0};
    g_autoptr(GArray) specimens = cb_specimens_choose(sources, SPECIMENS);
    if (!specimens->len)
        return TRUE;
    const CbGeoref *georef = g_array_index(specimens, CbSpecimen, 0).photo->georef;
    double pixel_metres = 1 / cb_georef_reach(georef, 1);
    int steps = (int)CLAMP(ceil(CB_ALIGN_REACH_METRES / pixel_metres), 8, MAX_STEPS);
    Search search = {specimens, steps,
                     MAX(pixel_metres, (double)CB_ALIGN_REACH_METRES / MAX_STEPS)};
    gsize side = search_side(&search);
    g_autofree float *votes = g_malloc0_n(specimens->len * side * side, sizeof *votes);
    search.votes = votes;
    if (!cb_parallel_try(specimens->len, search_specimen, &search, work, error))
        return FALSE;
    *alignment = conclude(&search, pixel_metres);
    return TRUE;
}
