#include "highway/export-formats.h"
#include "highway/export-lanes.h"

/* A marking with paint along less of its length is dashed. */
#define SOLID_COVERAGE 0.6

static void add_geometry(GString *text, const CbSpan *span)
{
    const CbElement *element = &span->element;
    g_string_append_printf(
        text, "      <geometry s=\"%s\" x=\"%s\" y=\"%s\" hdg=\"%s\" length=\"%s\">",
        CB_XML_NUMBER(span->station), CB_XML_NUMBER(element->x0), CB_XML_NUMBER(element->y0),
        CB_XML_NUMBER(remainder(element->mu0, 2 * G_PI)), CB_XML_NUMBER(element->h));
    CbElementKind kind = cb_element_kind(element);
    if (kind == CB_ELEMENT_LINE)
        g_string_append(text, "<line/>");
    else if (kind == CB_ELEMENT_ARC)
        g_string_append_printf(text, "<arc curvature=\"%s\"/>", CB_XML_NUMBER(element->kappa0));
    else
        g_string_append_printf(text, "<spiral curvStart=\"%s\" curvEnd=\"%s\"/>",
                               CB_XML_NUMBER(element->kappa0),
                               CB_XML_NUMBER(element->kappa0 + element->psi * element->h));
    g_string_append(text, "</geometry>\n");
}

/* `opening` is a tag up to the name of its station. */
static void add_polynomial(GString *text, const char *opening, double station, double a, double b,
                           double c)
{
    g_string_append_printf(text, "%s=\"%s\" a=\"%s\" b=\"%s\" c=\"%s\" d=\"0\"/>\n", opening,
                           CB_XML_NUMBER(station), CB_XML_NUMBER(a), CB_XML_NUMBER(b),
                           CB_XML_NUMBER(c));
}

static void add_plane(GString *text, const CbChain *chain, CbPlane plane)
{
    const char *tag = plane == CB_PLAN ? "planView" : "elevationProfile";
    g_autoptr(GArray) spans = cb_chain_spans(chain, plane);
    g_string_append_printf(text, "    <%s>\n", tag);
    for (guint i = 0; i < spans->len; i++) {
        const CbSpan *span = &g_array_index(spans, CbSpan, i);
        const CbElement *element = &span->element;
        if (element->h > 0 && plane == CB_PLAN)
            add_geometry(text, span);
        else if (element->h > 0)
            add_polynomial(text, "      <elevation s", span->station, element->z0, element->xi0,
                           element->eta / 2);
    }
    g_string_append_printf(text, "    </%s>\n", tag);
}

static void add_marking(GString *text, const CbCurve *curve)
{
    gboolean dashed = curve->support.points && curve->support.coverage < SOLID_COVERAGE;
    g_string_append_printf(text,
                           "        <center>\n"
                           "          <lane id=\"0\" type=\"none\" level=\"false\">\n"
                           "            <roadMark sOffset=\"0\" type=\"%s\" weight=\"standard\""
                           " color=\"standard\"",
                           dashed ? "broken" : "solid");
    if (curve->width >= 0.001)
        g_string_append_printf(text, " width=\"%s\"", cb_digits("%.3f", curve->width).text);
    g_string_append(text, "/>\n          </lane>\n        </center>\n");
}

static void add_lane(GString *text, const CbLane *lane, double length)
{
    g_string_append_printf(text,
                           "        <right>\n"
                           "          <lane id=\"-1\" type=\"%s\" level=\"false\">\n",
                           lane->is_driven ? "driving" : "shoulder");
    const double *widths = (double *)lane->widths->data;
    guint intervals = MAX(lane->widths->len - 1, 1);
    double step = length / intervals;
    for (guint i = 0; i < intervals; i++)
        add_polynomial(text, "            <width sOffset", i * step, widths[i],
                       (widths[MIN(i + 1, lane->widths->len - 1)] - widths[i]) / step, 0);
    g_string_append(text, "          </lane>\n        </right>\n");
}

void cb_curves_append_opendrive(GString *text, const CbFit *fit)
{
    g_autoptr(GArray) lanes = cb_fit_lanes(fit);
    g_string_append(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<OpenDRIVE>\n"
                          "  <header revMajor=\"1\" revMinor=\"4\" vendor=\"Curbline\"/>\n");
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        g_string_append_printf(
            text, "  <road name=\"Marking %u\" length=\"%s\" id=\"%u\" junction=\"-1\">\n", i + 1,
            CB_XML_NUMBER(chain->length), i + 1);
        add_plane(text, chain, CB_PLAN);
        add_plane(text, chain, CB_PROFILE);
        g_string_append(text, "    <lanes>\n      <laneSection s=\"0\">\n");
        add_marking(text, &fit->curves[i]);
        add_lane(text, &g_array_index(lanes, CbLane, i), chain->length);
        g_string_append(text, "      </laneSection>\n    </lanes>\n  </road>\n");
    }
    g_string_append(text, "</OpenDRIVE>\n");
}
