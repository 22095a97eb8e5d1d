#include "cloud/settings.h"

#define AT(member) offsetof(CbHullSettings, member)

const CbHullSetting cb_hull_setting_table[CB_HULL_SETTING_COUNT] = {
    {"partition-length", N_("Partition length"), N_("How much road is worked on at a time"), "m", 4,
     100, AT(partition_length), CB_STAGE_SCANNED},
    {"reach", N_("Reach"), N_("How far from the trajectory to look"), "m", 2, 60, AT(reach),
     CB_STAGE_SCANNED},
    {"normal-radius", N_("Normal radius"),
     N_("How far around a point its surface normal is measured"), "m", 0.15, 3, AT(normal_radius),
     CB_STAGE_SURFACE},
    {"smoothness", N_("Smoothness"),
     N_("The largest angle between neighbouring normals on the road"), "°", 0.1, 45, AT(smoothness),
     CB_STAGE_SURFACE},
    {"surface-tolerance", N_("Surface tolerance"),
     N_("How far above or below the road its points may lie"), "m", 0.002, 0.5,
     AT(surface_tolerance), CB_STAGE_SURFACE},
    {"variance-radius", N_("Variance radius"),
     N_("How far around a point the intensity’s variance is measured"), "m", 0.01, 1,
     AT(variance_radius), CB_STAGE_CANDIDATE},
    {"contrast", N_("Contrast"), N_("How far paint must stand out from the road’s own noise"), "σ",
     0.5, 20, AT(contrast), CB_STAGE_CANDIDATE},
    {"cluster-distance", N_("Cluster distance"), N_("Points nearer than this are one marking"), "m",
     0.01, 1, AT(cluster_distance), CB_STAGE_CLUSTER},
    {"shortest-marking", N_("Shortest marking"), N_("Shorter clusters are dropped"), "m", 0.01, 2,
     AT(shortest_marking), CB_STAGE_CLUSTER},
    {"alpha", N_("Alpha"), N_("The radius of the disc that is rolled around each cluster"), "m",
     0.01, 1, AT(alpha), CB_STAGE_HULL},
};

CbHullSettings cb_hull_settings_paper(void)
{
    return (CbHullSettings){.smoothness = 2, .alpha = 0.1, .plain = TRUE};
}

gboolean cb_hull_settings_check(const CbHullSettings *settings, GError **error)
{
    CbHullSettings copy = *settings;
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++) {
        const CbHullSetting *setting = &cb_hull_setting_table[i];
        double value = *cb_hull_setting(&copy, setting);
        if (value == 0 || (value >= setting->min && value <= setting->max))
            continue;
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    _("%s must be from %g to %g %s"), setting->key, setting->min, setting->max,
                    setting->unit);
        return FALSE;
    }
    return TRUE;
}

/* The standard error, in degrees, of a normal from the points within `radius`. */
static double normal_error(const CbCloudSurvey *survey, double radius)
{
    double count = survey->density * 4 * radius * radius;
    return atan(survey->noise * sqrt(3 / count) / radius) * 180 / G_PI;
}

CbHullSettings cb_hull_settings_derive(const CbHullSettings *given, const CbCloudSurvey *survey)
{
    double spacing = survey->spacing;
    double normal_radius = given->normal_radius ?: MAX(0.375, 3.75 * spacing);
    CbHullSettings settings = *given, derived = {
                                          .partition_length = 24,
                                          .reach = 30,
                                          .normal_radius = normal_radius,
                                          .smoothness = 2 + 6 * normal_error(survey, normal_radius),
                                          .surface_tolerance = MAX(0.02, 4 * survey->noise),
                                          .variance_radius = MAX(0.04, 1.5 * spacing),
                                          .contrast = 2,
                                          .cluster_distance = MAX(0.08, 2.5 * spacing),
                                          .shortest_marking = 0.5,
                                          .alpha = MAX(0.04, 1.2 * spacing),
                                      };
    for (guint i = 0; i < CB_HULL_SETTING_COUNT; i++) {
        const CbHullSetting *setting = &cb_hull_setting_table[i];
        /* Rounded, so that the value shown is the value used. */
        double value = round(*cb_hull_setting(&derived, setting) * 1000) / 1000;
        if (*cb_hull_setting(&settings, setting) == 0)
            *cb_hull_setting(&settings, setting) = CLAMP(value, setting->min, setting->max);
    }
    return settings;
}
