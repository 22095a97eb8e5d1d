#include "corridor/road.h"
#include "corridor/work-file.h"

#include <glib/gstdio.h>

/* Not UTF-8, and with what a URI or JSON would escape. */
#define ODD_SCAN "job/scans/100% \"r\xE9\" 路.csv"
#define WORK "job/work/road.highway"

static char *text_of(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

/* Work with something of every kind in it. */
static char *work_write(void)
{
    g_autofree char *scan = road_write(ODD_SCAN);
    g_autoptr(CbCorridor) corridor = corridor_open(scan);
    lasso(&corridor, TRUE, -1, 9.99);
    amend(&corridor, (CbAmendment){CB_AMEND_PRESET, .preset = cb_hull_settings_paper()});
    amend(&corridor, lock_at(100, 151));
    amend(&corridor, (CbAmendment){CB_AMEND_LIMIT, offsetof(CbDesignLimits, max_grade), 0.015});
    g_autoptr(GArray) rewards = g_array_new(FALSE, FALSE, sizeof(CbRewardSample));
    g_array_append_vals(rewards, &(CbRewardSample){50, 1e6 / 3, 0.1}, 1);
    CbAttempt attempt = {corridor->dossier->attempts[CB_FITTER_DIRECT].fit, 1.5, 50, rewards};
    amend(&corridor,
          (CbAmendment){CB_AMEND_ATTEMPT, .fitter = CB_FITTER_CUCKOO, .attempt = attempt});
    char *path = test_path(WORK);
    g_assert_true(cb_work_write(corridor->dossier, path, NULL, NULL));
    return path;
}

static void test_reopening_changes_nothing(void)
{
    g_autofree char *path = work_write(), *again = test_path("job/work/again.highway");
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    g_assert_null(corridor->trouble);
    g_assert_cmpuint(corridor->excluded_count, ==, 200);
    g_assert_cmpfloat_with_epsilon(radius_at(corridor, 100), 151, 1e-6);
    g_assert_cmpfloat(corridor->dossier->limits.max_grade, ==, 0.015);
    g_assert_true(corridor->dossier->settings.plain);
    g_assert_cmpuint(corridor->dossier->attempts[CB_FITTER_CUCKOO].rewards->len, ==, 1);
    g_assert_true(cb_work_write(corridor->dossier, again, NULL, NULL));
    g_autofree char *first = text_of(path), *second = text_of(again);
    g_assert_cmpstr(first, ==, second);
}

static void move(const char *from, const char *to)
{
    g_autofree char *source = test_path(from), *target = test_path(to);
    g_assert_cmpint(g_rename(source, target), ==, 0);
}

static void assert_finds_its_scan(const char *work)
{
    g_autofree char *path = test_path(work);
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    g_assert_cmpuint(corridor->site->points->len, ==, ROAD_POINTS);
}

static void test_work_can_be_moved_with_or_without_its_scan(void)
{
    g_free(work_write());
    move("job", "elsewhere");
    assert_finds_its_scan("elsewhere/work/road.highway");
    move("elsewhere", "job");
    move(WORK, "alone.highway");
    assert_finds_its_scan("alone.highway");
}

static void test_curves_outlive_their_scan(void)
{
    g_autofree char *path = work_write();
    g_free(test_write(ODD_SCAN, "x,y,z\n1,2,3\n"));
    g_autoptr(CbCorridor) replaced = corridor_open(path);
    g_assert_nonnull(strstr(replaced->trouble, "has changed"));
    move(ODD_SCAN, "gone.csv");
    g_autoptr(CbCorridor) corridor = corridor_open(path);
    g_assert_nonnull(strstr(corridor->trouble, "路.csv"));
    g_assert_cmpfloat_with_epsilon(radius_at(corridor, 100), 151, 1e-6);
    g_assert_null(
        cb_corridor_amend(corridor, &(CbAmendment){CB_AMEND_REFIT}, &(CbLabour){0}, NULL));
}

static void test_nothing_is_overwritten_unawares(void)
{
    g_autofree char *path = work_write(), *digest = NULL;
    g_autoptr(CbDossier) dossier = cb_work_read(path, &digest, NULL);
    g_assert_false(cb_work_write(dossier, dossier->scan, NULL, NULL));
    g_assert_true(cb_work_write(dossier, path, &digest, NULL));
    g_free(test_write(WORK, "theirs"));
    g_autoptr(GError) error = NULL;
    g_assert_false(cb_work_write(dossier, path, &digest, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
    g_autofree char *text = text_of(path);
    g_assert_cmpstr(text, ==, "theirs");
}

static void test_damage_is_named(void)
{
    static const char *const cases[][3] = {
        {"\"version\":1", "\"version\":2", "version 1"},
        {"curbline-highway", "other", "not a file of highway work"},
        {"\"scan\":", "\"scam\":", "“scan”"},
        {"\"absolute\":\"/", "\"absolute\":\"%zz", "“scan”"},
        {"\"alpha\":0.1", "\"alpha\":99", "alpha"},
        {"\"max_grade\":0.015", "\"max_grade\":-1", "“max_grade”"},
        {"\"corners\":[", "\"corners\":[[1,NaN,0],", "“corners”"},
        {"\"corners\":[", "\"corners\":[],\"x\":[", "“corners”"},
        {"\"lassos\":[", "\"lassos\":[7,", "“lassos”"},
        {"lock-radius", "unheard-of", "“kind”"},
        {"\"rewards\":[[", "\"rewards\":[[-", "“rewards”"},
        {"\"psi\":", "\"phi\":", "“psi”"},
    };
    g_autofree char *path = work_write(), *whole = text_of(path);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(whole);
        g_assert_cmpuint(g_string_replace(text, cases[i][0], cases[i][1], 1), ==, 1);
        g_free(test_write(WORK, text->str));
        g_autoptr(GError) error = NULL;
        g_assert_null(cb_work_read(path, NULL, &error));
        g_assert_nonnull(strstr(error->message, "road.highway: "));
        g_assert_nonnull(strstr(error->message, cases[i][2]));
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/work/reopen", test_reopening_changes_nothing);
    g_test_add_func("/work/moved", test_work_can_be_moved_with_or_without_its_scan);
    g_test_add_func("/work/no-scan", test_curves_outlive_their_scan);
    g_test_add_func("/work/overwriting", test_nothing_is_overwritten_unawares);
    g_test_add_func("/work/damage", test_damage_is_named);
    return g_test_run();
}
