#include "highway/fit-json.h"

#include "base/file.h"
#include "base/limits.h"

static const char *const sections[] = {"centre", "edges", "filled"};

static void add_number(json_object *object, const char *key, double value)
{
    json_object_object_add(object, key, cb_json_number(value));
}

static void add_support(json_object *object, CbSupport support)
{
    add_number(object, "points", support.points);
    add_number(object, "rms", support.rms);
    add_number(object, "coverage", support.coverage);
}

static json_object *parameters_to_json(const CbElement *element)
{
    json_object *object = json_object_new_object();
    for (guint i = 0; i < CB_ELEMENT_PARAMETERS; i++)
        add_number(object, cb_element_parameter_name(i), cb_element_get(element, i));
    return object;
}

static json_object *element_to_json(const CbCurve *curve, guint index)
{
    const CbElement *element = &curve->chain->elements[index];
    json_object *object = parameters_to_json(element);
    json_object_object_add(object, "kind",
                           json_object_new_string(cb_element_kind_name(cb_element_kind(element))));
    add_number(object, "station", curve->chain->stations[index]);
    add_number(object, "radius", cb_element_radius(element));
    add_support(object, curve->supports[index]);
    if (!isnan(curve->errors[index].h))
        json_object_object_add(object, "errors", parameters_to_json(&curve->errors[index]));
    return object;
}

static json_object *curve_to_json(const CbCurve *curve)
{
    json_object *object = json_object_new_object(), *elements = json_object_new_array();
    add_number(object, "length", curve->chain->length);
    add_number(object, "width", curve->width);
    json_object_object_add(object, "section", json_object_new_string(sections[curve->section]));
    add_number(object, "alignment", curve->alignment);
    add_support(object, curve->support);
    for (guint i = 0; i < curve->chain->count; i++)
        json_object_array_add(elements, element_to_json(curve, i));
    json_object_object_add(object, "elements", elements);
    return object;
}

json_object *cb_fit_to_json(const CbFit *fit)
{
    json_object *root = json_object_new_object(), *curves = json_object_new_array();
    add_number(root, "version", CB_CURVES_VERSION);
    if (fit->method)
        json_object_object_add(root, "method", cb_json_string(fit->method));
    for (guint i = 0; i < fit->count; i++)
        json_object_array_add(curves, curve_to_json(&fit->curves[i]));
    json_object_object_add(root, "curves", curves);
    if (fit->constraint_count)
        json_object_object_add(root, "constraints",
                               cb_constraints_to_json(fit->constraints, fit->constraint_count));
    return root;
}

gboolean cb_fit_write(const CbFit *fit, const char *path, GError **error)
{
    g_autoptr(json_object) root = cb_fit_to_json(fit);
    g_autofree char *text = g_strconcat(cb_json_pretty_text(root), "\n", NULL);
    return cb_file_write(path, text, strlen(text), error);
}

static double number_at(json_object *object, const char *key)
{
    json_object *value = json_object_object_get(object, key);
    return cb_json_is_number(value) ? json_object_get_double(value) : NAN;
}

/* For the measurements, which a file may leave out. */
static double amount_at(json_object *object, const char *key, double most, double otherwise)
{
    double value = number_at(object, key);
    return value >= 0 && value <= most ? value : otherwise;
}

static CbElement read_parameters(json_object *object)
{
    CbElement element = {0};
    for (guint i = 0; i < CB_ELEMENT_PARAMETERS; i++)
        cb_element_set(&element, i, number_at(object, cb_element_parameter_name(i)));
    return element;
}

static const char *wrong_parameter(const CbElement *element)
{
    for (guint i = 0; i < CB_ELEMENT_PARAMETERS; i++)
        if (!(fabs(cb_element_get(element, i)) <= CB_MAX_CURVE_PARAMETER))
            return cb_element_parameter_name(i);
    return element->h < 0 ? "h" : NULL;
}

static CbChain *read_chain(json_object *list, guint curve, double *length, const char *path,
                           GError **error)
{
    guint count = cb_json_is_array(list) ? json_object_array_length(list) : 0;
    if (!count) {
        cb_fail(error, path, _("curve %u has no elements"), curve + 1);
        return NULL;
    }
    g_autofree CbElement *elements = g_new(CbElement, count);
    for (guint i = 0; i < count; i++) {
        elements[i] = read_parameters(json_object_array_get_idx(list, i));
        const char *wrong = wrong_parameter(&elements[i]);
        if (wrong) {
            cb_fail(error, path, _("element %u of curve %u has no valid “%s”"), i + 1, curve + 1,
                    wrong);
            return NULL;
        }
        *length += elements[i].h;
    }
    if (*length <= CB_MAX_CURVE_METRES)
        return cb_chain_new(elements, count);
    cb_fail(error, path, _("the curves are longer than the limit of %d km"),
            CB_MAX_CURVE_METRES / 1000);
    return NULL;
}

static CbSupport read_support(json_object *object)
{
    return (CbSupport){amount_at(object, "points", G_MAXINT, 0),
                       amount_at(object, "rms", G_MAXFLOAT, NAN),
                       amount_at(object, "coverage", 1, 0)};
}

static void read_measurements(json_object *object, CbCurve *curve)
{
    curve->width = amount_at(object, "width", G_MAXFLOAT, 0);
    curve->alignment = amount_at(object, "alignment", G_MAXINT, curve->alignment);
    curve->support = read_support(object);
    for (guint i = 0; i < G_N_ELEMENTS(sections); i++)
        if (g_strcmp0(cb_json_string_at(object, "section"), sections[i]) == 0)
            curve->section = i;
    for (guint i = 0; i < curve->chain->count; i++) {
        json_object *element =
            json_object_array_get_idx(json_object_object_get(object, "elements"), i);
        curve->supports[i] = read_support(element);
        curve->errors[i] = read_parameters(json_object_object_get(element, "errors"));
    }
}

static gboolean check_root(json_object *root, const char *path, GError **error)
{
    if (json_object_object_get(root, "version") && number_at(root, "version") != CB_CURVES_VERSION)
        return cb_fail(error, path,
                       _("not version %d of the curves format; a newer Curbline may read it"),
                       CB_CURVES_VERSION);
    return cb_json_is_array(json_object_object_get(root, "curves")) ||
           cb_fail(error, path, _("not a curves file: it has no list of “curves”"));
}

CbFit *cb_fit_from_json(json_object *root, const char *path, GError **error)
{
    if (!check_root(root, path, error))
        return NULL;
    json_object *curves = json_object_object_get(root, "curves");
    g_autoptr(GPtrArray) chains = g_ptr_array_new_with_free_func((GDestroyNotify)cb_chain_unref);
    double length = 0;
    for (guint i = 0; i < json_object_array_length(curves); i++) {
        json_object *list =
            json_object_object_get(json_object_array_get_idx(curves, i), "elements");
        CbChain *chain = read_chain(list, i, &length, path, error);
        if (!chain)
            return NULL;
        g_ptr_array_add(chains, chain);
    }
    GArray *constraints =
        cb_constraints_from_json(json_object_object_get(root, "constraints"), path, error);
    if (!constraints)
        return NULL;
    CbFit *fit =
        cb_fit_new(cb_json_string_at(root, "method"), (CbChain **)chains->pdata, chains->len);
    fit->constraint_count = constraints->len;
    fit->constraints = (CbConstraint *)g_array_free(constraints, FALSE);
    for (guint i = 0; i < fit->count; i++)
        read_measurements(json_object_array_get_idx(curves, i), &fit->curves[i]);
    return fit;
}

CbFit *cb_fit_read(const char *path, GError **error)
{
    g_autoptr(json_object) root = cb_json_read(path, error);
    return root ? cb_fit_from_json(root, path, error) : NULL;
}
