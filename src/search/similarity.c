#include "search/similarity.h"

#include "highway/cells.h"
#include "search/nearest.h"

#define SAMPLE_STEP 0.25
/* Less than a marking's width, so that curves on its two edges both count. */
#define SAME_PLACE 0.05

/* The model, cut into straight pieces. */
typedef struct {
    GArray *middles, *chords;
} Pieces;

static void add_pieces(Pieces *pieces, const CbElement *element)
{
    guint count = ceil(element->h / SAMPLE_STEP);
    g_autofree CbXyz *points = g_new(CbXyz, 2 * count + 1);
    cb_element_sample(element, 2 * count + 1, points);
    for (gsize i = 0; i < count; i++) {
        CbXyz chord = cb_xyz_sub(points[2 * i + 2], points[2 * i]);
        g_array_append_val(pieces->middles, points[2 * i + 1]);
        g_array_append_val(pieces->chords, chord);
    }
}

static gboolean repeats_earlier(const Pieces *pieces, guint index, const GArray *near)
{
    CbXyz middle = g_array_index(pieces->middles, CbXyz, index);
    for (guint i = 0; i < near->len; i++) {
        guint other = g_array_index(near, guint, i);
        if (other >= index)
            continue;
        CbXyz chord = g_array_index(pieces->chords, CbXyz, other);
        CbXyz to = cb_xyz_sub(middle, g_array_index(pieces->middles, CbXyz, other));
        double along = cb_xyz_dot(to, chord) / cb_xyz_dot(chord, chord);
        /* A little past each end, to close the wedge between pieces on a bend. */
        if (fabs(along) <= 0.51 && cb_xyz_distance(to, cb_xyz_scale(chord, along)) <= SAME_PLACE)
            return TRUE;
    }
    return FALSE;
}

CbSimilarity cb_similarity_measure(const CbFit *fit, CbFitInput input)
{
    g_autoptr(GArray) middles = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    g_autoptr(GArray) chords = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    Pieces pieces = {middles, chords};
    for (guint i = 0; i < fit->count; i++)
        for (guint j = 0; j < fit->curves[i].chain->count; j++)
            add_pieces(&pieces, &fit->curves[i].chain->elements[j]);

    g_autoptr(CbPointTree) tree = cb_point_tree_new(input);
    g_autoptr(CbCells) cells = cb_cells_new((CbXyz *)middles->data, middles->len, 2 * SAMPLE_STEP);
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    CbSimilarity similarity = {0};
    for (guint i = 0; tree && i < middles->len; i++) {
        CbXyz middle = g_array_index(middles, CbXyz, i);
        cb_cells_find(cells, middle, 0.6 * SAMPLE_STEP, near);
        if (repeats_earlier(&pieces, i, near))
            continue;
        double length = cb_xyz_plan_distance(g_array_index(chords, CbXyz, i), (CbXyz){0});
        similarity.length += length;
        similarity.area += length * cb_point_tree_distance(tree, middle);
    }
    return similarity;
}
