#include "search/seeds.h"

#include <gsl/gsl_randist.h>

#define SEED_LENGTH 2.0
#define FOLLOWER_REACH 4
/* Companions of a seed lie beside it, within a dash's gap along the road. */
#define MAX_ACROSS 20.0
#define MAX_ALONG 8.0
#define MIN_APART 2.0
#define MIN_ALIGNMENT 0.97

CbSower *cb_sower_new(const CbJudge *judge, gsl_rng *random)
{
    guint count = judge->centres->count;
    CbSower *seeds = g_new(CbSower, 1);
    *seeds = (CbSower){g_new0(guint8, count), g_new(guint, count)};
    for (guint i = 0; i < count; i++)
        seeds->order[i] = i;
    if (count)
        gsl_ran_shuffle(random, seeds->order, count, sizeof *seeds->order);
    return seeds;
}

void cb_sower_free(CbSower *seeds)
{
    g_free(seeds->spent);
    g_free(seeds->order);
    g_free(seeds);
}

/* Clutter gives lone centres by chance, and each would cost stages of search. */
static gboolean is_followed(CbCentres *centres, guint centre)
{
    CbXyz direction = centres->directions[centre];
    for (int metres = -FOLLOWER_REACH; metres <= FOLLOWER_REACH; metres++) {
        double squared;
        CbXyz next = cb_xyz_add(centres->places[centre], cb_xyz_scale(direction, metres));
        int other = cb_centres_match(centres, next, CB_NO_CENTRE, &squared);
        if (other != CB_NO_CENTRE && other != (int)centre &&
            fabs(cb_xyz_dot(direction, centres->directions[other])) >= MIN_ALIGNMENT)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_fresh(const CbSower *seeds, const CbJudge *judge, guint centre)
{
    return !seeds->spent[centre] && !(judge->claims[centre].length > 0) &&
           is_followed(judge->centres, centre);
}

static CbElement sow(CbSower *seeds, const CbCentres *centres, guint centre)
{
    seeds->spent[centre] = TRUE;
    CbXyz direction = centres->directions[centre];
    CbXyz start = cb_xyz_sub(centres->places[centre], cb_xyz_scale(direction, SEED_LENGTH / 2));
    return (CbElement){SEED_LENGTH, start.x, start.y, start.z, atan2(direction.y, direction.x),
                       direction.z};
}

static gboolean is_companion(const CbCentres *centres, guint centre, const guint *chosen,
                             guint count)
{
    CbXyz place = centres->places[centre], direction = centres->directions[centre];
    for (guint i = 0; i < count; i++) {
        CbXyz other = centres->directions[chosen[i]];
        CbXyz view = cb_centre_view(centres->places[chosen[i]], other, place);
        if (fabs(view.y) < MIN_APART || (i == 0 && fabs(view.x) > MAX_ALONG) ||
            fabs(other.x * direction.x + other.y * direction.y) < MIN_ALIGNMENT)
            return FALSE;
    }
    return TRUE;
}

guint cb_sower_take(CbSower *seeds, const CbJudge *judge, guint most, CbElement *elements)
{
    const CbCentres *centres = judge->centres;
    while (seeds->next < centres->count && !is_fresh(seeds, judge, seeds->order[seeds->next]))
        seeds->next++;
    if (seeds->next == centres->count)
        return 0;
    g_autofree guint *chosen = g_new(guint, most);
    guint count = 0;
    chosen[count++] = seeds->order[seeds->next];
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    cb_cells_find(centres->cells, centres->places[chosen[0]], MAX_ACROSS, near);
    for (guint i = 0; i < near->len && count < most; i++) {
        guint centre = g_array_index(near, guint, i);
        if (is_fresh(seeds, judge, centre) && is_companion(centres, centre, chosen, count))
            chosen[count++] = centre;
    }
    for (guint i = 0; i < count; i++)
        elements[i] = sow(seeds, centres, chosen[i]);
    return count;
}
