#include "evaluate/report.h"

#include "config.h"

char *cb_report_inputs_hash(const CbReport *report)
{
    g_autoptr(GChecksum) checksum = cb_digest_begin();
    for (guint i = 0; i < report->results->len; i++) {
        const CbPatchResult *result = &g_array_index(report->results, CbPatchResult, i);
        /* As a shard spells it. */
        g_autofree char *name = g_utf8_make_valid(result->name, -1);
        cb_digest_add_text(checksum, name);
        g_checksum_update(checksum, result->digest.bytes, sizeof result->digest.bytes);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

char *cb_report_tolerances(const CbReport *report, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < CB_TOLERANCE_COUNT; i++)
        g_string_append_printf(text, "%s%d", i ? separator : "", report->options.tolerances[i]);
    return g_string_free(text, FALSE);
}

G_GNUC_PRINTF(3, 4)
static void add_fact(GStrvBuilder *facts, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_strv_builder_add_many(facts, name, valid, NULL);
}

static void add_parameters(GStrvBuilder *facts, const CbReport *report)
{
    g_autofree char *tolerances = cb_report_tolerances(report, ", ");
    add_fact(facts, _("Protocols"), "%s", _("benchmark and exact"));
    add_fact(facts, _("Tolerances"), _("%s px"), tolerances);
    add_fact(facts, _("Reach"), _("%d px"), report->options.reach);
    add_fact(facts, _("Missing or unreadable predictions"), "%s",
             report->only_predicted ? _("left out") : _("scored as empty"));
}

static void add_counts(GStrvBuilder *facts, const CbReport *report)
{
    const CbSummary *summary = &report->summary;
    const struct {
        guint count;
        const char *name;
    } counts[] = {
        {summary->thinned, _("Masks thinned to lines")},
        {summary->predictions[CB_PREDICTION_EMPTY], _("Empty predictions")},
        {summary->predictions[CB_PREDICTION_MISSING], _("Missing predictions")},
        {summary->predictions[CB_PREDICTION_UNREADABLE], _("Unreadable predictions")},
        {summary->outcomes[CB_PATCH_NO_BOUNDARY], _("No true boundary")},
        {summary->outcomes[CB_PATCH_NO_LABELS], _("No labels")},
        {summary->outcomes[CB_PATCH_UNREADABLE_LABELS], _("Unreadable labels")},
    };
    add_fact(facts, _("Patches scored"), _("%u of %u"), summary->outcomes[CB_PATCH_SCORED],
             report->results->len);
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i].count)
            add_fact(facts, counts[i].name, "%u", counts[i].count);
}

GStrv cb_report_facts(const CbReport *report)
{
    g_autoptr(GStrvBuilder) facts = g_strv_builder_new();
    add_fact(facts, _("Version"), "Curbline %s", CB_VERSION);
    add_fact(facts, _("Run"), "%s", report->run_name);
    const char *starts = cb_report_starts(report);
    if (starts)
        add_fact(facts, _("Started from"), "%s",
                 g_str_equal(starts, "truth") ? _("true vertices") : _("predicted vertices"));
    add_fact(facts, C_("of a dataset", "Split"), "%s", report->split);
    if (report->synthetic)
        add_fact(facts, _("Dataset"), "%s", _("synthetic"));
    add_parameters(facts, report);
    add_counts(facts, report);
    g_autofree char *hash = cb_report_inputs_hash(report);
    add_fact(facts, _("Hash of inputs"), "%s", hash);
    return g_strv_builder_end(facts);
}
