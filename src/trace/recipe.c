#include "trace/recipe.h"

#define RECORD_VERSION 1

const char *const cb_policy_names[] = {"learned", "expert", "icurb", "replay", "external", NULL};
const char *const cb_starts_names[] = {"predicted", "truth", "placed", NULL};

CbRecipe cb_recipe_copy(const CbRecipe *recipe)
{
    CbRecipe copy = *recipe;
    copy.model = g_strdup(recipe->model);
    copy.command = g_strdup(recipe->command);
    copy.run = recipe->run ? cb_run_ref(recipe->run) : NULL;
    return copy;
}

void cb_recipe_clear(CbRecipe *recipe)
{
    g_clear_pointer(&recipe->model, g_free);
    g_clear_pointer(&recipe->command, g_free);
    g_clear_pointer(&recipe->run, cb_run_unref);
}

CbVoice cb_policy_voice(CbPolicyKind policy)
{
    static const CbVoice voices[] = {CB_VOICE_MODEL, CB_VOICE_ENHANCED, CB_VOICE_ICURB,
                                     CB_VOICE_RECORD, CB_VOICE_MODEL};
    return voices[policy];
}

char *cb_recipe_title(const CbRecipe *recipe, const char *patch_name)
{
    static const char *const titles[] = {N_("%s · learned policy"),
                                         N_("%s · enhanced-iCurb expert"), N_("%s · iCurb expert"),
                                         N_("%s · replay"), N_("%s · external policy")};
    g_autofree char *name = g_filename_display_name(patch_name);
    return g_strdup_printf(_(titles[recipe->policy]), name);
}

static void add_text(json_object *record, const char *key, const char *text)
{
    json_object_object_add(record, key, text ? cb_json_string(text) : NULL);
}

/* A model is trained again under the same name, so its content tells runs apart. */
static void add_model(json_object *record, const char *path, const char *digest)
{
    g_autofree char *name = path ? g_path_get_basename(path) : g_strdup("shipped");
    add_text(record, "model", name);
    add_text(record, "model_sha256", digest);
}

json_object *cb_recipe_record(const CbRecipe *recipe, const char *model_digest, gboolean steered)
{
    json_object *record = json_object_new_object();
    gboolean own_starts =
        recipe->policy == CB_POLICY_REPLAY && recipe->starts == CB_STARTS_PREDICTED;
    add_text(record, "tracer", "curbline");
    json_object_object_add(record, "version", json_object_new_int(RECORD_VERSION));
    add_text(record, "policy", cb_policy_names[recipe->policy]);
    add_text(record, "starts",
             own_starts ? cb_run_starts(recipe->run) : cb_starts_names[recipe->starts]);
    if (cb_recipe_needs_model(recipe))
        add_model(record, recipe->model, model_digest);
    else
        add_text(record, "model",
                 recipe->policy == CB_POLICY_EXTERNAL ? recipe->command
                 : recipe->policy == CB_POLICY_REPLAY ? cb_run_name(recipe->run)
                                                      : NULL);
    if (steered)
        json_object_object_add(record, "steered", json_object_new_boolean(TRUE));
    return record;
}
