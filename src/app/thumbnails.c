#include "app/thumbnails.h"

#include "raster/thumbnail.h"

#define KEPT 400
/* Rows that were scrolled past are forgotten, not queued up. */
#define WAITING 48
/* Results are announced together, so that a screenful costs one redraw and not twenty. */
#define BATCH_US 40000

struct CbThumbnails {
    CbDataset *dataset;
    GFunc ready;
    gpointer owner;
    GHashTable *made;
    GQueue oldest_first, waiting;
    int side;
    GCancellable *cancellable;
    gint64 announced;
};

typedef struct {
    char *path;
    guint patch;
    int side;
} Job;

static void job_free(gpointer job)
{
    g_free(((Job *)job)->path);
    g_free(job);
}

static void thumbnail_free(gpointer thumbnail)
{
    g_clear_object(&((CbThumbnail *)thumbnail)->texture);
    g_free(thumbnail);
}

CbThumbnails *cb_thumbnails_new(const CbDataset *dataset, GFunc ready, gpointer owner)
{
    CbThumbnails thumbnails = {cb_dataset_ref(dataset), ready, owner,
                               g_hash_table_new_full(NULL, NULL, NULL, thumbnail_free)};
    return g_memdup2(&thumbnails, sizeof thumbnails);
}

void cb_thumbnails_free(CbThumbnails *thumbnails)
{
    g_cancellable_cancel(thumbnails->cancellable);
    g_clear_object(&thumbnails->cancellable);
    g_queue_clear(&thumbnails->oldest_first);
    g_queue_clear(&thumbnails->waiting);
    g_hash_table_unref(thumbnails->made);
    cb_dataset_unref(thumbnails->dataset);
    g_free(thumbnails);
}

static GdkTexture *make_texture(const Job *job)
{
    g_autoptr(CbImage) image = cb_image_open(job->path, NULL);
    if (!image)
        return NULL;
    cb_image_expect_one_pass(image);
    CbComposite composite;
    CbSize size;
    guint32 *colours = cb_composite_init(&composite, image, CB_BANDS_NATURAL, NULL)
                           ? cb_composite_thumbnail(&composite, job->side, &size, NULL)
                           : NULL;
    if (!colours)
        return NULL;
    gsize stride = size.cols * sizeof *colours;
    g_autoptr(GBytes) bytes = g_bytes_new_take(colours, size.rows * stride);
    return gdk_memory_texture_new(size.cols, size.rows, GDK_MEMORY_DEFAULT, bytes, stride);
}

static void make_in_worker(GTask *task, G_GNUC_UNUSED gpointer source, gpointer job,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    CbThumbnail thumbnail = {make_texture(job)};
    thumbnail.damaged = !thumbnail.texture;
    g_task_return_pointer(task, g_memdup2(&thumbnail, sizeof thumbnail), thumbnail_free);
}

static void start_next(CbThumbnails *thumbnails);

static void on_made(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    CbThumbnail *thumbnail = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!thumbnail)
        return;
    CbThumbnails *thumbnails = data;
    gpointer key = GUINT_TO_POINTER(((Job *)g_task_get_task_data(G_TASK(result)))->patch);
    g_clear_object(&thumbnails->cancellable);
    g_queue_remove(&thumbnails->waiting, key);
    g_hash_table_insert(thumbnails->made, key, thumbnail);
    g_queue_push_tail(&thumbnails->oldest_first, key);
    if (thumbnails->oldest_first.length > KEPT)
        g_hash_table_remove(thumbnails->made, g_queue_pop_head(&thumbnails->oldest_first));
    start_next(thumbnails);
    if (!thumbnails->cancellable || g_get_monotonic_time() - thumbnails->announced > BATCH_US) {
        thumbnails->announced = g_get_monotonic_time();
        thumbnails->ready(thumbnails->owner, NULL);
    }
}

static void start_next(CbThumbnails *thumbnails)
{
    if (thumbnails->cancellable || !thumbnails->waiting.length)
        return;
    guint patch = GPOINTER_TO_UINT(g_queue_peek_tail(&thumbnails->waiting));
    Job job = {cb_dataset_path(thumbnails->dataset, patch, CB_FILE_IMAGE), patch, thumbnails->side};
    thumbnails->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, thumbnails->cancellable, on_made, thumbnails);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
    g_task_set_priority(task, G_PRIORITY_LOW);
    g_task_run_in_thread(task, make_in_worker);
}

const CbThumbnail *cb_thumbnails_get(CbThumbnails *thumbnails, guint patch, int side)
{
    static const CbThumbnail no_image = {0};
    if (!cb_dataset_has(thumbnails->dataset, patch, CB_FILE_IMAGE))
        return &no_image;
    const CbThumbnail *made = g_hash_table_lookup(thumbnails->made, GUINT_TO_POINTER(patch));
    if (made)
        return made;
    thumbnails->side = side;
    g_queue_remove(&thumbnails->waiting, GUINT_TO_POINTER(patch));
    g_queue_push_tail(&thumbnails->waiting, GUINT_TO_POINTER(patch));
    if (thumbnails->waiting.length > WAITING)
        g_queue_pop_head(&thumbnails->waiting);
    start_next(thumbnails);
    return NULL;
}
