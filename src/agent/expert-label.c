#include "agent/expert-private.h"
#include "labels/labeller.h"

/* A line may turn by this many orientation classes and still count as straight. */
#define STRAIGHT_CLASSES 1

static int squares_apart(CbPoint a, CbPoint b)
{
    return (int)fmax(fabs(a.row - b.row), fabs(a.col - b.col));
}

/* Walking backwards turns every class by the same half circle, which no difference notices. */
static int class_at(const CbExpert *expert, CbCursor cursor, int place)
{
    const CbInstance *instance = &expert->instances[cursor.instance - 1];
    int index = cursor.origin + cursor.direction * place - (cursor.direction < 0);
    return instance->classes[cb_instance_wrap(instance, index)];
}

static int classes_apart(int a, int b)
{
    return MIN(ABS(a - b), CB_ORIENTATION_CLASSES - ABS(a - b));
}

/* The first unexplored place in the attention region, or one past the end. */
static int first_available(const CbExpert *expert, CbCursor cursor, CbPoint centre)
{
    int place = cursor.explored;
    while (place <= cursor.end) {
        int outside =
            squares_apart(cb_expert_point(expert, cursor, place), centre) - CB_ATTENTION_REACH;
        if (outside <= 0)
            break;
        place += outside;
    }
    return place;
}

/* Sets v′ and the available places. Returns FALSE if there are none. */
static gboolean project(const CbExpert *expert, CbCursor cursor, CbPoint v, CbExpertLabel *label)
{
    const CbInstance *instance = &expert->instances[cursor.instance - 1];
    /* On a ring, what lies just behind the origin is not a lap ahead. */
    int furthest = instance->ring ? cursor.explored + instance->count / 2 : cursor.end;
    double least = INFINITY;
    for (int place = first_available(expert, cursor, cb_point_round(v)); place <= cursor.end;
         place++) {
        CbPoint point = cb_expert_point(expert, cursor, place);
        if (!cb_box_contains(label->attention, point))
            break;
        label->available = place;
        double distance = cb_point_distance(point, v);
        if (distance < least && place <= furthest) {
            least = distance;
            label->projected = place;
            label->projection = point;
        }
    }
    return isfinite(least);
}

static void walk(const CbExpert *expert, CbCursor cursor, CbExpertLabel *label)
{
    int class = class_at(expert, cursor, label->projected), last = label->available;
    for (int place = label->projected + 1; place <= last; place++) {
        CbPoint point = cb_expert_point(expert, cursor, place);
        if (!cb_box_contains(label->region, point))
            break;
        label->labelled = place;
        label->next = point;
        int turn = classes_apart(class, class_at(expert, cursor, place));
        if (!label->turn && turn > STRAIGHT_CLASSES) {
            label->turn = turn;
            label->corner = point;
            last = MIN(last, place + CB_PAST_CORNER);
        }
    }
}

static CbReason reason_for(const CbExpert *expert, CbCursor cursor, const CbExpertLabel *label)
{
    if (label->stop)
        return label->remaining ? CB_REASON_LOST : CB_REASON_FINISHED;
    if (label->labelled == cursor.end)
        return expert->instances[cursor.instance - 1].ring ? CB_REASON_ROUND : CB_REASON_END;
    return label->turn ? CB_REASON_CORNER : CB_REASON_STRAIGHT;
}

CbExpertLabel cb_expert_label(const CbExpert *expert, CbCursor cursor, CbPoint v)
{
    CbExpertLabel label = {CB_REASON_LOST, TRUE, v,
                           cb_box_around(cb_point_round(v), CB_ATTENTION_REACH)};
    if (!cursor.instance || !project(expert, cursor, v, &label))
        return label;
    label.tangent = cb_expert_tangent(expert, cursor, label.projected);
    label.region = cb_box_around(label.projection, CB_LABEL_REACH);
    label.remaining = cursor.end - label.projected;
    label.labelled = label.projected;
    walk(expert, cursor, &label);
    label.stop = label.labelled == label.projected;
    label.reason = reason_for(expert, cursor, &label);
    return label;
}

CbICurbLabel cb_expert_icurb_label(const CbExpert *expert, CbCursor cursor,
                                   const CbExpertLabel *label, CbPoint prediction)
{
    CbICurbLabel older = {TRUE, label->next, label->next, cursor.labelled};
    if (cursor.instance)
        older.centre = cb_expert_point(expert, cursor, cursor.labelled);
    if (label->stop)
        return older;
    /* Where the line ends inside the circle, its end is all that is left. */
    older.stop = FALSE;
    older.labelled = label->available;
    double least = INFINITY;
    for (int place = label->projected + 1; place <= label->available; place++) {
        CbPoint point = cb_expert_point(expert, cursor, place);
        double distance = cb_point_distance(point, prediction);
        if (distance < least && cb_point_distance(point, older.centre) > CB_LABEL_REACH) {
            least = distance;
            older.labelled = place;
        }
    }
    older.next = cb_expert_point(expert, cursor, older.labelled);
    return older;
}

CbCursor cb_expert_advance(const CbExpert *expert, CbCursor cursor, CbPoint v, CbPoint prediction,
                           CbPoint moved_to)
{
    CbExpertLabel label = cb_expert_label(expert, cursor, v);
    if (label.reason == CB_REASON_LOST)
        return cursor;
    CbICurbLabel older = cb_expert_icurb_label(expert, cursor, &label, prediction);
    cursor.labelled = older.labelled;
    /* A line that doubles back has two places on one pixel, and projecting would take the first. */
    if (cb_point_equal(moved_to, label.next))
        cursor.explored = label.labelled;
    else if (cb_point_equal(moved_to, older.next))
        cursor.explored = older.labelled;
    else
        cursor.explored = label.projected;
    return cursor;
}
