#include "nn/tensor.h"

#define ALIGNMENT 64

static inline float widen(guint16 brief)
{
    union {
        guint32 bits;
        float value;
    } both = {(guint32)brief << 16};
    return both.value;
}

static inline guint16 narrow(float value)
{
    union {
        float value;
        guint32 bits;
    } both = {value};
    return (both.bits + 0x7FFF + (both.bits >> 16 & 1)) >> 16;
}

static gsize value_bytes(const CbTensor *tensor)
{
    return tensor->brief ? sizeof(guint16) : sizeof(float);
}

CbTensor cb_tensor_new(CbExtent extent, gboolean brief)
{
    CbTensor tensor = {extent, brief};
    tensor.data = g_aligned_alloc(cb_extent_count(extent), value_bytes(&tensor), ALIGNMENT);
    return tensor;
}

void cb_tensor_clear(CbTensor *tensor)
{
    g_clear_pointer(&tensor->data, g_aligned_free);
}

CB_VECTORISED static void narrow_all(guint16 *restrict to, const float *restrict from, gsize count)
{
    for (gsize i = 0; i < count; i++)
        to[i] = narrow(from[i]);
}

void cb_tensor_from_floats(CbTensor *tensor, const float *values)
{
    gsize count = cb_extent_count(tensor->extent);
    if (tensor->brief)
        narrow_all(tensor->data, values, count);
    else
        memcpy(tensor->data, values, count * sizeof(float));
}

void cb_tensor_spread(CbTensor *to, const CbTensor *from)
{
    CbExtent extent = from->extent;
    gsize pixel = extent.channels * value_bytes(from), row = pixel * to->extent.cols;
    if (extent.cols == to->extent.cols) {
        memcpy(to->data, from->data, row * extent.rows * extent.batch);
        return;
    }
    const char *in = from->data;
    char *out = to->data;
    for (int line = 0; line < extent.batch * extent.rows; line++, out += row) {
        for (int col = 0; col < extent.cols; col++, in += pixel, out += 2 * pixel) {
            memcpy(out, in, pixel);
            memcpy(out + pixel, in, pixel);
        }
        memcpy(out, out - row, row);
    }
}

CB_VECTORISED static void add(void *restrict to, const void *restrict from, gsize count,
                              gboolean brief)
{
    if (brief)
        for (gsize i = 0; i < count; i++)
            ((guint16 *)to)[i] =
                narrow(widen(((guint16 *)to)[i]) + widen(((const guint16 *)from)[i]));
    else
        for (gsize i = 0; i < count; i++)
            ((float *)to)[i] += ((const float *)from)[i];
}

void cb_tensor_gather(CbTensor *to, const CbTensor *from, gboolean keep)
{
    CbExtent extent = to->extent;
    gsize count = cb_extent_count(extent), pixel = extent.channels * value_bytes(to);
    if (!keep)
        memset(to->data, 0, count * value_bytes(to));
    if (extent.cols == from->extent.cols) {
        add(to->data, from->data, count, to->brief);
        return;
    }
    const char *in = from->data;
    for (int line = 0; line < extent.batch * from->extent.rows; line++) {
        char *out = (char *)to->data + pixel * extent.cols * (line / 2);
        for (int col = 0; col < from->extent.cols; col++, in += pixel)
            add(out + pixel * (col / 2), in, extent.channels, to->brief);
    }
}

CB_VECTORISED static void mask(void *restrict gradient, const void *restrict output, gsize count,
                               gboolean brief)
{
    if (brief)
        for (gsize i = 0; i < count; i++)
            ((gint16 *)gradient)[i] &= -(((const gint16 *)output)[i] > 0);
    else
        for (gsize i = 0; i < count; i++)
            ((gint32 *)gradient)[i] &= -(((const gint32 *)output)[i] > 0);
}

void cb_tensor_mask(CbTensor *gradient, const CbTensor *output)
{
    mask(gradient->data, output->data, cb_extent_count(output->extent), output->brief);
}
