#pragma once

#include "cloud/cloud.h"

/* What the defaults are derived from, in metres. */
typedef struct {
    /* The side of a square grid that would leave gaps as large as the ground's points do. */
    double spacing;
    /* The standard deviation of the ground's points about a plane. */
    double noise;
    /* Points to a square metre. */
    double density;
} CbCloudSurvey;

/* Lengths are in metres. A value of 0 is derived from the cloud, so zeroed settings are the
 * defaults. */
typedef struct {
    double partition_length;
    double reach;
    double normal_radius;
    /* In degrees. */
    double smoothness;
    double surface_tolerance;
    double variance_radius;
    /* In standard deviations of the road's own intensity. */
    double contrast;
    double cluster_distance;
    double shortest_marking;
    double alpha;
    /* The published method: the largest region alone is the road, and Otsu's threshold alone cuts
     * the variance of raw intensities, in neighbourhoods of one size. `contrast` is not used. */
    gboolean plain;
} CbHullSettings;

/* One of the numbers in CbHullSettings, for options, panels and files. */
typedef struct {
    /* Such as "cluster-distance". */
    const char *key;
    /* To be translated with _(). */
    const char *label, *help;
    const char *unit;
    double min, max;
    gsize offset;
    /* The first stage that it changes. */
    CbHullStage stage;
} CbHullSetting;

#define CB_HULL_SETTING_COUNT 10
extern const CbHullSetting cb_hull_setting_table[CB_HULL_SETTING_COUNT];

static inline double *cb_hull_setting(CbHullSettings *settings, const CbHullSetting *setting)
{
    return G_STRUCT_MEMBER_P(settings, setting->offset);
}

/* The paper's method and constants: 2° and an alpha of 0.1 m. What it does not state is left at 0.
 */
CbHullSettings cb_hull_settings_paper(void);

/* Fails if a value is neither 0 nor within its range. */
gboolean cb_hull_settings_check(const CbHullSettings *settings, GError **error);

/* `given`, with every 0 replaced. */
CbHullSettings cb_hull_settings_derive(const CbHullSettings *given, const CbCloudSurvey *survey);

/* Measures a sample of the cloud, in a few milliseconds. */
gboolean cb_cloud_survey(const CbCloud *cloud, CbCloudSurvey *survey, GError **error);
