#pragma once

#include "agent/expert.h"

/* A true line's dense pixels without repeats. A ring does not repeat its first. */
typedef struct {
    int count;
    gboolean ring;
    CbPixel *pixels;
    /* The orientation class of the step from each pixel to the next. */
    guint8 *classes;
} CbInstance;

struct CbExpert {
    CbLines *lines;
    CbSize frame;
    CbInstance *instances;
};

static inline int cb_instance_wrap(const CbInstance *instance, int index)
{
    return instance->ring ? (index % instance->count + instance->count) % instance->count
                          : CLAMP(index, 0, instance->count - 1);
}

static inline CbPoint cb_expert_point(const CbExpert *expert, CbCursor cursor, int place)
{
    const CbInstance *instance = &expert->instances[cursor.instance - 1];
    int index = cb_instance_wrap(instance, cursor.origin + cursor.direction * place);
    return cb_point_from_pixel(instance->pixels[index]);
}

/* The line's unit direction, over a few pixels either side. */
CbPoint cb_expert_tangent(const CbExpert *expert, CbCursor cursor, int place);
