#include "agent/external.h"

#include "base/limits.h"

/* Loading a model, encoding an image or finding starts may take this many times a step's limit. */
#define SLOW_FACTOR 12

struct CbExternal {
    CbChild *child;
    double step_seconds;
    GStrv channels;
};

typedef struct {
    CbPolicy policy;
    CbExternal *external;
} ExternalPolicy;

static json_object *question_new(const char *type)
{
    json_object *question = json_object_new_object();
    json_object_object_add(question, "type", json_object_new_string(type));
    return question;
}

static json_object *pair_new(json_object *first, json_object *second)
{
    json_object *pair = json_object_new_array_ext(2);
    json_object_array_add(pair, first);
    json_object_array_add(pair, second);
    return pair;
}

static json_object *point_new(CbPoint point)
{
    return pair_new(cb_json_number(point.row), cb_json_number(point.col));
}

static void add_size(json_object *question, CbSize size)
{
    json_object_object_add(question, "rows", json_object_new_int(size.rows));
    json_object_object_add(question, "cols", json_object_new_int(size.cols));
}

static gboolean is_list_of(const json_object *value, gsize length)
{
    return cb_json_is_array(value) && json_object_array_length(value) == length;
}

static gboolean read_number(const json_object *value, double most, double *number)
{
    *number = cb_json_is_number(value) ? json_object_get_double(value) : NAN;
    return fabs(*number) <= most;
}

static gboolean read_point(const json_object *value, CbPoint *point)
{
    return is_list_of(value, 2) &&
           read_number(json_object_array_get_idx(value, 0), CB_MAX_COORDINATE, &point->row) &&
           read_number(json_object_array_get_idx(value, 1), CB_MAX_COORDINATE, &point->col);
}

static gboolean refuse(const CbExternal *external, const char *key, const char *wanted,
                       GError **error)
{
    return cb_fail(error, cb_child_command(external->child), _("“%s” in its answer must be %s"),
                   key, wanted);
}

static json_object *ask_slow(CbExternal *external, json_object *question, GCancellable *cancellable,
                             GError **error)
{
    return cb_child_ask(external->child, question, SLOW_FACTOR * external->step_seconds,
                        cancellable, error);
}

static gboolean read_greeting(CbExternal *external, json_object *answer, GError **error)
{
    json_object *version = json_object_object_get(answer, "protocol");
    json_object *names = json_object_object_get(answer, "channels");
    if (!cb_json_is_number(version) || json_object_get_double(version) != CB_PROTOCOL_VERSION)
        return refuse(external, "protocol", G_STRINGIFY(CB_PROTOCOL_VERSION), error);
    gsize count = cb_json_is_array(names) ? json_object_array_length(names) : 0;
    gboolean valid = !names || (cb_json_is_array(names) && count <= CB_MAX_CHANNELS);
    external->channels = valid && count ? g_new0(char *, count + 1) : NULL;
    for (gsize i = 0; valid && i < count; i++) {
        json_object *name = json_object_array_get_idx(names, i);
        valid = json_object_is_type(name, json_type_string);
        external->channels[i] = valid ? g_utf8_make_valid(json_object_get_string(name), -1) : NULL;
    }
    return valid || refuse(external, "channels", _("a list of at most 64 names"), error);
}

CbExternal *cb_external_new(const char *command, double step_seconds, GCancellable *cancellable,
                            GError **error)
{
    g_autoptr(CbExternal) external = g_new(CbExternal, 1);
    *external = (CbExternal){cb_child_new(command, error), step_seconds};
    if (!external->child)
        return NULL;
    g_autoptr(json_object) question = question_new("hello");
    json_object_object_add(question, "protocol", json_object_new_int(CB_PROTOCOL_VERSION));
    g_autoptr(json_object) answer = ask_slow(external, question, cancellable, error);
    return answer && read_greeting(external, answer, error) ? g_steal_pointer(&external) : NULL;
}

void cb_external_free(CbExternal *external)
{
    g_clear_pointer(&external->child, cb_child_free);
    g_strfreev(external->channels);
    g_free(external);
}

gboolean cb_external_is_alive(const CbExternal *external)
{
    return cb_child_is_alive(external->child);
}

static gboolean read_start(json_object *value, CbStart *start)
{
    json_object *heading = NULL, *two_way = NULL, *at = value;
    *start = (CbStart){.predicted = TRUE};
    if (json_object_is_type(value, json_type_object)) {
        at = json_object_object_get(value, "at");
        heading = json_object_object_get(value, "heading");
        two_way = json_object_object_get(value, "two_way");
    }
    if (!read_point(at, &start->at) || (heading && !read_point(heading, &start->heading)))
        return FALSE;
    start->heading = cb_point_unit(start->heading);
    start->two_way = json_object_get_boolean(two_way);
    return TRUE;
}

static GArray *starts(CbPolicy *policy, GCancellable *cancellable, GError **error)
{
    CbExternal *external = ((ExternalPolicy *)policy)->external;
    g_autoptr(json_object) question = question_new("starts");
    g_autoptr(json_object) answer = ask_slow(external, question, cancellable, error);
    if (!answer)
        return NULL;
    json_object *list = json_object_object_get(answer, "starts");
    gboolean valid = cb_json_is_array(list);
    g_autoptr(GArray) all =
        g_array_set_size(cb_start_array_new(), valid ? json_object_array_length(list) : 0);
    for (guint i = 0; valid && i < all->len; i++)
        valid = read_start(json_object_array_get_idx(list, i), &g_array_index(all, CbStart, i));
    if (valid)
        return g_steal_pointer(&all);
    refuse(external, "starts", _("a list of [row, col], or of objects with one under “at”"), error);
    return NULL;
}

static json_object *step_question_new(const CbStance *stance, const CbTrail *trail)
{
    json_object *question = question_new("step"), *segments = json_object_new_array();
    json_object_object_add(question, "at", point_new(stance->at));
    json_object_object_add(question, "previous", point_new(stance->previous));
    json_object_object_add(question, "heading", point_new(stance->heading));
    json_object_object_add(question, "step", json_object_new_int64(stance->step));
    const GArray *near = cb_trail_near(trail, stance->at, CB_ATTENTION_REACH + 1);
    for (guint i = 0; i < near->len; i++) {
        CbSegment segment = g_array_index(near, CbSegment, i);
        json_object_array_add(segments, pair_new(point_new(segment.a), point_new(segment.b)));
    }
    json_object_object_add(question, "trail", segments);
    return question;
}

static gboolean decide(CbPolicy *policy, const CbStance *stance, const CbTrail *trail,
                       CbDecision *decision, GCancellable *cancellable, GError **error)
{
    CbExternal *external = ((ExternalPolicy *)policy)->external;
    g_autoptr(json_object) question = step_question_new(stance, trail);
    g_autoptr(json_object) answer =
        cb_child_ask(external->child, question, external->step_seconds, cancellable, error);
    if (!answer)
        return FALSE;
    json_object *stop = json_object_object_get(answer, "stop");
    json_object *next = json_object_object_get(answer, "next");
    *decision = (CbDecision){stance->at, json_object_get_boolean(stop)};
    if (stop && !json_object_is_type(stop, json_type_boolean) &&
        (!read_number(stop, 1, &decision->stop) || decision->stop < 0))
        return refuse(external, "stop", _("a number from 0 to 1"), error);
    if ((next || !cb_decision_stops(*decision)) && !read_point(next, &decision->next))
        return refuse(external, "next", _("[row, col], both finite"), error);
    return TRUE;
}

static gboolean read_plane(const json_object *plane, gsize area, float *values)
{
    gboolean valid = is_list_of(plane, area);
    for (gsize i = 0; valid && i < area; i++) {
        double value;
        valid = read_number(json_object_array_get_idx(plane, i), G_MAXFLOAT, &value);
        values[i] = valid ? (float)value : 0;
    }
    return valid;
}

static gboolean read_features(CbPolicy *policy, CbRect window, float *planes,
                              GCancellable *cancellable, GError **error)
{
    CbExternal *external = ((ExternalPolicy *)policy)->external;
    g_autoptr(json_object) question = question_new("features");
    json_object_object_add(question, "origin", point_new(cb_point_from_pixel(window.origin)));
    add_size(question, window.size);
    g_autoptr(json_object) answer =
        cb_child_ask(external->child, question, external->step_seconds, cancellable, error);
    if (!answer)
        return FALSE;
    json_object *list = json_object_object_get(answer, "planes");
    gsize count = cb_policy_channel_count(policy), area = cb_rect_area(window);
    gboolean valid = is_list_of(list, count);
    for (gsize i = 0; valid && i < count; i++)
        valid = read_plane(json_object_array_get_idx(list, i), area, planes + i * area);
    return valid ||
           refuse(external, "planes", _("a list of rows × cols numbers for each channel"), error);
}

static void free_policy(CbPolicy *policy)
{
    g_free(policy);
}

CbPolicy *cb_external_policy_new(CbExternal *external, const char *patch_name,
                                 const char *image_path, CbSize frame, GCancellable *cancellable,
                                 GError **error)
{
    static const CbPolicyClass class = {"external", starts, decide, read_features, free_policy};
    g_autoptr(json_object) question = question_new("patch");
    json_object_object_add(question, "name", cb_json_string(patch_name));
    json_object_object_add(question, "image", image_path ? cb_json_string(image_path) : NULL);
    add_size(question, frame);
    g_autoptr(json_object) answer = ask_slow(external, question, cancellable, error);
    if (!answer)
        return NULL;
    ExternalPolicy *self = g_new(ExternalPolicy, 1);
    *self = (ExternalPolicy){{&class, (const char *const *)external->channels}, external};
    return &self->policy;
}
