#include "chart/tints.h"

#include "render/palette.h"

#define HULL CB_PART_COUNT
#define STAGE_MASK ((1 << CB_STAGE_BITS) - 1)
#define NO_CURVE_COLOUR 0x9A9DA3
#define LARGEST_DOT 5
/* Between these scales, hull points are just wide enough to show on both sides of a curve. */
#define FAR_SCALE 4
#define NEAR_SCALE 120
/* From above, the road shows through trees and bridges. From the side, paint only beats noise. */
#define PLAN_PRECEDENCE 1000
#define TILTED_PRECEDENCE 0.3F

static const guint table_sizes[] = {CB_TONES * CB_HEIGHT_STEPS, CB_TONES,
                                    (CB_TONES << CB_STAGE_BITS) * CB_HUES};

static guint32 mix(guint32 from, guint32 to, double share)
{
    guint32 colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= (guint32)((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share)
                  << shift;
    return colour;
}

guint32 cb_residual_colour(double share)
{
    return mix(0xF4F4F0, share < 0 ? 0x1F7BFF : 0xFF3B1F, fmin(fabs(share), 1));
}

guint32 cb_cluster_colour(guint cluster)
{
    static const guint32 colours[CB_HUES] = {
        0xFFD43B, 0x4DABF7, 0xFF8787, 0x69DB7C, 0xDA77F2, 0xFFA94D, 0x3BC9DB, 0xF783AC,
        0xA9E34B, 0x9775FA, 0xFFEC99, 0x38D9A9, 0xFF6B3D, 0x91A7FF, 0xE599F7, 0xC0EB75};
    return colours[cluster % CB_HUES];
}

guint32 cb_intensity_colour(CbHullStage stage, double share)
{
    if (stage == CB_STAGE_HULL)
        return mix(0xA9ADB4, 0xFFFFFF, share);
    return stage <= CB_STAGE_SURFACE ? mix(0x3C3F44, 0xFFFFFF, share)
                                     : mix(0xB8860B, 0xFFF3B0, share);
}

static guint32 dropped_colour(CbPart part, guint tag)
{
    double tone = (tag % CB_TONES) / (CB_TONES - 1.0);
    if (part != CB_PART_VERGE)
        return mix(0x36393E, 0x7B7F86, tone);
    double height = (tag >> CB_TONE_BITS) / (CB_HEIGHT_STEPS - 1.0);
    return mix(mix(0x25303A, 0x3F6670, height), mix(0x344553, 0x6C9A9C, height), tone);
}

static guint32 scenery_colour(CbChartLook look, CbPart part, guint tag)
{
    CbHullStage stage =
        part == CB_PART_PAINT ? tag >> CB_TONE_BITS & STAGE_MASK : (CbHullStage)part;
    /* The hull is drawn from the site's own points. */
    if (stage < look.stage || look.stage == CB_STAGE_HULL)
        return look.dropped ? CB_AS_DOT | dropped_colour(part, tag) : 0;
    if (look.tint == CB_TINT_CLUSTER && stage >= CB_STAGE_CLUSTER)
        return CB_AS_DOT | cb_cluster_colour(tag >> (CB_TONE_BITS + CB_STAGE_BITS));
    return CB_AS_DOT | cb_intensity_colour(look.stage, (tag % CB_TONES) / (CB_TONES - 1.0));
}

static guint32 hull_colour(const CbChart *chart, guint index, double reach)
{
    const CbSite *site = chart->corridor->site;
    const CbFit *fit = chart->gauging ? chart->gauging->fit : NULL;
    const CbPointFit *point = fit && fit->point_count ? &fit->points[index] : NULL;
    gboolean on_curve = point && point->curve != CB_NO_CURVE;
    if (chart->corridor->excluded[index])
        return CB_AS_DOT | CB_COLOUR_EXCLUDED;
    if (point && point->outlier && cb_chart_marks_outliers(chart))
        return CB_AS_CROSS | CB_COLOUR_OUTLIER;
    if (chart->look.tint == CB_TINT_RESIDUAL)
        return CB_AS_DOT |
               (on_curve ? cb_residual_colour(point->residual / reach) : NO_CURVE_COLOUR);
    if (chart->look.tint == CB_TINT_CLUSTER)
        return CB_AS_DOT | (site->hull ? cb_cluster_colour(site->hull->clusters[index])
                            : on_curve ? cb_cluster_colour(point->curve)
                                       : NO_CURVE_COLOUR);
    guint tone =
        site->hull ? cb_scenery_tone(&site->scenery, site->hull->intensities[index]) : CB_TONES - 1;
    return CB_AS_DOT | cb_intensity_colour(CB_STAGE_HULL, tone / (CB_TONES - 1.0));
}

static void add_layer(CbTints *tints, const CbSwarm *swarm, guint layer, guint32 mask)
{
    tints->scene.layers[tints->scene.count++] =
        (CbSplatLayer){swarm, tints->colours[layer], 0, mask};
}

static void add_scenery(CbTints *tints, const CbChart *chart, CbPart part)
{
    guint32 any = 0;
    tints->colours[part] = g_new(guint32, table_sizes[part]);
    for (guint tag = 0; tag < table_sizes[part]; tag++)
        any |= tints->colours[part][tag] = scenery_colour(chart->look, part, tag);
    if (any)
        add_layer(tints, chart->corridor->site->scenery.parts[part], part, table_sizes[part] - 1);
}

static void add_hull(CbTints *tints, const CbChart *chart)
{
    const CbSite *site = chart->corridor->site;
    double reach = cb_chart_residual_reach(chart);
    tints->colours[HULL] = g_new(guint32, site->points->len);
    for (guint i = 0; i < site->points->len; i++)
        tints->colours[HULL][i] = hull_colour(chart, i, reach);
    add_layer(tints, site->dots, HULL, G_MAXUINT32);
}

void cb_tints_clear(CbTints *tints)
{
    for (guint i = 0; i < G_N_ELEMENTS(tints->colours); i++)
        g_free(tints->colours[i]);
    g_clear_pointer(&tints->corridor, cb_corridor_unref);
    g_clear_pointer(&tints->gauging, cb_gauging_unref);
    *tints = (CbTints){.scene.version = tints->scene.version + 1};
}

static void size_dots(CbTints *tints, const CbViewpoint *camera)
{
    const CbSite *site = tints->corridor->site;
    for (guint i = 0; i < tints->scene.count; i++) {
        CbSplatLayer *layer = &tints->scene.layers[i];
        layer->precedence = i * (camera->tilt == 0 ? PLAN_PRECEDENCE : TILTED_PRECEDENCE);
        if (layer->swarm == site->dots) {
            layer->size = camera->scale < FAR_SCALE ? 2 : camera->scale < NEAR_SCALE ? 3 : 4;
            continue;
        }
        /* Paint is sparse only in that it covers little: its points are the road's. */
        const CbSwarm *like = layer->swarm == site->scenery.parts[CB_PART_PAINT]
                                  ? site->scenery.parts[CB_PART_ROAD]
                                  : layer->swarm;
        layer->size = CLAMP(ceil(1.5 * like->spacing * camera->scale), 1, LARGEST_DOT);
    }
}

const CbSplatScene *cb_tints_update(CbTints *tints, const CbChart *chart, const CbViewpoint *camera)
{
    CbChartLook look = {chart->look.stage, chart->look.tint, chart->look.dropped,
                        cb_chart_marks_outliers(chart)};
    const CbGauging *gauging =
        look.outliers || look.tint != CB_TINT_INTENSITY ? chart->gauging : NULL;
    if (tints->corridor != chart->corridor || tints->gauging != gauging ||
        memcmp(&look, &tints->look, sizeof look) != 0) {
        cb_tints_clear(tints);
        tints->corridor = cb_corridor_ref(chart->corridor);
        tints->gauging = gauging ? cb_gauging_ref(gauging) : NULL;
        tints->look = look;
        for (CbPart part = 0; chart->corridor->site->cloud && part < CB_PART_COUNT; part++)
            add_scenery(tints, chart, part);
        if (look.stage == CB_STAGE_HULL)
            add_hull(tints, chart);
    }
    size_dots(tints, camera);
    return &tints->scene;
}
