#include "learn/picture.h"

#include "learn/blank.h"

/* Keeps the noise of the darkest pixels from swamping the logarithm. */
#define BLACK_LEVEL 10
#define LEAST_DEVIATION 0.3
#define SURVEY_STEP 5
#define INFRARED 3
#define RED 2

gboolean cb_camera_init(CbCamera *camera, CbImage *image, gboolean wants_infrared, GError **error)
{
    camera->has_infrared = wants_infrared && cb_image_has_infrared(image);
    return cb_composite_init(&camera->colours, image, CB_BANDS_NATURAL, error) &&
           (!camera->has_infrared || cb_composite_init(&camera->infrared, image, INFRARED, error));
}

/* Base 2, to within 0.005: the exponent, and a parabola through the mantissa. */
static inline CbLight logarithm(CbLight light)
{
    typedef gint32 Bits __attribute__((vector_size(sizeof(CbLight))));
    Bits bits = (Bits)light;
    bits = (Bits)((CbLight)(bits & (bits > 0)) + BLACK_LEVEL);
    CbLight mantissa = (CbLight)((bits & 0x7FFFFF) | 0x3F800000);
    return __builtin_convertvector((bits >> 23) - 128, CbLight) +
           (-0.34484843f * mantissa + 2.02466578f) * mantissa - 0.67487759f;
}

static void measure_exposure(CbPicture *picture)
{
    double sums[CB_INPUT_CHANNELS] = {0}, squares = 0, count = 0;
    for (int row = 0; row < picture->size.rows; row += SURVEY_STEP)
        for (int col = 0; col < picture->size.cols; col += SURVEY_STEP) {
            if (!cb_picture_shows(picture, (CbPixel){row, col}))
                continue;
            count++;
            CbLight value = logarithm(cb_picture_light(picture, row, col));
            for (int i = 0; i < CB_INPUT_CHANNELS; i++)
                sums[i] += value[i];
            squares += (double)value[1] * value[1];
        }
    count = MAX(count, 1);
    for (int i = 0; i < CB_INPUT_CHANNELS; i++)
        picture->means[i] = sums[i] / count;
    double variance = squares / count - pow(sums[1] / count, 2);
    picture->gain = 1 / sqrt(MAX(variance, LEAST_DEVIATION * LEAST_DEVIATION));
}

gboolean cb_picture_read(CbPicture *picture, const CbCamera *camera, CbRect window, GError **error)
{
    gsize area = cb_rect_area(window);
    *picture = (CbPicture){window.size, g_new(guint32, area), camera->has_infrared};
    if (!cb_composite_read(&camera->colours, window, picture->pixels, error))
        return FALSE;
    if (camera->has_infrared) {
        g_autofree guint32 *greys = g_new(guint32, area);
        if (!cb_composite_read(&camera->infrared, window, greys, error))
            return FALSE;
        for (gsize i = 0; i < area; i++)
            picture->pixels[i] = (picture->pixels[i] & 0xFFFFFF) | greys[i] << 24;
    }
    picture->blank = cb_find_blank_cells(picture->pixels, picture->size);
    measure_exposure(picture);
    return TRUE;
}

void cb_picture_clear(CbPicture *picture)
{
    g_clear_pointer(&picture->pixels, g_free);
    g_clear_pointer(&picture->blank, g_free);
}

/* The channels are brightness, two colour differences and infrared against red, since the bands
 * themselves are nearly equal. */
void cb_picture_normalise(const CbPicture *picture, CbLight *cells, gsize count)
{
    const float *means = picture->means;
    CbLight mean = {means[0], means[1], means[RED], means[INFRARED]};
    for (gsize i = 0; i < count; i++) {
        CbLight value = (logarithm(cells[i]) - mean) * picture->gain;
        cells[i] = (CbLight){(value[0] + value[1] + value[RED]) / 3, 3 * (value[RED] - value[0]),
                             3 * (2 * value[1] - value[0] - value[RED]),
                             picture->has_infrared ? value[INFRARED] - value[RED] : 0};
    }
}
