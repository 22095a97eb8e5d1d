#include "base/file.h"
#include "fuzz/readers.h"
#include "support/support.h"

#define MUTATIONS 40

/* Files named good-* must be accepted. The rest are what fuzzing found, and need only do no harm.
 */
static void test_file(gconstpointer path)
{
    g_autofree char *folder = test_path("fuzz");
    fuzz_use_folder(folder);
    g_autoptr(GBytes) bytes = cb_file_read(path, G_MAXINT, NULL);
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    fuzz_accepted = 0;
    LLVMFuzzerTestOneInput(data, size);
    if (!strstr(path, "/good-"))
        return;
    g_assert_cmpuint(fuzz_accepted, >, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(size);
    for (int i = 0; i < MUTATIONS; i++) {
        g_autofree guint8 *changed = g_memdup2(data, size);
        int at = g_rand_int_range(random, 0, (int)size);
        changed[at] = data[g_rand_int_range(random, 0, (int)size)];
        LLVMFuzzerTestOneInput(changed, i % 4 ? size : (gsize)at);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_autoptr(GDir) corpus = g_dir_open(CORPUS, 0, NULL);
    for (const char *name; (name = g_dir_read_name(corpus));) {
        g_autofree char *test = g_strconcat("/corpus/", name, NULL);
        g_test_add_data_func_full(test, g_build_filename(CORPUS, name, NULL), test_file, g_free);
    }
    return g_test_run();
}
