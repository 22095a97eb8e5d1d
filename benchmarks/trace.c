/* Times the tracing loop with the expert, in CPU time, on ever larger grids of rounded blocks. */

#include "agent/expert-policy.h"
#include "agent/tracer.h"

#include <stdio.h>
#include <time.h>

#define BLOCK_PX 250
#define ROAD_PX 60
#define CUT_PX 18

static CbLines *blocks(int side)
{
    static const double low = ROAD_PX, high = BLOCK_PX - 1;
    const CbPoint outline[] = {{low, low + CUT_PX},   {low, high - CUT_PX},  {low + CUT_PX, high},
                               {high - CUT_PX, high}, {high, high - CUT_PX}, {high, low + CUT_PX},
                               {high - CUT_PX, low},  {low + CUT_PX, low},   {low, low + CUT_PX}};
    GPtrArray *lines = cb_line_array_new();
    for (int row = 0; row < side; row += BLOCK_PX) {
        for (int col = 0; col < side; col += BLOCK_PX) {
            CbPoint points[G_N_ELEMENTS(outline)];
            for (guint i = 0; i < G_N_ELEMENTS(outline); i++)
                points[i] = cb_point_add(outline[i], (CbPoint){row, col});
            g_ptr_array_add(lines, cb_line_new(points, G_N_ELEMENTS(points)));
        }
    }
    return cb_lines_new_take(lines);
}

int main(void)
{
    static const int sides[] = {1000, 4000, 12000, 40000};
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        CbSize frame = {sides[i], sides[i]};
        g_autoptr(CbLines) truth = blocks(sides[i]);
        clock_t began = clock();
        g_autoptr(CbExpert) expert = cb_expert_new(truth, frame);
        g_autoptr(CbPolicy) policy = cb_expert_policy_new(expert, CB_RULE_ENHANCED);
        g_autoptr(CbTracer) tracer = cb_tracer_new(frame, expert);
        cb_tracer_run(tracer, policy, NULL, NULL, NULL);
        double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
        guint steps;
        cb_tracer_steps(tracer, &steps);
        printf("%5d px a side: %8u steps in %8.1f ms, %.2f us a step\n", sides[i], steps,
               1e3 * seconds, 1e6 * seconds / steps);
    }
    return 0;
}
