#include "highway/scanner.h"

#define NEAR 0.1
#define STRETCH 0.5

typedef struct {
    guint count;
    double offset_sum;
    /* For each stretch. */
    guint8 *is_found;
} Tally;

/* The marking whose paint the point is on, or -1. */
static int marking_under(const CbScanner *scanner, CbProjection place)
{
    int best = -1;
    double least = NEAR;
    for (guint i = 0; i < scanner->marking_count; i++) {
        const CbMarking *marking = &scanner->markings[i];
        double outside = fabs(place.offset - marking->offset) - marking->width / 2;
        if (outside <= least && fabs(place.height - scanner->crossfall * place.offset) <= NEAR &&
            (cb_scanner_sees(scanner, i, MAX(place.station - NEAR, 0)) ||
             cb_scanner_sees(scanner, i, place.station + NEAR))) {
            best = (int)i;
            least = outside;
        }
    }
    return best;
}

static double recall_of(const CbScanner *scanner, guint marking, const guint8 *is_found,
                        guint stretches)
{
    guint visible = 0, found = 0;
    for (guint i = 0; i < stretches; i++) {
        if (cb_scanner_sees(scanner, marking, (i + 0.05) * STRETCH) &&
            cb_scanner_sees(scanner, marking, (i + 0.95) * STRETCH)) {
            visible++;
            found += is_found[i];
        }
    }
    return visible ? (double)found / visible : 1;
}

CbHullScore cb_scanner_score(const CbScanner *scanner, const CbChain *design, const CbXyz *points,
                             guint count)
{
    guint stretches = (guint)(design->length / STRETCH);
    Tally tallies[CB_MAX_MARKINGS] = {0};
    for (guint i = 0; i < scanner->marking_count; i++)
        tallies[i].is_found = g_new0(guint8, stretches + 1);
    for (guint i = 0; i < count; i++) {
        CbProjection place = cb_chain_project(design, points[i]);
        int marking = marking_under(scanner, place);
        if (marking < 0)
            continue;
        tallies[marking].count++;
        tallies[marking].offset_sum += place.offset - scanner->markings[marking].offset;
        tallies[marking].is_found[(guint)(place.station / STRETCH)] = TRUE;
    }
    CbHullScore score = {.recall = 1};
    for (guint i = 0; i < scanner->marking_count; i++) {
        score.precision += (double)tallies[i].count / MAX(count, 1);
        score.recall = fmin(score.recall, recall_of(scanner, i, tallies[i].is_found, stretches));
        score.bias = fmax(score.bias, fabs(tallies[i].offset_sum) / MAX(tallies[i].count, 1));
        g_free(tallies[i].is_found);
    }
    return score;
}
