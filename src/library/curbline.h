/* Curbline's road-boundary scores, for other programs. Build with `pkg-config --cflags --libs
 * curbline`.
 *
 * The figures are those of `curbline-cli score` for one patch. A point is (row, col), the origin is
 * top left, and whole numbers are pixel centres. The function keeps no state, and may be called
 * from many threads. */
#ifndef CURBLINE_H
#define CURBLINE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    /* `data` is row, col, row, col… as doubles, line after line. A ring repeats its first point. */
    CURBLINE_LINES,
    /* `data` is a mask of rows × cols samples, row after row. Thin lines are scored as they are.
     * Thick lines, probabilities and logits are first thresholded at one half, and thinned. */
    CURBLINE_MASK_UINT8,
    CURBLINE_MASK_UINT16,
    CURBLINE_MASK_FLOAT,
    CURBLINE_MASK_DOUBLE
} CurblineKind;

typedef struct {
    CurblineKind kind;
    const void *data;
    /* For lines only: how many points each has, and how many lines there are. */
    const size_t *point_counts;
    size_t line_count;
} CurblineBoundary;

/* With no true pixel every figure is NaN. */
typedef struct {
    /* At 2, 5 and 10 px. */
    double precision[3], recall[3], f1[3];
    double naive, apls, ecm;
} CurblineScores;

typedef struct {
    /* As the Topo-boundary script computes them, and as the paper defines them. */
    CurblineScores benchmark, exact;
    /* The predicted mask had to be thinned. */
    int thinned;
    /* Why the call failed, in UTF-8. */
    char error[256];
} CurblineResult;

/* Scores a prediction on an image of rows × cols pixels. Returns 0, or -1 with `result->error` set.
 */
int curbline_score(const CurblineBoundary *truth, const CurblineBoundary *prediction, int rows,
                   int cols, CurblineResult *result);

#ifdef __cplusplus
}
#endif

#endif
