/* A model is a safetensors file: the header's length, the header in JSON, then the two arrays. */
#include "learn/model.h"

#include "base/file.h"
#include "base/json.h"
#include "learn/shipped.h"

#include <math.h>

#define FORMAT "curbline-model"
#define VERSION "1"
#define MAX_BYTES ((gsize)16 << 20)

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static json_object *describe_array(gsize first, gsize count)
{
    json_object *array = json_object_new_object(), *shape = json_object_new_array(),
                *span = json_object_new_array();
    json_object_array_add(shape, json_object_new_int64(count));
    json_object_array_add(span, json_object_new_int64(sizeof(float) * first));
    json_object_array_add(span, json_object_new_int64(sizeof(float) * (first + count)));
    json_object_object_add(array, "dtype", json_object_new_string("F32"));
    json_object_object_add(array, "shape", shape);
    json_object_object_add(array, "data_offsets", span);
    return array;
}

static json_object *header_new(const CbModel *model)
{
    g_autofree char *digest = cb_model_digest(model);
    const char *notes[][2] = {
        {"format", FORMAT},          {"version", VERSION},
        {"sha256", digest},          {"infrared", model->infrared ? "used" : "ignored"},
        {"history", model->history}, {"unfinished", model->unfinished}};
    json_object *header = json_object_new_object(), *metadata = json_object_new_object();
    for (guint i = 0; i < G_N_ELEMENTS(notes); i++)
        if (notes[i][1])
            json_object_object_add(metadata, notes[i][0], cb_json_string(notes[i][1]));
    json_object_object_add(header, "__metadata__", metadata);
    gsize encoder = cb_network_size(&cb_encoder_network);
    json_object_object_add(header, "encoder", describe_array(0, encoder));
    json_object_object_add(header, "policy",
                           describe_array(encoder, cb_network_size(&cb_policy_network)));
    return header;
}

gboolean cb_model_save(const CbModel *model, const char *path, GError **error)
{
    g_autoptr(json_object) header = header_new(model);
    g_autoptr(GString) bytes = g_string_new(cb_json_text(header));
    while (bytes->len % sizeof(guint64))
        g_string_append_c(bytes, ' ');
    guint64 length = bytes->len;
    g_string_prepend_len(bytes, (const char *)&length, sizeof length);
    g_string_append_len(bytes, (const char *)model->encoder,
                        sizeof(float) * cb_network_size(&cb_encoder_network));
    g_string_append_len(bytes, (const char *)model->policy,
                        sizeof(float) * cb_network_size(&cb_policy_network));
    return cb_file_write(path, bytes->str, bytes->len, error);
}

static gboolean all_finite(const float *values, const CbNetwork *network)
{
    gsize count = cb_network_size(network), finite = 0;
    for (gsize i = 0; i < count; i++)
        finite += isfinite(values[i]) != 0;
    return finite == count;
}

static CbModel *read_weights(json_object *metadata, const char *data, gsize size, const char *path,
                             GError **error)
{
    gsize encoder = sizeof(float) * cb_network_size(&cb_encoder_network);
    gsize policy = sizeof(float) * cb_network_size(&cb_policy_network);
    if (size != encoder + policy) {
        cb_fail(error, path,
                _("has %zu bytes of weights where %zu belong: it is cut short or damaged"), size,
                encoder + policy);
        return NULL;
    }
    g_autoptr(CbModel) model = g_atomic_rc_box_new0(CbModel);
    *model = (CbModel){
        .encoder = g_memdup2(data, encoder),
        .policy = g_memdup2(data + encoder, policy),
        .infrared = g_strcmp0(cb_json_string_at(metadata, "infrared"), "used") == 0,
        .history = g_strdup(cb_json_string_at(metadata, "history") ?: ""),
        .unfinished = g_strdup(cb_json_string_at(metadata, "unfinished")),
    };
    g_autofree char *digest = cb_model_digest(model);
    if (g_strcmp0(digest, cb_json_string_at(metadata, "sha256")) != 0)
        cb_fail(error, path, _("is damaged: its weights do not match their checksum"));
    else if (!all_finite(model->encoder, &cb_encoder_network) ||
             !all_finite(model->policy, &cb_policy_network))
        cb_fail(error, path, _("has weights that are not finite numbers"));
    else
        return g_steal_pointer(&model);
    return NULL;
}

static CbModel *parse(const char *data, gsize size, const char *path, GError **error)
{
    guint64 length = 0;
    if (size > sizeof length)
        memcpy(&length, data, sizeof length);
    if (length == 0 || length > size - sizeof length)
        length = 0;
    g_autofree char *text = g_strndup(length ? data + sizeof length : "", length);
    g_autoptr(json_object) header = cb_json_parse(text, length, path, NULL);
    json_object *metadata = json_object_object_get(header, "__metadata__");
    if (g_strcmp0(cb_json_string_at(metadata, "format"), FORMAT) != 0)
        cb_fail(error, path, _("is not a Curbline model"));
    else if (g_strcmp0(cb_json_string_at(metadata, "version"), VERSION) != 0)
        cb_fail(error, path, _("is a model of another version, which needs a newer Curbline"));
    else
        return read_weights(metadata, data + sizeof length + length, size - sizeof length - length,
                            path, error);
    return NULL;
}

CbModel *cb_model_load(const char *path, GError **error)
{
    if (!path)
        return parse(cb_shipped_model, cb_shipped_model_end - cb_shipped_model,
                     _("The built-in model"), error);
    g_autoptr(GBytes) bytes = cb_file_read(path, MAX_BYTES, error);
    return bytes ? parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), path, error)
                 : NULL;
}

gboolean cb_model_check_target(const char *path, GError **error)
{
    g_autoptr(CbModel) present = cb_model_load(path, NULL);
    return present || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           cb_fail(error, path, _("is there already and is not a model, so it is not replaced"));
}
