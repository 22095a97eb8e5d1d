#pragma once

#include "base/dice.h"
#include "geometry/point.h"

/* A place and a unit heading. Its x runs ahead and its y to the right, as seen on screen. */
typedef struct {
    CbPoint at, ahead;
} Pose;

/* A rectangle round a pose, with its length along x. */
typedef struct {
    Pose pose;
    double length, width;
} Rect;

static inline CbPoint heading(double angle)
{
    return (CbPoint){sin(angle), cos(angle)};
}

static inline CbPoint right_of(CbPoint ahead)
{
    return (CbPoint){ahead.col, -ahead.row};
}

static inline CbPoint pose_point(Pose pose, double x, double y)
{
    CbPoint step =
        cb_point_add(cb_point_scale(pose.ahead, x), cb_point_scale(right_of(pose.ahead), y));
    return cb_point_add(pose.at, step);
}

static inline double pose_x(Pose pose, CbPoint point)
{
    return cb_point_dot(cb_point_sub(point, pose.at), pose.ahead);
}

static inline double pose_y(Pose pose, CbPoint point)
{
    return cb_point_dot(cb_point_sub(point, pose.at), right_of(pose.ahead));
}

static inline Pose pose_move(Pose pose, double x, double y)
{
    return (Pose){pose_point(pose, x, y), pose.ahead};
}

static inline Pose pose_turn(Pose pose, double angle)
{
    return (Pose){pose.at, pose_point((Pose){.ahead = pose.ahead}, cos(angle), sin(angle))};
}

/* The pose itself for a positive side, and turned about for a negative one. */
static inline Pose pose_facing(Pose pose, int side)
{
    return (Pose){pose.at, cb_point_scale(pose.ahead, side)};
}

static inline Rect rect_at(Pose pose, double x, double y, double length, double width)
{
    return (Rect){pose_move(pose, x, y), length, width};
}

/* x and y run from -1 to 1 between the edges. */
static inline CbPoint rect_point(Rect rect, double x, double y)
{
    return pose_point(rect.pose, x * rect.length / 2, y * rect.width / 2);
}

/* Clockwise, and round again past the fourth. */
static inline CbPoint rect_corner(Rect rect, int corner)
{
    return rect_point(rect, (corner + 1) & 2 ? 1 : -1, corner & 2 ? 1 : -1);
}

static inline Rect rect_grow(Rect rect, double margin)
{
    return (Rect){rect.pose, rect.length + 2 * margin, rect.width + 2 * margin};
}

/* The same area, with its pose turned a quarter. */
static inline Rect rect_turn(Rect rect)
{
    return (Rect){{rect.pose.at, right_of(rect.pose.ahead)}, rect.width, rect.length};
}

static inline gboolean rect_contains(Rect rect, CbPoint point)
{
    return fabs(pose_x(rect.pose, point)) < rect.length / 2 &&
           fabs(pose_y(rect.pose, point)) < rect.width / 2;
}

static inline CbBox rect_bounds(Rect rect)
{
    return cb_box_around(rect.pose.at, (rect.length + rect.width) / 2);
}

/* A rectangle of the given size somewhere inside another. */
static inline Rect rect_within(Rect outer, double length, double width, Dice *dice)
{
    length = MIN(length, outer.length);
    width = MIN(width, outer.width);
    double x = dice_spread(dice, (outer.length - length) / 2);
    return rect_at(outer.pose, x, dice_spread(dice, (outer.width - width) / 2), length, width);
}
