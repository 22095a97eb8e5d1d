#include "demo/texture.h"

#include "base/dice.h"

static float ease(int position, int cell)
{
    float share = (float)(position % cell) / cell;
    return share * share * (3 - 2 * share);
}

/* Random values `cell` pixels apart, eased between. Each octave is shifted,
 * so that no grid shows. */
static void add_octave(float values[TEXTURE_SIDE][TEXTURE_SIDE], int cell, float weight)
{
    int cells = TEXTURE_SIDE / cell;
    Dice dice = dice_at(cell, 0);
    g_autofree float *knots = g_new0(float, (gsize)cells *cells);
    for (int i = 0; i < cells * cells; i++)
        knots[i] = dice_spread(&dice, weight);
    int shift = dice_below(&dice, TEXTURE_SIDE);
    for (int row = 0; row < TEXTURE_SIDE; row++) {
        int above = row / cell * cells, below = (row / cell + 1) % cells * cells;
        float down = ease(row, cell), *line = values[texture_wrap(row + shift)];
        for (int left = 0; left < cells; left++) {
            int right = (left + 1) % cells;
            float from = knots[above + left] + (knots[below + left] - knots[above + left]) * down;
            float to = knots[above + right] + (knots[below + right] - knots[above + right]) * down;
            for (int i = 0; i < cell; i++)
                line[texture_wrap(left * cell + i + shift)] += from + (to - from) * ease(i, cell);
        }
    }
}

static gpointer create_texture(G_GNUC_UNUSED gpointer unused)
{
    static Texture texture;
    add_octave(texture.grain, 2, 0.7F);
    add_octave(texture.grain, 4, 0.55F);
    add_octave(texture.grain, 8, 0.45F);
    for (int cell = 16; cell <= 128; cell *= 2)
        add_octave(texture.blotches, cell, 0.45F);
    return &texture;
}

const Texture *demo_texture(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, create_texture, NULL);
}
