#include "search/track.h"

/* Less is an arrow, a letter or clutter. */
#define MIN_FIRST_LENGTH 10.0
#define MIN_FIRST_PAINTED 5.0
#define MIN_FIRST_SHARE 0.15
#define MIN_EXTENSION 3.0
/* An element ends where it has strayed from the marking, so the next starts before that. */
#define TAIL_SHARE 0.25
#define MAX_TAIL 25.0
#define MIN_IMPROVEMENT 0.02

/* The space's step in metres, after each number of stages without improvement. */
static const double steps[] = {0.02, 0.05, 0.01};

CbTrack *cb_track_new(const CbElement *seed)
{
    CbTrack *track = g_new(CbTrack, 1);
    *track = (CbTrack){g_array_new(FALSE, FALSE, sizeof(CbElement)), *seed};
    return track;
}

void cb_track_free(CbTrack *track)
{
    g_array_unref(track->elements);
    g_free(track);
}

CbActionSpace cb_track_space(const CbTrack *track)
{
    return cb_action_space_about(&track->candidate, track->elements->len > 0,
                                 steps[track->idle_stages]);
}

gboolean cb_track_improve(CbTrack *track, const CbJudge *judge, const CbSlot *slot)
{
    double before = cb_judge_gain(judge, track->similarity);
    gboolean improved = slot->best_gain > before + MIN_IMPROVEMENT * fabs(before);
    if (slot->best.similarity.length > 0) {
        track->candidate = cb_proposal_element(&slot->best.stretch);
        track->similarity = slot->best.similarity;
    }
    track->idle_stages = improved ? 0 : track->idle_stages + 1;
    return track->idle_stages == G_N_ELEMENTS(steps);
}

static CbElement *last_of(const GArray *elements)
{
    return &g_array_index(elements, CbElement, elements->len - 1);
}

static gboolean is_worth_having(const CbTrack *track, const CbTry *try)
{
    double length = try->stretch.behind + try->stretch.ahead;
    return track->elements->len
               ? length >= track->tail + MIN_EXTENSION
               : length >= MIN_FIRST_LENGTH &&
                     try->similarity.length >= MAX(MIN_FIRST_PAINTED, MIN_FIRST_SHARE * length);
}

/* Appends the try to a track's elements, or else gives the last of them its tail back. */
static gboolean extend(const CbTrack *track, GArray *elements, const CbTry *try)
{
    if (try && is_worth_having(track, try)) {
        CbElement element = cb_proposal_element(&try->stretch);
        g_array_append_val(elements, element);
        return TRUE;
    }
    if (elements->len)
        last_of(elements)->h += track->tail;
    return FALSE;
}

static void cut_tail(CbTrack *track, CbJudge *judge)
{
    CbElement *last = last_of(track->elements);
    cb_judge_release(judge, last);
    track->tail = CB_TRY_STEP * ceil(MIN(TAIL_SHARE * last->h, MAX_TAIL) / CB_TRY_STEP);
    track->candidate = cb_element_from(last, last->h - track->tail);
    track->similarity = (CbSimilarity){0};
    track->idle_stages = 0;
    last->h -= track->tail;
    cb_judge_claim(judge, last);
}

gboolean cb_track_settle(CbTrack *track, CbJudge *judge, const CbTry *best)
{
    gboolean extended = extend(track, track->elements, best);
    track->tail = 0;
    if (!track->elements->len)
        return FALSE;
    if (!extended) {
        cb_judge_release(judge, last_of(track->elements));
        cb_judge_claim(judge, last_of(track->elements));
        if (track->turned)
            return FALSE;
        track->turned = TRUE;
        cb_elements_reverse((CbElement *)track->elements->data, track->elements->len);
    }
    cut_tail(track, judge);
    return TRUE;
}

CbChain *cb_track_chain(const CbTrack *track, const CbTry *best)
{
    g_autoptr(GArray) elements = g_array_copy(track->elements);
    extend(track, elements, best);
    return elements->len ? cb_chain_new((CbElement *)elements->data, elements->len) : NULL;
}
