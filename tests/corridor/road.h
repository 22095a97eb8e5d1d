#pragma once

#include "corridor/amendment.h"
#include "support/support.h"

/* Two markings 3.5 m apart: 60 m due east, then 90 m of a left bend, on a grade of 2%. */
#define EAST 500000.0
#define NORTH 4000000.0
#define RADIUS 150.0
#define ROAD_POINTS 3000

static inline CbXyz road_place(double station, double offset)
{
    double angle = MAX(station - 60, 0) / RADIUS, radius = RADIUS - offset;
    return (CbXyz){EAST + MIN(station, 60) + radius * sin(angle),
                   NORTH + RADIUS - radius * cos(angle), 20 + 0.02 * station};
}

static inline char *road_write(const char *name)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GString) text = g_string_new("x,y,z\n");
    for (int i = 0; i < ROAD_POINTS; i++) {
        CbXyz at =
            road_place(i * 0.05, (i % 2 ? 3.5 : 0) + g_rand_double_range(random, -0.01, 0.01));
        g_string_append_printf(text, "%.4f,%.4f,%.4f\n", at.x, at.y,
                               at.z + g_rand_double_range(random, -0.01, 0.01));
    }
    return test_write(name, text->str);
}

static inline CbCorridor *corridor_open(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbDossier) dossier = cb_dossier_open(path, NULL, &error);
    g_assert_no_error(error);
    CbCorridor *corridor = cb_corridor_new(dossier, NULL, &(CbLabour){0}, &error);
    g_assert_no_error(error);
    return corridor;
}

static inline void amend(CbCorridor **corridor, CbAmendment amendment)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CbCorridor) before = *corridor;
    *corridor = cb_corridor_amend(before, &amendment, &(CbLabour){0}, &error);
    g_assert_no_error(error);
}

/* All of the road between two eastings from its start. */
static inline GArray *box_new(double from, double to)
{
    const CbXyz corners[] = {{EAST + from, NORTH - 99},
                             {EAST + to, NORTH - 99},
                             {EAST + to, NORTH + 99},
                             {EAST + from, NORTH + 99}};
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(CbXyz)), corners, 4);
}

static inline void lasso(CbCorridor **corridor, gboolean excludes, double from, double to)
{
    g_autoptr(GArray) corners = box_new(from, to);
    amend(corridor, (CbAmendment){CB_AMEND_LASSO, .lasso = {excludes, corners}});
}

/* Of the right-hand marking. */
static inline double radius_at(const CbCorridor *corridor, double station)
{
    const CbFit *fit = corridor->gaugings[CB_FITTER_DIRECT]->fit;
    CbProjection seen;
    int curve = cb_fit_nearest(fit, road_place(station, 0), &seen);
    return 1 / fabs(cb_chain_pose(fit->curves[curve].chain, seen.station).curvature);
}

static inline CbAmendment lock_at(double station, double radius)
{
    return (CbAmendment){CB_AMEND_CONSTRAIN,
                         .constraint = {CB_CONSTRAINT_LOCK_RADIUS, CB_PLAN, road_place(station, 0),
                                        .radius = radius}};
}
