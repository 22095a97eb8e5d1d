#include "cloud/columns.h"

/* Earlier names win, so a file with both x and longitude is read by x. */
static const char *const *const known_names[CB_COLUMN_COUNT] = {
    (const char *const[]){"x", "easting", "east", "e", "longitude", "long", "lon", "lng", NULL},
    (const char *const[]){"y", "northing", "north", "n", "latitude", "lat", NULL},
    (const char *const[]){"z", "elevation", "height", "altitude", "elev", "alt", "h", NULL},
    (const char *const[]){"intensity", "intensities", "reflectance", "reflectivity", "remission",
                          "amplitude", "i", NULL},
    (const char *const[]){"cluster", "marking", NULL},
};
#define FIRST_ANGLE_RANK 4

static gboolean has_word(char **words, const char *const *choices)
{
    for (; *words; words++)
        if (g_strv_contains(choices, *words))
            return TRUE;
    return FALSE;
}

static CbUnit unit_of(char **words)
{
    if (has_word(words, (const char *const[]){"usft", "ftus", "us", NULL}))
        return CB_UNIT_US_FOOT;
    if (has_word(words, (const char *const[]){"ft", "feet", "foot", NULL}))
        return CB_UNIT_FOOT;
    return CB_UNIT_METRE;
}

/* The one word of a name that says what it holds: "x" in "//Point_X [m]". NULL for "sigma x". */
static const char *key_word(char **words)
{
    static const char *const filler[] = {
        "",     "scalar", "point", "pos",   "position", "coord",   "coordinate", "utm",
        "id",   "m",      "metre", "meter", "metres",   "meters",  "ft",         "feet",
        "foot", "us",     "usft",  "ftus",  "deg",      "degrees", "db",         NULL};
    const char *key = NULL;
    for (; *words; words++) {
        if (g_strv_contains(filler, *words))
            continue;
        if (key)
            return NULL;
        key = *words;
    }
    return key;
}

static int rank_of(const char *key, CbCloudColumn column)
{
    for (int rank = 0; key && known_names[column][rank]; rank++)
        if (g_str_equal(key, known_names[column][rank]))
            return rank;
    return G_MAXINT;
}

gboolean cb_columns_find(char *const *names, guint count, CbColumns *columns)
{
    int best[CB_COLUMN_COUNT] = {G_MAXINT, G_MAXINT, G_MAXINT, G_MAXINT, G_MAXINT};
    *columns = cb_columns_by_position(0);
    for (guint i = 0; i < count; i++) {
        g_autofree char *lower = g_ascii_strdown(names[i], -1);
        g_auto(GStrv) words =
            g_strsplit(g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS, ' '), " ", -1);
        for (CbCloudColumn column = 0; column < CB_COLUMN_COUNT; column++) {
            int rank = rank_of(key_word(words), column);
            if (rank >= best[column])
                continue;
            best[column] = rank;
            columns->at[column] = (int)i;
            if (column == CB_COLUMN_X)
                columns->unit = rank >= FIRST_ANGLE_RANK ? CB_UNIT_DEGREE : unit_of(words);
            if (column == CB_COLUMN_Z)
                columns->height_unit = unit_of(words);
        }
    }
    return columns->at[CB_COLUMN_X] >= 0 && columns->at[CB_COLUMN_Y] >= 0;
}

CbColumns cb_columns_by_position(guint count)
{
    CbColumns columns = {{-1, -1, -1, -1, -1}};
    /* Six or nine are a position with a colour, normals or both. */
    guint known = count == 6 || count == 9 ? 3 : MIN(count, 4);
    for (guint i = 0; i < known; i++)
        columns.at[i] = (int)i;
    return columns;
}

void cb_columns_describe(const CbColumns *columns, CbCloudHeader *header)
{
    header->has_height = columns->at[CB_COLUMN_Z] >= 0;
    header->has_intensity = columns->at[CB_COLUMN_INTENSITY] >= 0;
    header->is_grouped = columns->at[CB_COLUMN_GROUP] >= 0;
    header->unit = columns->unit;
    header->height_unit = columns->height_unit;
}
