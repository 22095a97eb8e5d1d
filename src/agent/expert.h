#pragma once

#include "agent/start.h"
#include "geometry/lines.h"

/* The attention region is the square within this many pixels of v: 63 × 63. */
#define CB_ATTENTION_REACH 31
#define CB_ATTENTION_SIDE (2 * CB_ATTENTION_REACH + 1)
/* Half the side of the label region, and the radius of iCurb's circle. */
#define CB_LABEL_REACH 15
#define CB_PAST_CORNER 5

/* The label rules over one patch's true lines. Immutable and counted, so threads share it. Its
 * instances are the parts of the lines that lie inside the frame. */
typedef struct CbExpert CbExpert;

CbExpert *cb_expert_new(const CbLines *truth, CbSize frame);
CbExpert *cb_expert_ref(const CbExpert *expert);
void cb_expert_unref(CbExpert *expert);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbExpert, cb_expert_unref)

const CbLines *cb_expert_lines(const CbExpert *expert);
CbSize cb_expert_frame(const CbExpert *expert);

/* A CbStart on the first vertex of each instance, with its heading. */
GArray *cb_expert_starts(const CbExpert *expert);

/* How far one instance has been followed. A place counts dense pixels from where following began.
 * Zeroed, it follows nothing. */
typedef struct {
    /* From 1. */
    guint instance;
    int origin, direction;
    /* The last place there is, the first that is not explored, and iCurb's previous label. */
    int end, explored, labelled;
} CbCursor;

/* Follows the instance nearest to a start the way of its heading, or with none the longer way.
 * Follows nothing if there is no instance in the attention region. */
CbCursor cb_expert_follow(const CbExpert *expert, CbStart start);

/* Follows what is left of the same instance, from the same origin the other way. */
CbCursor cb_expert_turn_round(const CbExpert *expert, CbCursor cursor);

typedef enum {
    /* No true line is followed, or none of it is left in the attention region. */
    CB_REASON_LOST,
    /* No pixel is left ahead. */
    CB_REASON_FINISHED,
    /* The last pixel in the label region, with no corner before it. */
    CB_REASON_STRAIGHT,
    CB_REASON_CORNER,
    /* The line's last pixel, or on a ring the one where following began. */
    CB_REASON_END,
    CB_REASON_ROUND,
} CbReason;

/* Enhanced-iCurb's label, with what figure 2 draws. */
typedef struct {
    CbReason reason;
    /* The label. `next` is v where it is stop. */
    gboolean stop;
    CbPoint next;
    CbBox attention;

    /* The rest is set unless the reason is CB_REASON_LOST. v′, and the line's unit direction. */
    CbPoint projection, tangent;
    CbBox region;
    /* How many orientation classes the line has turned by at `corner`; 0 if none was found. */
    int turn;
    CbPoint corner;
    /* The places of v′, of the label, and of the last available pixel. */
    int projected, labelled, available;
    /* Pixels from v′ to the line's end. */
    int remaining;
} CbExpertLabel;

CbExpertLabel cb_expert_label(const CbExpert *expert, CbCursor cursor, CbPoint v);

/* iCurb's label, with what figure 1 draws. */
typedef struct {
    gboolean stop;
    CbPoint next;
    /* The previous label, which is the centre of the circle. */
    CbPoint centre;
    int labelled;
} CbICurbLabel;

/* `label` is enhanced-iCurb's for the same cursor, and says which pixels are available. */
CbICurbLabel cb_expert_icurb_label(const CbExpert *expert, CbCursor cursor,
                                   const CbExpertLabel *label, CbPoint prediction);

/* The cursor after the agent at v, having predicted one vertex, has moved to another or the same.
 */
CbCursor cb_expert_advance(const CbExpert *expert, CbCursor cursor, CbPoint v, CbPoint prediction,
                           CbPoint moved_to);

/* The pixels from one place to a later one. */
CbLine *cb_expert_stretch(const CbExpert *expert, CbCursor cursor, int from, int to);

/* How far a point is from the nearest true line, or INFINITY beyond `reach`. */
double cb_expert_distance(const CbExpert *expert, CbPoint point, double reach);
