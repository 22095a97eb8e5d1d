#include "corridor/scenery.h"

#include "highway/section.h"

#define TONE_SAMPLES 20000
#define GROUND_SAMPLES 1500
#define HEIGHT_STEP_METRES 0.25F
/* The share of the height steps that are below the road. */
#define BELOW_ROAD 0.125F

/* A partition's points. Until they are joined, a tag holds the bits of an intensity. */
typedef struct {
    GArray *dots[CB_PART_COUNT];
    /* Each painted dot's cluster, shifted over its stage. */
    GArray *marks;
} Batch;

struct CbGathering {
    GMutex lock;
    CbXyz origin;
    guint stride;
    /* By partition, so that the picture does not depend on which thread was first. */
    GArray *batches;
};

typedef union {
    float value;
    guint32 bits;
} Intensity;

static void batch_clear(gpointer data)
{
    Batch *batch = data;
    for (CbPart part = 0; part < CB_PART_COUNT; part++)
        g_clear_pointer(&batch->dots[part], g_array_unref);
    g_clear_pointer(&batch->marks, g_array_unref);
}

CbGathering *cb_gathering_new(const CbCloud *cloud)
{
    CbGathering *gathering = g_new0(CbGathering, 1);
    g_mutex_init(&gathering->lock);
    gathering->origin = cb_cloud_origin(cloud);
    gathering->stride = cb_cloud_summary(cloud)->count / (CB_MAX_SHOWN_POINTS + 1) + 1;
    gathering->batches = g_array_new(FALSE, TRUE, sizeof(Batch));
    g_array_set_clear_func(gathering->batches, batch_clear);
    return gathering;
}

void cb_gathering_free(CbGathering *gathering)
{
    g_mutex_clear(&gathering->lock);
    g_array_unref(gathering->batches);
    g_free(gathering);
}

gboolean cb_gathering_is_empty(const CbGathering *gathering)
{
    return gathering->batches->len == 0;
}

static CbPart part_of(CbStagePoint point)
{
    return MIN((CbPart)point.stage, CB_PART_PAINT);
}

void cb_gathering_take(guint partition, const CbStagePoint *points, guint count, gpointer data)
{
    CbGathering *gathering = data;
    guint sizes[CB_PART_COUNT] = {0}, filled[CB_PART_COUNT] = {0};
    for (guint i = 0; i < count; i += gathering->stride)
        sizes[part_of(points[i])]++;
    Batch batch = {.marks = g_array_new(FALSE, FALSE, sizeof(guint32))};
    for (CbPart part = 0; part < CB_PART_COUNT; part++)
        batch.dots[part] = cb_dots_new(sizes[part]);
    for (guint i = 0; i < count; i += gathering->stride) {
        CbStagePoint point = points[i];
        CbPart part = part_of(point);
        g_array_index(batch.dots[part], CbDot, filled[part]++) =
            (CbDot){point.x, point.y, point.z, (Intensity){point.intensity}.bits};
        guint32 mark = (guint32)point.cluster << CB_STAGE_BITS | point.stage;
        if (part == CB_PART_PAINT)
            g_array_append_val(batch.marks, mark);
    }
    g_mutex_lock(&gathering->lock);
    g_array_set_size(gathering->batches, MAX(gathering->batches->len, partition + 1));
    g_array_index(gathering->batches, Batch, partition) = batch;
    g_mutex_unlock(&gathering->lock);
}

static guint count_part(const CbGathering *gathering, CbPart part)
{
    guint count = 0;
    for (guint i = 0; i < gathering->batches->len; i++) {
        const GArray *dots = g_array_index(gathering->batches, Batch, i).dots[part];
        count += dots ? dots->len : 0;
    }
    return count;
}

static void sample_intensities(const CbGathering *gathering, CbPart part, GArray *samples)
{
    guint step = count_part(gathering, part) / TONE_SAMPLES + 1;
    for (guint i = 0; i < gathering->batches->len; i++) {
        const GArray *dots = g_array_index(gathering->batches, Batch, i).dots[part];
        for (guint j = 0; dots && j < dots->len; j += step) {
            double value = (Intensity){.bits = g_array_index(dots, CbDot, j).tag}.value;
            if (isfinite(value))
                g_array_append_val(samples, value);
        }
    }
}

/* From dark asphalt to bright paint, where those were found: they are what the user looks at. */
static void choose_tones(const CbGathering *gathering, CbScenery *scenery)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
    sample_intensities(gathering, CB_PART_ROAD, samples);
    sample_intensities(gathering, CB_PART_PAINT, samples);
    if (!samples->len)
        sample_intensities(gathering, CB_PART_VERGE, samples);
    scenery->dark = cb_quantile((double *)samples->data, samples->len, 0.02);
    scenery->bright = cb_quantile((double *)samples->data, samples->len, 0.97);
}

guint cb_scenery_tone(const CbScenery *scenery, float intensity)
{
    if (!(scenery->bright > scenery->dark))
        return CB_TONES / 2;
    float tone = (intensity - scenery->dark) / (scenery->bright - scenery->dark) * CB_TONES;
    return tone > 0 ? (guint)MIN(tone, CB_TONES - 1) : 0;
}

static guint32 paint_tag(guint32 mark, guint partition, const CbHull *hull)
{
    CbHullStage stage = mark & ((1 << CB_STAGE_BITS) - 1);
    guint hue = hull && stage >= CB_STAGE_CLUSTER
                    ? cb_hull_cluster(hull, partition, mark >> CB_STAGE_BITS) % CB_HUES
                    : 0;
    return (hue << CB_STAGE_BITS | stage) << CB_TONE_BITS;
}

typedef struct {
    CbGathering *gathering;
    const CbHull *hull;
    CbScenery scenery;
    GCancellable *cancellable;
} Joining;

/* Each batch is freed as it is copied, so the points are never held twice. */
static void join_part(guint part, gpointer data)
{
    Joining *job = data;
    GArray *all = cb_dots_new(count_part(job->gathering, part));
    CbDot *next = (CbDot *)all->data;
    for (guint i = 0; i < job->gathering->batches->len; i++) {
        Batch *batch = &g_array_index(job->gathering->batches, Batch, i);
        g_autoptr(GArray) dots = g_steal_pointer(&batch->dots[part]);
        for (guint j = 0; dots && j < dots->len; j++, next++) {
            *next = g_array_index(dots, CbDot, j);
            next->tag = cb_scenery_tone(&job->scenery, (Intensity){.bits = next->tag}.value);
            if (part == CB_PART_PAINT)
                next->tag |= paint_tag(g_array_index(batch->marks, guint32, j), i, job->hull);
        }
    }
    job->scenery.parts[part] = cb_swarm_new(job->gathering->origin, all, job->cancellable);
}

static void tag_heights(CbSwarm *verge, const CbSwarm *road)
{
    g_autoptr(GArray) ground = g_array_new(FALSE, FALSE, sizeof(CbXyz));
    cb_swarm_sample(road, GROUND_SAMPLES, ground);
    for (guint i = 0; i < verge->cells->len; i++) {
        CbCell cell = g_array_index(verge->cells, CbCell, i);
        float level = ground->len ? cb_nearest_place(ground, cb_swarm_place(verge, cell.low)).z -
                                        verge->origin.z
                                  : cell.low.z;
        for (CbDot *dot = &g_array_index(verge->dots, CbDot, cell.first); cell.count--; dot++) {
            float step = (dot->z - level) / HEIGHT_STEP_METRES + BELOW_ROAD * CB_HEIGHT_STEPS;
            dot->tag |= (guint)CLAMP(step, 0, CB_HEIGHT_STEPS - 1) << CB_TONE_BITS;
        }
    }
}

CbScenery cb_gathering_finish(CbGathering *gathering, const CbHull *hull, const CbWork *work)
{
    Joining job = {gathering, hull, {.stride = gathering->stride}, work->cancellable};
    choose_tones(gathering, &job.scenery);
    cb_parallel_for(CB_PART_COUNT, join_part, &job, &(CbWork){work->jobs}, NULL);
    tag_heights(job.scenery.parts[CB_PART_VERGE], job.scenery.parts[CB_PART_ROAD]);
    return job.scenery;
}

void cb_scenery_clear(CbScenery *scenery)
{
    for (CbPart part = 0; part < CB_PART_COUNT; part++)
        g_clear_pointer(&scenery->parts[part], cb_swarm_free);
}
