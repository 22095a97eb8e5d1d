#pragma once

#include <glib.h>

/* Random numbers that cost nothing to seed. In a synthetic world every object carries its own dice,
 * so it looks the same from each patch that sees it, whatever else that patch draws or skips. */
typedef struct {
    guint64 state;
} Dice;

/* SplitMix64. */
static inline guint64 dice_next(Dice *dice)
{
    guint64 bits = dice->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static inline Dice dice_fork(Dice *dice)
{
    return (Dice){dice_next(dice)};
}

/* Dice that depend on two numbers and nothing else, such as a row and a column. */
static inline Dice dice_at(guint32 first, guint32 second)
{
    return dice_fork(&(Dice){(guint64)first << 32 | second});
}

static inline double dice_range(Dice *dice, double low, double high)
{
    return low + (high - low) * 0x1p-53 * (gint64)(dice_next(dice) >> 11);
}

static inline double dice_spread(Dice *dice, double reach)
{
    return dice_range(dice, -reach, reach);
}

static inline gboolean dice_chance(Dice *dice, double probability)
{
    return dice_range(dice, 0, 1) < probability;
}

static inline int dice_below(Dice *dice, guint count)
{
    return (int)(dice_next(dice) % count);
}

static inline int dice_sign(Dice *dice)
{
    return dice_below(dice, 2) * 2 - 1;
}

#define dice_pick(dice, array) ((array)[dice_below(dice, G_N_ELEMENTS(array))])
