#include "search/strategy.h"

#define NESTS 25
#define ABANDON_PROBABILITY 0.25
#define LEVY_EXPONENT 1.5
/* Mantegna's scale for that exponent. */
#define LEVY_SCALE 0.6965745
#define STEP_FACTOR 0.01
#define BOUND 3.0f

typedef struct {
    float action[CB_ACTION_SIZE];
    double reward;
} Nest;

typedef struct {
    Nest nests[NESTS];
    guint batches;
} Colony;

static gpointer begin(CbArena *arena G_GNUC_UNUSED, gsl_rng *random G_GNUC_UNUSED)
{
    return g_new0(Colony, 1);
}

static const Nest *best_nest(const Colony *colony)
{
    const Nest *best = colony->nests;
    for (int i = 1; i < NESTS; i++)
        best = colony->nests[i].reward > best->reward ? &colony->nests[i] : best;
    return best;
}

/* The first nest stays at zero, which is the best curve of the stage before. */
static void scatter(Nest *eggs, gsl_rng *random)
{
    for (int i = 1; i < NESTS; i++)
        for (int j = 0; j < CB_ACTION_SIZE; j++)
            eggs[i].action[j] = gsl_ran_flat(random, -BOUND, BOUND);
}

static double levy_step(gsl_rng *random)
{
    double numerator = gsl_ran_gaussian_ziggurat(random, LEVY_SCALE);
    return numerator / pow(fabs(gsl_ran_gaussian_ziggurat(random, 1)) + 1e-12, 1 / LEVY_EXPONENT);
}

static void fly(const Colony *colony, Nest *eggs, gsl_rng *random)
{
    const Nest *best = best_nest(colony);
    for (int i = 0; i < NESTS; i++)
        for (int j = 0; j < CB_ACTION_SIZE; j++) {
            double step = STEP_FACTOR * levy_step(random) * (eggs[i].action[j] - best->action[j]);
            eggs[i].action[j] += gsl_ran_gaussian_ziggurat(random, 1) * step;
        }
}

static void abandon(const Colony *colony, Nest *eggs, gsl_rng *random)
{
    for (int i = 0; i < NESTS; i++) {
        const Nest *from = &colony->nests[gsl_rng_uniform_int(random, NESTS)];
        const Nest *to = &colony->nests[gsl_rng_uniform_int(random, NESTS)];
        double share = gsl_rng_uniform(random);
        for (int j = 0; j < CB_ACTION_SIZE; j++)
            if (gsl_rng_uniform(random) < ABANDON_PROBABILITY)
                eggs[i].action[j] += share * (to->action[j] - from->action[j]);
    }
}

/* After the first, batches take turns at the two halves of a generation. */
static void run_batch(gpointer state, CbArena *arena, gsl_rng *random)
{
    Colony *colony = state, next = *colony;
    if (colony->batches == 0)
        scatter(next.nests, random);
    else if (colony->batches % 2)
        fly(colony, next.nests, random);
    else
        abandon(colony, next.nests, random);
    cb_arena_begin_batch(arena, NESTS);
    for (int i = 0; i < NESTS; i++) {
        Nest *egg = &next.nests[i];
        for (int j = 0; j < CB_ACTION_SIZE; j++)
            egg->action[j] = CLAMP(egg->action[j], -BOUND, BOUND);
        egg->reward = cb_arena_step(arena, i, 0, egg->action).reward;
        if (colony->batches == 0 || egg->reward >= colony->nests[i].reward)
            colony->nests[i] = *egg;
    }
    colony->batches++;
}

const CbStrategy cb_cuckoo_strategy = {"cuckoo", 1, 61, begin, run_batch, g_free};
