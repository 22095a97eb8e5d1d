#include "trace/agents.h"

#include "agent/expert-policy.h"
#include "agent/external.h"
#include "agent/replay.h"
#include "learn/learned.h"

struct CbAgents {
    CbRecipe recipe;
    GMutex lock;
    CbModel *model;
    /* The CbExternal programs that no agent is using. */
    GAsyncQueue *idle;
};

CbAgents *cb_agents_new(const CbRecipe *recipe)
{
    CbAgents *agents = g_atomic_rc_box_new0(CbAgents);
    agents->recipe = cb_recipe_copy(recipe);
    g_mutex_init(&agents->lock);
    agents->idle = g_async_queue_new_full((GDestroyNotify)cb_external_free);
    return agents;
}

CbAgents *cb_agents_ref(CbAgents *agents)
{
    return g_atomic_rc_box_acquire(agents);
}

static void agents_clear(gpointer data)
{
    CbAgents *agents = data;
    g_async_queue_unref(agents->idle);
    g_clear_pointer(&agents->model, cb_model_unref);
    g_mutex_clear(&agents->lock);
    cb_recipe_clear(&agents->recipe);
}

void cb_agents_unref(CbAgents *agents)
{
    g_atomic_rc_box_release_full(agents, agents_clear);
}

const CbRecipe *cb_agents_recipe(const CbAgents *agents)
{
    return &agents->recipe;
}

static CbModel *load_model(CbAgents *agents, GError **error)
{
    g_mutex_lock(&agents->lock);
    CbModel *model = agents->model = agents->model ?: cb_model_load(agents->recipe.model, error);
    g_mutex_unlock(&agents->lock);
    return model;
}

static CbExternal *borrow_external(CbAgents *agents, GCancellable *cancellable, GError **error)
{
    return g_async_queue_try_pop(agents->idle)
               ?: cb_external_new(agents->recipe.command, agents->recipe.step_seconds, cancellable,
                                  error);
}

static void return_external(CbAgents *agents, CbExternal *external)
{
    if (cb_external_is_alive(external))
        g_async_queue_push(agents->idle, external);
    else
        cb_external_free(external);
}

gboolean cb_agents_prepare(CbAgents *agents, GCancellable *cancellable, GError **error)
{
    if (agents->recipe.policy != CB_POLICY_EXTERNAL)
        return !cb_recipe_needs_model(&agents->recipe) || load_model(agents, error);
    CbExternal *external = borrow_external(agents, cancellable, error);
    if (!external)
        return FALSE;
    return_external(agents, external);
    return TRUE;
}

json_object *cb_agents_record(CbAgents *agents, gboolean steered)
{
    CbModel *model = cb_recipe_needs_model(&agents->recipe) ? load_model(agents, NULL) : NULL;
    g_autofree char *digest = model ? cb_model_digest(model) : NULL;
    return cb_recipe_record(&agents->recipe, digest, steered);
}

CbGround cb_ground_copy(const CbGround *ground)
{
    return (CbGround){cb_dataset_ref(ground->dataset), ground->patch, ground->frame,
                      ground->expert ? cb_expert_ref(ground->expert) : NULL};
}

void cb_ground_clear(CbGround *ground)
{
    g_clear_pointer(&ground->dataset, cb_dataset_unref);
    g_clear_pointer(&ground->expert, cb_expert_unref);
}

static const char *name_of(const CbGround *ground)
{
    return cb_dataset_name(ground->dataset, ground->patch);
}

static gboolean require_truth(const CbGround *ground, GError **error)
{
    return ground->expert || cb_fail(error, name_of(ground),
                                     _("has no labels, which the expert and true starts need"));
}

static CbPolicy *learned_policy_new(CbAgent *agent, GError **error)
{
    g_autofree char *path =
        cb_dataset_path(agent->ground.dataset, agent->ground.patch, CB_FILE_IMAGE);
    CbModel *model = load_model(agent->maker, error);
    g_autoptr(CbImage) image = model ? cb_image_open(path, error) : NULL;
    return image ? cb_learned_policy_new(model, image, agent->jobs) : NULL;
}

static CbPolicy *replay_policy_new(CbAgent *agent, GError **error)
{
    g_autoptr(CbLines) record = cb_replay_read(agent->maker->recipe.run, name_of(&agent->ground),
                                               agent->ground.frame, error);
    return record ? cb_replay_policy_new(record) : NULL;
}

static CbPolicy *external_policy_new(CbAgent *agent, GCancellable *cancellable, GError **error)
{
    const CbGround *ground = &agent->ground;
    g_autofree char *path = cb_dataset_has(ground->dataset, ground->patch, CB_FILE_IMAGE)
                                ? cb_dataset_path(ground->dataset, ground->patch, CB_FILE_IMAGE)
                                : NULL;
    agent->external = borrow_external(agent->maker, cancellable, error);
    return agent->external ? cb_external_policy_new(agent->external, name_of(ground), path,
                                                    ground->frame, cancellable, error)
                           : NULL;
}

static CbPolicy *policy_new(CbAgent *agent, GCancellable *cancellable, GError **error)
{
    CbPolicyKind kind = agent->maker->recipe.policy;
    if (kind == CB_POLICY_LEARNED)
        return learned_policy_new(agent, error);
    if (kind == CB_POLICY_REPLAY)
        return replay_policy_new(agent, error);
    if (kind == CB_POLICY_EXTERNAL)
        return external_policy_new(agent, cancellable, error);
    CbRule rule = kind == CB_POLICY_ICURB ? CB_RULE_ICURB : CB_RULE_ENHANCED;
    return require_truth(&agent->ground, error) ? cb_expert_policy_new(agent->ground.expert, rule)
                                                : NULL;
}

CbAgent *cb_agent_new(CbAgents *agents, const CbGround *ground, guint jobs,
                      GCancellable *cancellable, GError **error)
{
    g_autoptr(CbAgent) agent = g_new(CbAgent, 1);
    *agent = (CbAgent){cb_ground_copy(ground), NULL, cb_agents_ref(agents), jobs};
    agent->policy = policy_new(agent, cancellable, error);
    return agent->policy ? g_steal_pointer(&agent) : NULL;
}

void cb_agent_free(CbAgent *agent)
{
    g_clear_pointer(&agent->policy, cb_policy_free);
    if (agent->external)
        return_external(agent->maker, agent->external);
    cb_agents_unref(agent->maker);
    cb_ground_clear(&agent->ground);
    g_free(agent);
}

GArray *cb_agent_starts(CbAgent *agent, CbStartsKind kind, GCancellable *cancellable,
                        GError **error)
{
    if (kind == CB_STARTS_PLACED)
        return cb_start_array_new();
    if (kind == CB_STARTS_TRUTH)
        return require_truth(&agent->ground, error) ? cb_expert_starts(agent->ground.expert) : NULL;
    if (!cb_policy_is_expert(agent->maker->recipe.policy))
        return agent->policy->class->starts(agent->policy, cancellable, error);
    g_autoptr(CbPolicy) learned = learned_policy_new(agent, error);
    return learned ? learned->class->starts(learned, cancellable, error) : NULL;
}
