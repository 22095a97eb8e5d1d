#include "edit/offer.h"

#include "geometry/stretch.h"

/* Less than the usual reach, so that a correction can be made close beside the offer. */
#define SHARE_OF_REACH 0.75

const CbLine *cb_offer_line(const CbEditor *editor)
{
    return cb_question_equal(editor->question, editor->answered) ? editor->answer : NULL;
}

CbLine *cb_offer_to_pointer(const CbEditor *editor)
{
    const CbLine *offer = cb_offer_line(editor);
    CbHit hit, anchor = {0};
    if (!offer || (editor->modifiers & CB_CONTROL) ||
        !cb_line_nearest(offer, editor->pointer, SHARE_OF_REACH * editor->reach, &hit))
        return NULL;
    cb_line_nearest_vertex(offer, editor->pointer, editor->reach, &hit);
    double to = cb_hit_position(hit);
    if (!editor->question.extends) {
        cb_line_nearest(offer, editor->question.from, INFINITY, &anchor);
        to = cb_line_shorter_way(offer, cb_hit_position(anchor), to);
    }
    g_autoptr(CbLine) part = cb_line_stretch(offer, cb_hit_position(anchor), to);
    return part && part->count > 1 ? g_steal_pointer(&part) : NULL;
}
