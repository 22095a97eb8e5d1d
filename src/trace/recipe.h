#pragma once

#include "agent/appraisal.h"
#include "base/json.h"
#include "dataset/run.h"

/* In the order of their names. */
typedef enum {
    CB_POLICY_LEARNED,
    CB_POLICY_EXPERT,
    CB_POLICY_ICURB,
    CB_POLICY_REPLAY,
    CB_POLICY_EXTERNAL,
} CbPolicyKind;

/* The expert predicts no starts, and is given the learned model's. A replay's are its record's. */
typedef enum { CB_STARTS_PREDICTED, CB_STARTS_TRUTH, CB_STARTS_PLACED } CbStartsKind;

/* As the command line and run.json spell them, ending with NULL. */
extern const char *const cb_policy_names[], *const cb_starts_names[];

/* How to trace. */
typedef struct {
    CbPolicyKind policy;
    CbStartsKind starts;
    /* A model file, or NULL for the one that ships. */
    char *model;
    /* What is replayed. */
    CbRun *run;
    /* The external program, and the seconds that it may take over a step. */
    char *command;
    double step_seconds;
} CbRecipe;

CbRecipe cb_recipe_copy(const CbRecipe *recipe);
void cb_recipe_clear(CbRecipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbRecipe, cb_recipe_clear)

static inline gboolean cb_policy_is_expert(CbPolicyKind policy)
{
    return policy == CB_POLICY_EXPERT || policy == CB_POLICY_ICURB;
}

static inline CbStartsKind cb_policy_usual_starts(CbPolicyKind policy)
{
    return cb_policy_is_expert(policy) ? CB_STARTS_TRUTH : CB_STARTS_PREDICTED;
}

static inline gboolean cb_recipe_needs_truth(const CbRecipe *recipe)
{
    return cb_policy_is_expert(recipe->policy) || recipe->starts == CB_STARTS_TRUTH;
}

static inline gboolean cb_recipe_needs_model(const CbRecipe *recipe)
{
    return recipe->policy == CB_POLICY_LEARNED ||
           (cb_policy_is_expert(recipe->policy) && recipe->starts == CB_STARTS_PREDICTED);
}

CbVoice cb_policy_voice(CbPolicyKind policy);

/* A caption that names the patch and the policy. */
char *cb_recipe_title(const CbRecipe *recipe, const char *patch_name);

/* For cb_agents_record(). */
json_object *cb_recipe_record(const CbRecipe *recipe, const char *model_digest, gboolean steered);
