#include "search/judge.h"

/* A centre stands for a piece of line, so a sample can be at no distance from it. This is added in
 * quadrature, as the spacing of real points would be. Without it the estimator prefers a short
 * lucky curve to a long good one. */
#define DISTANCE_FLOOR 0.05
/* A sample adds to e = L/d² only if its distance is under 1.5 d, and d is just above the floor. */
#define BREAK_EVEN (1.6 * DISTANCE_FLOOR)
/* A walk ends when the distances past its best end outweigh this many perfect samples. */
#define HOPELESS (60 * (BREAK_EVEN - DISTANCE_FLOOR))
/* A vehicle's shadow with the gap between dashes on either side. */
#define MAX_GAP 36.0
/* A gap this long costs a walk one perfect sample, and the cost grows as its square. Otherwise a
 * curve that has lost its marking could end on a scrap of the next one. */
#define COSTLY_GAP 9.0
/* A pinned try starts on the last centres of the element before it. */
#define SHARED_SAMPLES 3
/* The cosine of 20°: a curve that crosses a marking is not on it. */
#define MIN_ALIGNMENT 0.94

struct CbMark {
    guint64 batch;
    guint32 episodes;
};

CbJudge *cb_judge_new(CbFitInput input)
{
    CbJudge *judge = g_new0(CbJudge, 1);
    judge->centres = cb_centres_new(input);
    judge->claims = g_new0(CbSimilarity, judge->centres->count);
    judge->marks = g_new0(struct CbMark, judge->centres->count);
    judge->hits = g_array_new(FALSE, FALSE, sizeof(int));
    return judge;
}

void cb_judge_free(CbJudge *judge)
{
    cb_centres_free(judge->centres);
    g_array_unref(judge->hits);
    g_free(judge->claims);
    g_free(judge->marks);
    g_free(judge);
}

void cb_judge_begin_batch(CbJudge *judge)
{
    judge->batch++;
}

typedef struct {
    double x, y;
} Turn;

static Turn turn_of(double angle)
{
    return (Turn){cos(angle), sin(angle)};
}

static Turn turned(Turn a, Turn b)
{
    return (Turn){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

/* Steps along an element by the midpoint rule. The heading is quadratic, so two rotations a step
 * stand in for a sine and a cosine. */
typedef struct {
    CbXyz at;
    Turn heading, bend, twist;
    double step, rise, lift;
    int centre;
    double distance;
} Walker;

static Walker walker_on(const CbElement *element, double step)
{
    double bend = step * element->kappa0, twist = step * step * element->psi;
    double lift = step * step * element->eta;
    return (Walker){{element->x0, element->y0, element->z0},
                    turn_of(element->mu0 + bend / 2 + twist / 6),
                    turn_of(bend + twist),
                    turn_of(twist),
                    step,
                    step * element->xi0 + lift / 2,
                    lift,
                    CB_NO_CENTRE};
}

static inline void walker_step(Walker *walker)
{
    walker->at = cb_xyz_add(walker->at, (CbXyz){walker->step * walker->heading.x,
                                                walker->step * walker->heading.y, walker->rise});
    walker->heading = turned(walker->heading, walker->bend);
    walker->bend = turned(walker->bend, walker->twist);
    walker->rise += walker->lift;
}

static inline gboolean walker_is_on_paint(Walker *walker, CbCentres *centres)
{
    double squared = 0;
    walker->centre = cb_centres_match(centres, walker->at, walker->centre, &squared);
    if (walker->centre == CB_NO_CENTRE)
        return FALSE;
    CbXyz direction = centres->directions[walker->centre];
    walker->distance = sqrt(squared + DISTANCE_FLOOR * DISTANCE_FLOOR);
    return fabs(direction.x * walker->heading.x + direction.y * walker->heading.y) >= MIN_ALIGNMENT;
}

static CbSimilarity sample_of(const Walker *walker)
{
    return (CbSimilarity){CB_TRY_STEP, CB_TRY_STEP * walker->distance};
}

static gboolean is_taken(const CbJudge *judge, int centre, guint episode)
{
    const struct CbMark *mark = &judge->marks[centre];
    return judge->claims[centre].length > 0 ||
           (mark->batch == judge->batch && mark->episodes >> episode & 1);
}

/* The best part of a walk: its first and last painted samples, which are −1 if there are none. */
typedef struct {
    int first, last;
    CbSimilarity similarity;
} Run;

/* Walks from sample `from`, and appends the centres of the best part to the hits. */
static Run walk(CbJudge *judge, guint episode, Walker walker, int from, double length)
{
    Run best = {-1, -1}, run = best;
    double worth = 0, best_worth = 0;
    guint kept = judge->hits->len, count = kept;
    int end = length / CB_TRY_STEP, patience = MAX_GAP / CB_TRY_STEP;
    g_array_set_size(judge->hits, count + end + 1);
    for (int i = 0; i <= end && i - run.last <= patience; i++, walker_step(&walker)) {
        if (i < from || !walker_is_on_paint(&walker, judge->centres))
            continue;
        if (is_taken(judge, walker.centre, episode)) {
            if (i < SHARED_SAMPLES)
                continue;
            break;
        }
        g_array_index(judge->hits, int, count++) = walker.centre;
        double gap = (i - run.last) * CB_TRY_STEP / COSTLY_GAP;
        run = (Run){run.first < 0 ? i : run.first, i,
                    cb_similarity_add(run.similarity, sample_of(&walker))};
        worth += BREAK_EVEN - walker.distance - gap * gap * (BREAK_EVEN - DISTANCE_FLOOR);
        if (worth > best_worth) {
            best = run;
            best_worth = worth;
            kept = count;
        } else if (worth < best_worth - HOPELESS) {
            break;
        }
    }
    g_array_set_size(judge->hits, kept);
    return best;
}

static void mark_hits(CbJudge *judge, guint episode)
{
    for (guint i = 0; i < judge->hits->len; i++) {
        struct CbMark *mark = &judge->marks[g_array_index(judge->hits, int, i)];
        guint32 others = mark->batch == judge->batch ? mark->episodes : 0;
        *mark = (struct CbMark){judge->batch, others | 1U << episode};
    }
}

CbTry cb_judge_try(CbJudge *judge, guint episode, CbProposal proposal, gboolean pinned)
{
    g_array_set_size(judge->hits, 0);
    const CbElement *pivot = &proposal.pivot;
    Run ahead = walk(judge, episode, walker_on(pivot, CB_TRY_STEP), 0, proposal.ahead);
    Run behind = walk(judge, episode, walker_on(pivot, -CB_TRY_STEP), 1, proposal.behind);
    mark_hits(judge, episode);
    /* With paint on one side only, the stretch leaves the pivot out. */
    int back = behind.last >= 0 ? behind.last : pinned ? 0 : -MAX(ahead.first, 0);
    int front = ahead.last >= 0 ? ahead.last : -MAX(behind.first, 0);
    return (CbTry){{*pivot, back * CB_TRY_STEP, front * CB_TRY_STEP},
                   cb_similarity_add(ahead.similarity, behind.similarity)};
}

void cb_judge_mark_last_try(const CbJudge *judge, guint8 *flags)
{
    for (guint i = 0; i < judge->hits->len; i++)
        flags[g_array_index(judge->hits, int, i)] = TRUE;
}

static void change_claims(CbJudge *judge, const CbElement *element, gboolean claims)
{
    Walker walker = walker_on(element, CB_TRY_STEP);
    for (int i = 0; i <= element->h / CB_TRY_STEP; i++, walker_step(&walker)) {
        if (!walker_is_on_paint(&walker, judge->centres))
            continue;
        CbSimilarity *claim = &judge->claims[walker.centre];
        CbSimilarity change =
            claims ? sample_of(&walker) : (CbSimilarity){-claim->length, -claim->area};
        judge->claimed += claims - (claim->length > 0);
        judge->accepted = cb_similarity_add(judge->accepted, change);
        *claim = cb_similarity_add(*claim, change);
    }
}

void cb_judge_claim(CbJudge *judge, const CbElement *element)
{
    change_claims(judge, element, TRUE);
}

void cb_judge_release(CbJudge *judge, const CbElement *element)
{
    change_claims(judge, element, FALSE);
}

double cb_judge_gain(const CbJudge *judge, CbSimilarity similarity)
{
    return cb_similarity_value(cb_similarity_add(judge->accepted, similarity)) -
           cb_similarity_value(judge->accepted);
}
