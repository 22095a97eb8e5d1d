#include "chart/sighting.h"

/* In screen units. */
#define SAG 0.15
#define LONGEST_SEGMENT 300
#define SHORTEST_SEGMENT 2

#define SIDE_TILT 1.05
#define SIDE_TURN 0.45

CbPen cb_screen_pen(cairo_t *cr)
{
    return cb_pen_new(cr, (CbView){{-0.5, -0.5}, 1});
}

typedef struct {
    const CbPen *pen;
    const CbElement *element;
    CbMapping mapping;
    /* The most screen units that a metre can take, and the most that it can bend by. */
    double stretch, bend;
    /* Where the path has got to. */
    double tip;
} Tracing;

static CbPoint traced(const Tracing *tracing, double u)
{
    return cb_screen_point(
        cb_mapping_spot(&tracing->mapping, cb_element_pose(tracing->element, u).at));
}

static void trace(Tracing *tracing, double from, double to)
{
    double length = to - from, reach = length * tracing->stretch, middle = from + length / 2;
    if (!cb_box_intersects(cb_box_around(traced(tracing, middle), reach / 2),
                           tracing->pen->visible))
        return;
    if (reach > SHORTEST_SEGMENT &&
        (reach > LONGEST_SEGMENT || length * length * tracing->bend / 8 > SAG)) {
        trace(tracing, from, middle);
        trace(tracing, middle, to);
        return;
    }
    if (tracing->tip != from) {
        CbPoint start = traced(tracing, from);
        cairo_move_to(tracing->pen->cr, start.col, start.row);
    }
    CbPoint end = traced(tracing, to);
    cairo_line_to(tracing->pen->cr, end.col, end.row);
    tracing->tip = to;
}

/* A grade beyond any road's is taken as less, or a damaged file could ask for endless work. */
static double stretch_of(const CbViewpoint *camera, double grade)
{
    return camera->scale * (1 + fmin(grade, 1) * camera->lift * sin(camera->tilt));
}

void cb_pen_element(const CbPen *pen, const CbViewpoint *camera, const CbElement *element)
{
    double bend = 1 / cb_element_radius(element) + fabs(element->eta) * camera->lift;
    Tracing tracing = {pen,
                       element,
                       cb_camera_mapping(camera),
                       stretch_of(camera, cb_element_steepest(element)),
                       bend * camera->scale,
                       NAN};
    trace(&tracing, 0, element->h);
}

CbSpot cb_station_spot(const CbViewpoint *camera, const CbChain *chain, double station)
{
    CbMapping mapping = cb_camera_mapping(camera);
    return cb_mapping_spot(&mapping, cb_chain_pose(chain, station).at);
}

/* The station in view that is nearest to `from`, or NaN. */
static double first_in_view(const CbViewpoint *camera, const CbChain *chain, CbSpot size,
                            double from, double to)
{
    double middle = (from + to) / 2,
           reach = fabs(to - from) * stretch_of(camera, chain->steepest) / 2;
    CbSpot spot = cb_station_spot(camera, chain, middle);
    if (!(spot.x >= -reach && spot.x <= size.x + reach && spot.y >= -reach &&
          spot.y <= size.y + reach))
        return NAN;
    if (reach < 0.25)
        return from;
    double found = first_in_view(camera, chain, size, from, middle);
    return isnan(found) ? first_in_view(camera, chain, size, middle, to) : found;
}

CbRange cb_stations_in_view(const CbViewpoint *camera, const CbChain *chain, CbSpot size)
{
    double low = first_in_view(camera, chain, size, 0, chain->length);
    return isnan(low) ? CB_RANGE_EMPTY
                      : (CbRange){low, first_in_view(camera, chain, size, chain->length, 0)};
}

CbXyz cb_ground_at(const CbViewpoint *camera, const CbSite *site, CbSpot spot)
{
    CbXyz place = cb_camera_place(camera, spot, camera->pivot.z);
    for (int round = 0; round < (camera->tilt == 0 ? 1 : 4); round++)
        place = cb_camera_place(camera, spot, cb_nearest_place(site->ground, place).z);
    return place;
}

double cb_station_at(const CbViewpoint *camera, const CbSite *site, const CbChain *chain,
                     CbSpot spot, double *distance)
{
    double station = cb_chain_project(chain, cb_ground_at(camera, site, spot)).station;
    for (int round = 0; round < 2; round++) {
        CbXyz level = cb_camera_place(camera, spot, cb_chain_pose(chain, station).at.z);
        station = cb_chain_project_near(chain, level, station).station;
    }
    *distance = cb_spot_distance(cb_station_spot(camera, chain, station), spot);
    return station;
}

CbViewpoint cb_site_camera(const CbSite *site, gboolean tilted, CbSpot size)
{
    const CbXyz *places = (const CbXyz *)site->ground->data;
    CbViewpoint camera = {.scale = 1, .turn = cb_turn_along(places, site->ground->len), .lift = 1};
    if (tilted) {
        camera.turn -= SIDE_TURN;
        camera.tilt = SIDE_TILT;
    }
    return cb_camera_frame(camera, places, site->ground->len, size);
}
