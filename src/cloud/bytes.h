#pragma once

#include <glib.h>

/* Little-endian numbers at any alignment. */

static inline guint16 cb_u16_at(const guint8 *bytes)
{
    return (guint16)(bytes[0] | bytes[1] << 8);
}

static inline guint32 cb_u32_at(const guint8 *bytes)
{
    return cb_u16_at(bytes) | (guint32)cb_u16_at(bytes + 2) << 16;
}

static inline guint64 cb_u64_at(const guint8 *bytes)
{
    return cb_u32_at(bytes) | (guint64)cb_u32_at(bytes + 4) << 32;
}

static inline double cb_double_at(const guint8 *bytes)
{
    guint64 bits = cb_u64_at(bytes);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void cb_put_unsigned(guint8 *bytes, guint64 value, guint size)
{
    for (guint i = 0; i < size; i++)
        bytes[i] = (guint8)(value >> 8 * i);
}

static inline void cb_put_double(guint8 *bytes, double value)
{
    guint64 bits;
    memcpy(&bits, &value, sizeof bits);
    cb_put_unsigned(bytes, bits, sizeof bits);
}
