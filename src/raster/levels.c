#include "raster/levels.h"

#include "raster/image.h"
#include "raster/png-file.h"

#define BAND_ROWS 64
/* Resampling overshoots a probability by a little. */
#define OVERSHOOT 0.25

typedef enum { SCALE_WHOLE, SCALE_SHARES, SCALE_LOGITS } Scale;

struct CbLevels {
    /* One of these three. A PNG is streamed, and so may be of any size. */
    CbPngReader *png;
    CbImage *image;
    const guint8 *array;
    const guint32 *palette;
    CbLayout stored, layout;
    Scale scale;
    /* The rows that were last read from `image`. */
    CbRect band;
    guint16 *samples;
    int next_row;
};

typedef struct {
    const CbLayout *layout;
    int colours;
    double highest;
    /* One negative value alone marks missing data; two different ones are a model's output. */
    double lowest, highest_negative;
    gboolean fractions;
} Survey;

static void survey_run(G_GNUC_UNUSED CbPixel first, int count, const void *samples, gpointer data)
{
    Survey *survey = data;
    for (gsize i = 0; i < (gsize)count; i++) {
        for (int band = 0; band < survey->colours; band++) {
            double value =
                cb_sample_get(survey->layout->type, samples, i * survey->layout->bands + band);
            if (value == 0 || !isfinite(value))
                continue;
            survey->highest = MAX(survey->highest, value);
            survey->lowest = MIN(survey->lowest, value);
            if (value < -OVERSHOOT)
                survey->highest_negative = MAX(survey->highest_negative, value);
            survey->fractions |= value > -OVERSHOOT && value != floor(value);
        }
    }
}

static gboolean visit(CbLevels *self, CbRect rows, CbPixelRunFunc func, gpointer data,
                      GError **error)
{
    if (self->image)
        return cb_image_visit(self->image, rows, func, data, error);
    gsize stride = cb_layout_pixel_bytes(&self->stored) * rows.size.cols;
    for (int row = rows.origin.row; row < rows.origin.row + rows.size.rows; row++)
        func((CbPixel){row, 0}, rows.size.cols, self->array + row * stride, data);
    return TRUE;
}

static gboolean choose_scale(CbLevels *self, GError **error)
{
    const CbLayout *stored = &self->stored;
    if (stored->type == CB_SAMPLE_U8 || stored->type == CB_SAMPLE_U16)
        return TRUE;
    Survey survey = {stored, self->layout.bands, .highest_negative = -INFINITY};
    if (!visit(self, (CbRect){{0, 0}, stored->size}, survey_run, &survey, error))
        return FALSE;
    if (isfinite(survey.highest_negative) && survey.lowest < survey.highest_negative)
        self->scale = SCALE_LOGITS;
    else if (survey.fractions && survey.highest <= 1 + OVERSHOOT)
        self->scale = SCALE_SHARES;
    return TRUE;
}

static guint16 level_of(Scale scale, double value)
{
    if (scale == SCALE_LOGITS)
        value = 1 / (1 + exp(-value));
    if (scale != SCALE_WHOLE)
        value *= G_MAXUINT16;
    return value > 0 ? (guint16)lround(MIN(value, G_MAXUINT16)) : 0;
}

static void convert_run(CbPixel first, int count, const void *samples, gpointer data)
{
    CbLevels *self = data;
    const CbLayout *stored = &self->stored;
    const guint32 *palette = self->palette;
    int colours = self->layout.bands;
    guint16 *level = self->samples + cb_rect_index(self->band, first) * colours;
    for (gsize i = 0; i < (gsize)count; i++) {
        for (int band = 0; band < colours; band++) {
            double value =
                cb_sample_get(stored->type, samples, i * stored->bands + (palette ? 0 : band));
            *level++ =
                palette ? palette[(guint)value] >> 8 * band & 0xFF : level_of(self->scale, value);
        }
    }
}

static gboolean prepare(CbLevels *self, GError **error)
{
    int colours = self->stored.bands >= 3 || self->palette ? 3 : 1;
    self->layout = (CbLayout){self->stored.size, colours, CB_SAMPLE_U16};
    self->samples = g_new(guint16, (gsize)BAND_ROWS * self->stored.size.cols * colours);
    return choose_scale(self, error);
}

static gboolean open_image(CbLevels *self, const char *path, GError **error)
{
    self->image = cb_image_open(path, error);
    if (!self->image)
        return FALSE;
    cb_image_expect_one_pass(self->image);
    self->stored = *cb_image_layout(self->image);
    self->palette = cb_image_palette(self->image);
    if (self->stored.bands == 2 && !self->stored.alpha)
        return cb_fail(error, path,
                       _("a mask has one band or three, and this has two; save the boundary’s "
                         "band alone"));
    return prepare(self, error);
}

CbLevels *cb_levels_new_for_array(const CbLayout *layout, const void *samples)
{
    CbLevels *self = g_new(CbLevels, 1);
    *self = (CbLevels){.array = samples, .stored = *layout};
    if (layout->type == CB_SAMPLE_U8)
        self->layout = *layout;
    else
        prepare(self, NULL);
    return self;
}

CbLevels *cb_levels_open(const char *path, GError **error)
{
    g_autoptr(CbLevels) self = g_new0(CbLevels, 1);
    g_autoptr(GError) cause = NULL;
    self->png = cb_png_reader_open(path, &cause);
    if (self->png) {
        self->layout = *cb_png_reader_layout(self->png);
        return g_steal_pointer(&self);
    }
    g_autofree char *lower = g_ascii_strdown(path, -1);
    gboolean named_png = g_str_has_suffix(lower, ".png");
    if (open_image(self, path, named_png ? NULL : error))
        return g_steal_pointer(&self);
    if (named_png)
        g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

void cb_levels_free(CbLevels *levels)
{
    g_clear_pointer(&levels->png, cb_png_reader_free);
    g_clear_pointer(&levels->image, cb_image_unref);
    g_free(levels->samples);
    g_free(levels);
}

const CbLayout *cb_levels_layout(const CbLevels *levels)
{
    return &levels->layout;
}

gboolean cb_levels_are_shares(const CbLevels *levels)
{
    return levels->scale != SCALE_WHOLE;
}

const void *cb_levels_next_row(CbLevels *levels, GError **error)
{
    if (levels->png)
        return cb_png_reader_next_row(levels->png, error);
    int row = levels->next_row++;
    if (!levels->samples)
        return levels->array + (gsize)row * levels->layout.size.cols;
    if (row % BAND_ROWS == 0) {
        levels->band = cb_rect_band(levels->layout.size, row, BAND_ROWS);
        if (!visit(levels, levels->band, convert_run, levels, error))
            return NULL;
    }
    return levels->samples + cb_rect_index(levels->band, (CbPixel){row, 0}) * levels->layout.bands;
}
