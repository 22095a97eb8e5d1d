#pragma once

#include "highway/series.h"

#define CB_SHORTEST_PIECE 1.0

/* One polynomial of a series. In a profile, a line is a grade and an arc is a parabola. Value and
 * slope are continuous from piece to piece, and so is curvature at both ends of a spiral. */
typedef struct {
    CbElementKind kind;
    double start, end;
    /* At the start. `change` is the rate at which the curvature changes. */
    double value, slope, curvature, change;
    /* Its start may not move; its curvature may not change. */
    bool pinned, locked;
} CbPiece;

/* A layout is a GArray of CbPiece, end to end. */
static inline CbPiece *cb_pieces(const GArray *layout)
{
    return (CbPiece *)layout->data;
}

static inline double cb_piece_value(const CbPiece *piece, double station)
{
    double u = station - piece->start;
    return piece->value + u * (piece->slope + u * (piece->curvature / 2 + u * piece->change / 6));
}

static inline double cb_piece_slope(const CbPiece *piece, double station)
{
    double u = station - piece->start;
    return piece->slope + u * (piece->curvature + u * piece->change / 2);
}

static inline double cb_piece_curvature(const CbPiece *piece, double station)
{
    return piece->curvature + (station - piece->start) * piece->change;
}

/* What a search may do: anything to a plan or to a profile, only cut a plan's spirals, or only
 * make grades of the parabolas that hardly differ from one. */
typedef enum {
    CB_SEARCH_PLAN,
    CB_SEARCH_PROFILE,
    CB_SEARCH_SPIRALS,
    CB_SEARCH_GRADES
} CbLayoutSearch;

/* Adds, drops and changes pieces until they are those that the series supports, and fits them.
 * Cancelling cuts the search short. */
void cb_layout_improve(GArray *layout, CbSeries series, CbLayoutSearch search,
                       GCancellable *cancellable);

/* A first guess, by dynamic programming over pieces that need not meet. Nothing is fitted. */
GArray *cb_layout_partition(CbSeries series, CbPlane plane, double from, double to);

/* What the pieces' parameters must gain, in squared standard errors, to be worth having. */
double cb_layout_price(const CbPiece *pieces, guint count);

/* The kinds and breaks of a chain. Nothing is fitted. */
GArray *cb_layout_of_chain(const CbChain *chain, CbPlane plane);

/* Sets the stations that a layout spans, dropping pieces that fall outside. */
void cb_layout_span(GArray *layout, double from, double to);
