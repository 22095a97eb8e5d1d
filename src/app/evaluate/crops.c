#include "app/evaluate/crops.h"

#include "render/crop.h"

struct CbCrops {
    CbSession *session;
    GFunc ready;
    gpointer owner;
    GArray *wanted;
    int density;
    /* From a CbCropKey to its surface. */
    GHashTable *drawn;
    GCancellable *cancellable;
};

/* All that is wanted of one patch, which is then loaded only once. */
typedef struct {
    CbDataset *dataset;
    GPtrArray *run;
    GArray *keys;
    int density;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    cb_dataset_unref(job->dataset);
    g_ptr_array_unref(job->run);
    g_array_unref(job->keys);
    g_free(job);
}

static guint hash_key(gconstpointer key)
{
    return ((const CbCropKey *)key)->patch * 31 + (guint)((const CbCropKey *)key)->fault.at.row;
}

static gboolean same_key(gconstpointer a, gconstpointer b)
{
    const CbCropKey *left = a, *right = b;
    return left->run == right->run && left->patch == right->patch &&
           left->fault.kind == right->fault.kind && left->fault.length == right->fault.length &&
           cb_point_equal(left->fault.at, right->fault.at);
}

CbCrops *cb_crops_new(CbSession *session, GFunc ready, gpointer owner)
{
    CbCrops crops = {
        session,
        ready,
        owner,
        g_array_new(FALSE, FALSE, sizeof(CbCropKey)),
        1,
        g_hash_table_new_full(hash_key, same_key, g_free, (GDestroyNotify)cairo_surface_destroy)};
    return g_memdup2(&crops, sizeof crops);
}

void cb_crops_free(CbCrops *crops)
{
    g_cancellable_cancel(crops->cancellable);
    g_clear_object(&crops->cancellable);
    g_array_unref(crops->wanted);
    g_hash_table_unref(crops->drawn);
    g_free(crops);
}

cairo_surface_t *cb_crops_get(const CbCrops *crops, const CbCropKey *key)
{
    return g_hash_table_lookup(crops->drawn, key);
}

static void draw_in_worker(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           GCancellable *cancellable)
{
    const Job *job = data;
    const CbCropKey *keys = (void *)job->keys->data;
    g_autoptr(CbContent) content = cb_content_load(
        &(CbContentSource){job->dataset, job->run, CB_BANDS_NATURAL}, keys->patch, cancellable);
    GPtrArray *surfaces = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
    for (guint i = 0; content && i < job->keys->len; i++) {
        int side = CB_CROP_SIDE * job->density;
        cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, side, side);
        cairo_surface_set_device_scale(surface, job->density, job->density);
        cairo_t *cr = cairo_create(surface);
        cb_draw_fault_crop(content, 0, &keys[i].fault, cr, CB_CROP_SIDE);
        cairo_destroy(cr);
        g_ptr_array_add(surfaces, surface);
    }
    g_task_return_pointer(task, surfaces, (GDestroyNotify)g_ptr_array_unref);
}

static void start_next(CbCrops *crops);

static void on_drawn(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GPtrArray) surfaces = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!surfaces)
        return;
    CbCrops *crops = data;
    const Job *job = g_task_get_task_data(G_TASK(result));
    for (guint i = 0; i < surfaces->len; i++)
        g_hash_table_insert(crops->drawn,
                            g_memdup2(&g_array_index(job->keys, CbCropKey, i), sizeof(CbCropKey)),
                            cairo_surface_reference(surfaces->pdata[i]));
    g_clear_object(&crops->cancellable);
    start_next(crops);
    crops->ready(crops->owner, NULL);
}

static void start_next(CbCrops *crops)
{
    if (crops->cancellable)
        return;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(CbCropKey));
    for (guint i = 0; i < crops->wanted->len; i++) {
        const CbCropKey *key = &g_array_index(crops->wanted, CbCropKey, i);
        if (!cb_crops_get(crops, key) &&
            (!keys->len || g_array_index(keys, CbCropKey, 0).patch == key->patch))
            g_array_append_vals(keys, key, 1);
    }
    if (!keys->len)
        return;
    Job job = {cb_dataset_ref(crops->session->dataset), cb_runs_open(NULL, NULL, NULL),
               g_array_ref(keys), crops->density};
    g_ptr_array_add(job.run,
                    cb_run_ref(crops->session->runs->pdata[g_array_index(keys, CbCropKey, 0).run]));
    crops->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, crops->cancellable, on_drawn, crops);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
    g_task_run_in_thread(task, draw_in_worker);
}

static gboolean is_unwanted(gpointer key, G_GNUC_UNUSED gpointer surface, gpointer data)
{
    const GArray *wanted = data;
    for (guint i = 0; i < wanted->len; i++)
        if (same_key(key, &g_array_index(wanted, CbCropKey, i)))
            return FALSE;
    return TRUE;
}

void cb_crops_want(CbCrops *crops, const GArray *keys, int density)
{
    crops->density = density;
    g_array_append_vals(g_array_set_size(crops->wanted, 0), keys->data, keys->len);
    g_hash_table_foreach_remove(crops->drawn, is_unwanted, crops->wanted);
    start_next(crops);
}
