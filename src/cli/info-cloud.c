#include "cli/cli.h"
#include "cloud/points.h"

/* Scaling LAS's whole numbers leaves noise in the last digits. */
static json_object *tidy_number(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return cb_json_number(g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), NULL));
}

static json_object *describe_place(CbXyz at)
{
    json_object *place = json_object_new_array();
    json_object_array_add(place, tidy_number(at.x));
    json_object_array_add(place, tidy_number(at.y));
    json_object_array_add(place, tidy_number(at.z));
    return place;
}

static json_object *describe_intensity(const CbCloudSummary *summary)
{
    json_object *intensity = json_object_new_object();
    json_object_object_add(intensity, "min",
                           cb_json_number(round(summary->least_intensity * 1e6) / 1e6));
    json_object_object_add(intensity, "max",
                           cb_json_number(round(summary->greatest_intensity * 1e6) / 1e6));
    json_object_object_add(
        intensity, "mean",
        cb_json_number(round(summary->intensity_sum / (double)summary->count * 1e6) / 1e6));
    return intensity;
}

json_object *cli_describe_cloud(const char *path, GError **error)
{
    CbCloudSummary summary;
    CbWork work = cli_work(_("Reading"), 0);
    if (!cb_cloud_summarise(path, &summary, &work, error))
        return NULL;
    const CbCloudHeader *header = &summary.header;
    if (header->left_out)
        cli_warn(_("%s: points left out for a value that is NaN or infinite: %llu"), path,
                 (unsigned long long)header->left_out);
    json_object *info = json_object_new_object();
    json_object_object_add(
        info, "kind", json_object_new_string(cb_cloud_header_is_scan(header) ? "cloud" : "points"));
    json_object_object_add(info, "format", json_object_new_string(header->format));
    json_object_object_add(info, "unit", json_object_new_string(cb_unit_name(header->unit)));
    json_object_object_add(info, "points", json_object_new_uint64(summary.count));
    json_object_object_add(info, "min", summary.count ? describe_place(summary.min) : NULL);
    json_object_object_add(info, "max", summary.count ? describe_place(summary.max) : NULL);
    json_object_object_add(info, "intensity",
                           summary.count && header->has_intensity ? describe_intensity(&summary)
                                                                  : NULL);
    return info;
}
