#include "app/gis/prospect.h"

#define SAMPLES 6
#define SAMPLE_SIDE 1000

static char *copy_unless_empty(const char *text)
{
    return text && *text ? g_strdup(text) : NULL;
}

static void sample_clear(gpointer sample)
{
    cb_pyramid_unref(((CbExcerpt *)sample)->picture);
}

CbProspect *cb_prospect_new(char *const *images, const char *vectors, const char *layer,
                            const char *where, const char *crs)
{
    CbProspect *prospect = g_atomic_rc_box_new0(CbProspect);
    *prospect = (CbProspect){
        g_strdupv((char **)images), copy_unless_empty(vectors),
        copy_unless_empty(layer),   copy_unless_empty(where),
        copy_unless_empty(crs),     .samples = g_array_new(FALSE, FALSE, sizeof(CbExcerpt))};
    g_array_set_clear_func(prospect->samples, sample_clear);
    return prospect;
}

static void prospect_clear(gpointer data)
{
    CbProspect *prospect = data;
    g_strfreev(prospect->images);
    g_strfreev(prospect->layers);
    g_free(prospect->vectors);
    g_free(prospect->layer);
    g_free(prospect->where);
    g_free(prospect->crs);
    g_array_unref(prospect->samples);
    g_clear_pointer(&prospect->sources, cb_sources_unref);
}

void cb_prospect_unref(gpointer prospect)
{
    g_atomic_rc_box_release_full(prospect, prospect_clear);
}

static void add_sample(CbProspect *prospect, CbSpecimen specimen)
{
    g_autoptr(CbImage) image = cb_image_open(specimen.photo->path, NULL);
    if (!image || !cb_size_equal(cb_image_layout(image)->size, specimen.photo->layout.size))
        return;
    CbExcerpt sample = {specimen, cb_pyramid_new_excerpt(image, specimen.window, CB_BANDS_NATURAL)};
    if (sample.picture)
        g_array_append_val(prospect->samples, sample);
}

static void add_samples(CbProspect *prospect, GCancellable *cancellable)
{
    g_autoptr(GArray) specimens = cb_specimens_choose(prospect->sources, SAMPLES);
    for (guint i = 0; i < specimens->len && !g_cancellable_is_cancelled(cancellable); i++)
        add_sample(prospect, g_array_index(specimens, CbSpecimen, i));
    if (specimens->len)
        return;
    const CbOrthophoto *photo = prospect->sources->photos;
    CbSize frame = photo->layout.size;
    CbPixel middle = {frame.rows / SAMPLE_SIDE / 2, frame.cols / SAMPLE_SIDE / 2};
    add_sample(prospect, (CbSpecimen){photo, cb_rect_cell(frame, (CbSize){SAMPLE_SIDE, SAMPLE_SIDE},
                                                          middle)});
}

gboolean cb_prospect_read(gpointer data, const CbWork *work, GError **error)
{
    CbProspect *prospect = data;
    if (prospect->vectors && !(prospect->layers = cb_map_layer_list(prospect->vectors, error)))
        return FALSE;
    if (prospect->layers && !prospect->layer)
        prospect->layer = g_strdup(*prospect->layers);
    if (!prospect->images)
        return TRUE;
    CbLayerOptions options = {prospect->layer, prospect->where, prospect->crs};
    prospect->sources = cb_sources_read(prospect->images, prospect->vectors, &options, work, error);
    if (!prospect->sources || !cb_align(prospect->sources, work, &prospect->alignment, error))
        return FALSE;
    add_samples(prospect, work->cancellable);
    return TRUE;
}
