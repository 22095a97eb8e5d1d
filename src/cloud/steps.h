#pragma once

#include "cloud/grid.h"
#include "cloud/settings.h"

/* What the steps share about one partition. Each raises the stage of the points that it keeps. */
typedef struct {
    CbGrid *grid;
    const CbHullSettings *settings;
    const CbCloudSurvey *survey;
    /* The cloud's darkest point, and the least difference that its file can record. */
    float least_intensity, intensity_step;
    /* For each cell, the height at which most of its points lie. */
    float *ground;
    /* For each cell, how many times wider its points are spaced than the survey's. At least 1. */
    float *sparseness;
} CbSteps;

/* The side of the grid's cells: three by three of them give a normal. */
static inline double cb_steps_cell_side(const CbHullSettings *settings)
{
    return round(settings->normal_radius / 1.5 * 1000) / 1000;
}

/* Whether a point is in the layer where most of its cell's points lie, however that slopes. */
static inline gboolean cb_steps_is_ground(const CbSteps *steps, int cell, const CbWorkPoint *point)
{
    return fabsf(point->z - steps->ground[cell]) <=
           (float)steps->settings->surface_tolerance + steps->grid->side / 5;
}

/* Step 2. Fills in `ground` and `sparseness`. */
void cb_find_surface(CbSteps *steps);

/* Step 3: sets each surface point's excess, finds the candidates, and clusters them. */
void cb_level_intensity(CbSteps *steps);
void cb_find_candidates(CbSteps *steps);

/* Steps 3 and 4. Returns the number of clusters. */
guint cb_outline_clusters(CbSteps *steps);
