#pragma once

#include "agent/expert-policy.h"
#include "agent/tracer.h"
#include "support/support.h"

#define FRAME ((CbSize){300, 400})

static inline CbExpert *expert_of(const char *text)
{
    g_autoptr(CbLines) truth = test_lines(text);
    return cb_expert_new(truth, FRAME);
}

/* From one start, or from the true ones if that is NULL. */
static inline CbTracer *trace_by_rule(const CbExpert *expert, CbSize frame, CbRule rule,
                                      const CbStart *start)
{
    g_autoptr(CbPolicy) policy = cb_expert_policy_new(expert, rule);
    g_autoptr(GArray) starts = start ? g_array_append_vals(cb_start_array_new(), start, 1) : NULL;
    CbTracer *tracer = cb_tracer_new(frame, expert);
    g_assert_true(cb_tracer_run(tracer, policy, starts, NULL, NULL));
    return tracer;
}

#define assert_traced(tracer, expected)                                                            \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autoptr(CbLines) traced = cb_tracer_lines(tracer);                                       \
        assert_lines(traced, expected);                                                            \
    }                                                                                              \
    G_STMT_END

#define assert_point(point, at_row, at_col)                                                        \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_assert_cmpfloat_with_epsilon((point).row, at_row, 1e-9);                                 \
        g_assert_cmpfloat_with_epsilon((point).col, at_col, 1e-9);                                 \
    }                                                                                              \
    G_STMT_END
