#include "highway/layout.h"

/* In squared standard errors: a little over the Bayesian criterion for a kilometre of data, as a
 * break is free to go wherever the noise suits it. */
#define PARAMETER_PRICE 9.0

double cb_layout_price(const CbPiece *pieces, guint count)
{
    double parameters = 0;
    for (guint i = 0; i < count; i++) {
        parameters += pieces[i].kind == CB_ELEMENT_ARC ? 2 : 1;
        if (pieces[i].kind != CB_ELEMENT_SPIRAL)
            continue;
        /* A spiral takes its curvatures from its neighbours, where it has any. Designers seldom put
         * two end to end, so that costs nearly as much as an arc between them. */
        parameters += (i == 0) * 1.1 + (i + 1 == count) * 1.1;
        parameters += i + 1 < count && pieces[i + 1].kind == CB_ELEMENT_SPIRAL ? 1.7 : 0;
    }
    return parameters * PARAMETER_PRICE;
}

GArray *cb_layout_of_chain(const CbChain *chain, CbPlane plane)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, plane);
    GArray *layout = g_array_new(FALSE, FALSE, sizeof(CbPiece));
    for (guint i = 0; i < spans->len; i++) {
        const CbSpan *span = &g_array_index(spans, CbSpan, i);
        CbPiece piece = {cb_element_kind(&span->element), span->station,
                         span->station + span->element.h, .curvature = span->element.kappa0};
        if (plane == CB_PROFILE)
            piece.kind = span->element.eta != 0 ? CB_ELEMENT_ARC : CB_ELEMENT_LINE;
        if (span->element.h > 0 || (i + 1 == spans->len && !layout->len))
            g_array_append_val(layout, piece);
    }
    return layout;
}

void cb_layout_span(GArray *layout, double from, double to)
{
    const double sliver = CB_SHORTEST_PIECE / 2;
    while (layout->len > 1 && cb_pieces(layout)[layout->len - 1].start > to - sliver)
        g_array_set_size(layout, layout->len - 1);
    guint before = 0;
    while (before + 1 < layout->len && cb_pieces(layout)[before].end < from + sliver)
        before++;
    g_array_remove_range(layout, 0, before);
    cb_pieces(layout)[0].start = from;
    cb_pieces(layout)[layout->len - 1].end = MAX(to, from + 0.01);
}
