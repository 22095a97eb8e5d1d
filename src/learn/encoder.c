#include "learn/encoder.h"

#include "nn/pass.h"

/* Views are summed as whole numbers, so that the order in which they finish cannot matter. */
#define FIXED_POINT 256
#define MAX_LOGIT 12

typedef struct {
    const CbModel *model;
    const CbLight *input;
    int side, views, next_view;
    GCancellable *cancellable;
    GMutex lock;
    gint16 (*sums)[CB_FEATURE_COUNT];
} Job;

void cb_feature_map_clear(CbFeatureMap *map)
{
    g_clear_pointer(&map->cells, g_free);
}

int cb_encoder_side(CbSize picture)
{
    CbSize cells = cb_size_in_cells(picture);
    /* An odd number of grains keeps rows from landing on the same cache lines. */
    return ((MAX(cells.rows, cells.cols) + CB_ENCODER_GRAIN - 1) / CB_ENCODER_GRAIN | 1) *
           CB_ENCODER_GRAIN;
}

/* Where a cell lies in the folded input of a view. The first two views are half a turn apart. */
static inline gsize place_in_view(int side, int view, int row, int col)
{
    int r = view & 1 ? side - 1 - row : row,
        c = (view ^ view >> 1 ^ view >> 2) & 1 ? side - 1 - col : col;
    return view & 2 ? cb_folded_cell(side, c, r) : cb_folded_cell(side, r, c);
}

static void add_view(Job *job, CbPass *pass, CbLight *folded, int view)
{
    int side = job->side;
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++)
            folded[place_in_view(side, view, row, col)] = job->input[(gsize)row * side + col];
    const float *output = cb_pass_forward(pass, (const float *)folded);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->lock);
    for (int row = 0; row < side; row++)
        for (int col = 0; col < side; col++) {
            const float *logits = output + place_in_view(side, view, row, col) * CB_FEATURE_COUNT;
            for (int i = 0; i < CB_FEATURE_COUNT; i++) {
                float logit = logits[i] > -MAX_LOGIT ? MIN(logits[i], MAX_LOGIT) : -MAX_LOGIT;
                job->sums[(gsize)row * side + col][i] += (int)(FIXED_POINT * logit);
            }
        }
}

static void take_views(G_GNUC_UNUSED guint worker, gpointer data)
{
    Job *job = data;
    int view = g_atomic_int_add(&job->next_view, 1);
    if (view >= job->views)
        return;
    g_autoptr(CbPass) pass = cb_pass_new(&cb_encoder_network, cb_folded_extent(1, job->side), 0);
    g_autofree CbLight *folded = g_new(CbLight, (gsize)job->side * job->side);
    cb_pass_load(pass, job->model->encoder);
    for (; view < job->views && !g_cancellable_is_cancelled(job->cancellable);
         view = g_atomic_int_add(&job->next_view, 1))
        add_view(job, pass, folded, view);
}

gboolean cb_encode_cells(const CbModel *model, const CbLight *input, CbSize picture, int views,
                         const CbWork *work, CbFeatureMap *map, GError **error)
{
    int side = cb_encoder_side(picture);
    CbWork quiet = {work ? work->jobs : 0, work ? work->cancellable : NULL};
    g_autofree gpointer sums = g_malloc0_n((gsize)side * side, sizeof(gint16[CB_FEATURE_COUNT]));
    Job job = {model, input, side, views, .cancellable = quiet.cancellable, .sums = sums};
    g_mutex_init(&job.lock);
    gboolean done = cb_parallel_for(views, take_views, &job, &quiet, error);
    g_mutex_clear(&job.lock);
    if (!done)
        return FALSE;
    map->size = cb_size_in_cells(picture);
    map->cells = g_malloc0_n((gsize)map->size.rows * map->size.cols, sizeof *map->cells);
    for (int row = 0; row < map->size.rows; row++)
        for (int col = 0; col < map->size.cols; col++)
            for (int i = 0; i < CB_FEATURE_COUNT; i++) {
                float logit = job.sums[(gsize)row * side + col][i] / (float)(FIXED_POINT * views);
                map->cells[(gsize)row * map->size.cols + col][i] =
                    MIN(lrintf(255 / (1 + expf(-logit))) + (i == CB_FEATURE_CURB), G_MAXUINT8);
            }
    return TRUE;
}

gboolean cb_encode(const CbModel *model, const CbPicture *picture, int views, const CbWork *work,
                   CbFeatureMap *map, GError **error)
{
    int side = cb_encoder_side(picture->size);
    CbSize cells = cb_size_in_cells(picture->size);
    g_autofree CbLight *input = g_new0(CbLight, (gsize)side * side);
    for (int row = 0; row < cells.rows; row++) {
        CbLight *line = input + (gsize)row * side;
        for (int col = 0; col < cells.cols; col++)
            line[col] = cb_picture_light(picture, CB_CELL * row + 0.5f, CB_CELL * col + 0.5f);
        cb_picture_normalise(picture, line, cells.cols);
        for (int col = 0; picture->blank && col < cells.cols; col++)
            line[col] *= (float)!picture->blank[row * cells.cols + col];
    }
    if (!cb_encode_cells(model, input, picture->size, views, work, map, error))
        return FALSE;
    for (int i = 0; picture->blank && i < cells.rows * cells.cols; i++)
        map->cells[i][CB_FEATURE_CURB] *= !picture->blank[i];
    return TRUE;
}
