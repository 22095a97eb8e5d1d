#include "agent/referee.h"

#include "geometry/clip.h"

#define MIN_STEP_PX 0.75
/* A vertex no further out than this is pressed against the border, and the line goes on. */
#define BORDER_SLACK_PX 1.5
#define CLOSING_PX 6
#define MIN_RING_PX 25
#define MEETING_PX 3
/* The line this near behind the agent is not something to meet. */
#define OWN_WAKE_PX 10
/* Cosines: of a turn that is a reversal, and of the sharpest corner that a ring may close on. */
#define REVERSAL (-0.95)
#define SHARPEST_CLOSING (-0.3)
#define STEPS_PER_SIDE_PX 2

static void end_at(CbStep *step, CbPoint to, CbOutcome outcome)
{
    step->to = to;
    step->outcome = outcome;
}

static CbPoint direction_of(const CbStep *step)
{
    return cb_point_unit(cb_point_sub(step->to, step->stance.at));
}

static void keep_inside(CbSize frame, CbStep *step)
{
    CbPoint from = step->stance.at, next = step->move.next, pressed = cb_point_clamp(next, frame);
    if (step->move.sure || cb_point_distance(next, pressed) <= BORDER_SLACK_PX) {
        end_at(step, pressed, CB_STEP_MOVED);
        return;
    }
    double enters = 0, leaves = 1;
    cb_shares_narrow(&enters, &leaves, from.row, next.row, 0, frame.rows - 1);
    cb_shares_narrow(&enters, &leaves, from.col, next.col, 0, frame.cols - 1);
    end_at(step, cb_point_clamp(cb_point_lerp(from, next, leaves), frame), CB_STEP_AT_BORDER);
}

static gboolean closes_ring(const CbReferee *referee, const CbStep *step)
{
    return referee->length >= MIN_RING_PX &&
           cb_segment_distance(step->stance.at, step->to, referee->tail) <= CLOSING_PX &&
           cb_point_dot(direction_of(step), referee->tail_heading) > SHARPEST_CLOSING;
}

static gboolean is_own_wake(const CbReferee *referee, const CbStep *step, CbSegment segment,
                            double share)
{
    if (segment.line != step->line)
        return FALSE;
    const CbStep *drawn = &referee->steps[segment.vertex];
    double on = share * cb_step_length(drawn);
    double along = drawn->along + (drawn->stance.second_half ? -on : on);
    return fabs(along - step->along) < OWN_WAKE_PX;
}

/* The distance from a point to the trail, and where that is; INFINITY if they do not meet. */
static double gap_to_trail(const CbReferee *referee, const CbStep *step, CbPoint point,
                           CbPoint *nearest)
{
    const GArray *near = cb_trail_near(referee->trail, point, MEETING_PX);
    double least = INFINITY;
    for (guint i = 0; i < near->len; i++) {
        CbSegment segment = g_array_index(near, CbSegment, i);
        double share = cb_segment_share(segment.a, segment.b, point);
        CbPoint on = cb_point_lerp(segment.a, segment.b, share);
        double gap = cb_point_distance(on, point);
        if (gap <= MEETING_PX && gap < least && !is_own_wake(referee, step, segment, share)) {
            least = gap;
            *nearest = on;
        }
    }
    return least;
}

/* A step that lands on the trail ends where it first reaches it. */
static void end_on_trail(const CbReferee *referee, CbStep *step)
{
    CbPoint from = step->stance.at, meeting = step->to, unused;
    double gap = gap_to_trail(referee, step, step->to, &meeting);
    if (isinf(gap) || gap > gap_to_trail(referee, step, from, &unused) + MEETING_PX / 2.0)
        return;
    int samples = (int)ceil(cb_step_length(step));
    for (int i = 0; i < samples; i++)
        if (isfinite(gap_to_trail(referee, step, cb_point_lerp(from, step->to, (double)i / samples),
                                  &meeting)))
            break;
    end_at(step, meeting, CB_STEP_MET_TRAIL);
}

static gboolean is_stuck(const CbStep *step)
{
    return cb_step_length(step) < MIN_STEP_PX ||
           (step->stance.step && cb_point_dot(direction_of(step), step->stance.heading) < REVERSAL);
}

static void judge_guess(const CbReferee *referee, CbStep *step)
{
    guint limit = STEPS_PER_SIDE_PX * (referee->frame.rows + referee->frame.cols);
    if (step->outcome == CB_STEP_MOVED && is_stuck(step))
        end_at(step, step->stance.at, CB_STEP_STUCK);
    else if (step->outcome == CB_STEP_MOVED)
        end_on_trail(referee, step);
    if (step->outcome == CB_STEP_MOVED && step->stance.step + 1 >= limit)
        step->outcome = CB_STEP_OVER_LIMIT;
}

void cb_referee_judge(const CbReferee *referee, CbStep *step)
{
    if (cb_decision_stops(step->move)) {
        gboolean round = referee->length > 0 && cb_point_equal(step->stance.at, referee->tail);
        end_at(step, step->stance.at, round ? CB_STEP_CLOSED_RING : CB_STEP_STOPPED);
        return;
    }
    if (!isfinite(cb_point_length(step->move.next))) {
        end_at(step, step->stance.at, CB_STEP_STUCK);
        return;
    }
    keep_inside(referee->frame, step);
    if (step->move.sure)
        return;
    if (closes_ring(referee, step))
        end_at(step, referee->tail, CB_STEP_CLOSED_RING);
    else
        judge_guess(referee, step);
}
