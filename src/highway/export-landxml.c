#include "config.h"
#include "highway/export-formats.h"

/* A spiral is given by the point where its tangents meet, which recedes as it nears a half turn. */
#define MAX_SPIRAL_TURN (G_PI / 2)
/* An arc is given by its ends, which would meet at a full turn. */
#define MAX_ARC_TURN (1.5 * G_PI)
/* An inflection this near an end is at the end. */
#define MIN_PIECE 1e-3
#define STRAIGHT 1e-10
#define SAME_GRADE 1e-9

/* Northing comes first. */
static void add_point(GString *text, const char *tag, CbXyz point)
{
    g_string_append_printf(text, "          <%s>%s %s</%s>\n", tag, CB_XML_NUMBER(point.y),
                           CB_XML_NUMBER(point.x), tag);
}

static void open_piece(GString *text, const char *tag, const CbElement *piece, double station)
{
    g_string_append_printf(text, "        <%s staStart=\"%s\" length=\"%s\"", tag,
                           CB_XML_NUMBER(station), CB_XML_NUMBER(piece->h));
}

/* `middle_tag` is NULL for a line. */
static void close_piece(GString *text, const char *tag, const CbElement *piece,
                        const char *middle_tag, CbXyz middle)
{
    g_string_append(text, ">\n");
    add_point(text, "Start", cb_element_pose(piece, 0).at);
    if (middle_tag)
        add_point(text, middle_tag, middle);
    add_point(text, "End", cb_element_pose(piece, piece->h).at);
    g_string_append_printf(text, "        </%s>\n", tag);
}

static double turn_of(const CbElement *piece)
{
    return piece->h * (piece->kappa0 + piece->psi * piece->h / 2);
}

static void add_rotation(GString *text, const CbElement *piece)
{
    g_string_append_printf(text, " rot=\"%s\"", turn_of(piece) > 0 ? "ccw" : "cw");
}

static void add_radius(GString *text, const char *name, const CbElement *piece, double u)
{
    double curvature = copysign(1, turn_of(piece)) * (piece->kappa0 + piece->psi * u);
    g_string_append_printf(text, " %s=\"%s\"", name,
                           curvature > STRAIGHT ? CB_XML_NUMBER(1 / curvature) : "INF");
}

static CbXyz tangents_meet(const CbElement *piece)
{
    CbElement local = {.h = piece->h, .kappa0 = piece->kappa0, .psi = piece->psi};
    CbPose end = cb_element_pose(&local, local.h);
    double along = end.at.x - end.at.y / tan(end.heading);
    return (CbXyz){piece->x0 + along * cos(piece->mu0), piece->y0 + along * sin(piece->mu0)};
}

static void add_piece(GString *text, const CbElement *piece, double station)
{
    if (cb_element_radius(piece) >= 1 / STRAIGHT || turn_of(piece) == 0) {
        open_piece(text, "Line", piece, station);
        close_piece(text, "Line", piece, NULL, (CbXyz){0});
    } else if (piece->psi == 0) {
        open_piece(text, "Curve", piece, station);
        add_radius(text, "radius", piece, 0);
        add_rotation(text, piece);
        g_string_append(text, " crvType=\"arc\"");
        close_piece(text, "Curve", piece, "Center",
                    cb_pose_beside(cb_element_pose(piece, 0), 1 / piece->kappa0));
    } else {
        open_piece(text, "Spiral", piece, station);
        add_radius(text, "radiusStart", piece, 0);
        add_radius(text, "radiusEnd", piece, piece->h);
        add_rotation(text, piece);
        g_string_append(text, " spiType=\"clothoid\"");
        close_piece(text, "Spiral", piece, "PI", tangents_meet(piece));
    }
}

/* A stretch of a span that turns one way. */
static void add_stretch(GString *text, const CbSpan *span, double from, double to)
{
    CbElement rest = cb_element_from(&span->element, from);
    rest.h = to - from;
    double most = rest.psi == 0 ? MAX_ARC_TURN : MAX_SPIRAL_TURN;
    guint count = fabs(turn_of(&rest)) <= most ? 1 : ceil(rest.h / cb_element_radius(&rest) / most);
    double step = rest.h / count;
    for (guint i = 0; step > 0 && i < count; i++) {
        rest.h = step;
        add_piece(text, &rest, span->station + from + i * step);
        rest = cb_element_from(&rest, step);
    }
}

static void add_plan(GString *text, const CbChain *chain)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, CB_PLAN);
    g_string_append(text, "      <CoordGeom>\n");
    for (guint i = 0; i < spans->len; i++) {
        const CbSpan *span = &g_array_index(spans, CbSpan, i);
        const CbElement *element = &span->element;
        double inflection = element->psi != 0 ? -element->kappa0 / element->psi : 0;
        gboolean splits = inflection > MIN_PIECE && inflection < element->h - MIN_PIECE;
        if (splits)
            add_stretch(text, span, 0, inflection);
        add_stretch(text, span, splits ? inflection : 0, element->h);
    }
    g_string_append(text, "      </CoordGeom>\n");
}

static void add_vertex(GString *text, double station, double height)
{
    g_string_append_printf(text, "          <PVI>%s %s</PVI>\n", CB_XML_NUMBER(station),
                           CB_XML_NUMBER(height));
}

/* A parabola is given by the point where its grades meet, and grades run between such points. */
static void add_profile(GString *text, const CbChain *chain, guint number)
{
    g_autoptr(GArray) spans = cb_chain_spans(chain, CB_PROFILE);
    g_string_append_printf(text, "      <Profile>\n        <ProfAlign name=\"Marking %u\">\n",
                           number);
    double grade = NAN;
    for (guint i = 0; i < spans->len; i++) {
        const CbSpan *span = &g_array_index(spans, CbSpan, i);
        const CbElement *element = &span->element;
        if (element->h == 0)
            continue;
        if (!(fabs(element->xi0 - grade) < SAME_GRADE))
            add_vertex(text, span->station, element->z0);
        if (element->eta != 0)
            g_string_append_printf(text, "          <ParaCurve length=\"%s\">%s %s</ParaCurve>\n",
                                   CB_XML_NUMBER(element->h),
                                   CB_XML_NUMBER(span->station + element->h / 2),
                                   CB_XML_NUMBER(element->z0 + element->xi0 * element->h / 2));
        grade = element->xi0 + element->eta * element->h;
    }
    add_vertex(text, chain->length, cb_chain_pose(chain, chain->length).at.z);
    g_string_append(text, "        </ProfAlign>\n      </Profile>\n");
}

void cb_curves_append_landxml(GString *text, const CbFit *fit)
{
    /* The schema requires a date. It is fixed, so that the same curves give the same bytes. */
    g_string_append(text,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<LandXML xmlns=\"http://www.landxml.org/schema/LandXML-1.2\" version=\"1.2\""
                    " date=\"1970-01-01\" time=\"00:00:00\">\n"
                    "  <Units>\n"
                    "    <Metric linearUnit=\"meter\" areaUnit=\"squareMeter\""
                    " volumeUnit=\"cubicMeter\" temperatureUnit=\"celsius\""
                    " pressureUnit=\"milliBars\"/>\n"
                    "  </Units>\n"
                    "  <Application name=\"Curbline\" version=\"" CB_VERSION "\"/>\n"
                    "  <Alignments>\n");
    for (guint i = 0; i < fit->count; i++) {
        const CbChain *chain = fit->curves[i].chain;
        g_string_append_printf(text,
                               "    <Alignment name=\"Marking %u\" length=\"%s\" staStart=\"0\">\n",
                               i + 1, CB_XML_NUMBER(chain->length));
        add_plan(text, chain);
        add_profile(text, chain, i + 1);
        g_string_append(text, "    </Alignment>\n");
    }
    g_string_append(text, "  </Alignments>\n</LandXML>\n");
}
