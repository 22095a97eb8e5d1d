#include "cloud/laszip.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* In LAS 1.4's point formats the other layers need not be decompressed. */
#define HEIGHT_AND_INTENSITY 0x9
#define CHILD_PIPE 3

/* LASzip's C interface. Each returns 0 for success. */
typedef struct {
    gint32 (*create)(gpointer *handle);
    gint32 (*decompress_selective)(gpointer handle, guint32 layers);
    gint32 (*open_reader)(gpointer handle, const char *path, int *is_compressed);
    gint32 (*get_point_pointer)(gpointer handle, CbLasRecord **point);
    gint32 (*read_point)(gpointer handle);
} Library;

struct CbLaszip {
    pid_t child;
    FILE *records;
};

static gpointer open_module(void)
{
    const char *chosen = g_getenv("CURBLINE_LASZIP");
    if (chosen && *chosen)
        return dlopen(chosen, RTLD_NOW);
    return dlopen("liblaszip.so.8", RTLD_NOW) ?: dlopen("liblaszip.so", RTLD_NOW);
}

static gpointer load_library(G_GNUC_UNUSED gpointer unused)
{
    static Library library;
    gpointer module = open_module();
#define FIND(name) (library.name = dlsym(module, "laszip_" #name))
    gboolean found = module && FIND(create) && FIND(decompress_selective) && FIND(open_reader) &&
                     FIND(get_point_pointer) && FIND(read_point);
    return found ? &library : NULL;
}

static const Library *find_library(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load_library, NULL);
}

gboolean cb_laszip_check(const char *path, GError **error)
{
    if (find_library())
        return TRUE;
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                _("%s: reading LAZ needs LASzip 3. Install the package liblaszip8 or laszip, "
                  "or set CURBLINE_LASZIP to the path of liblaszip.so"),
                name);
    return FALSE;
}

/* Runs in the child, which must keep none of the parent's files and locks. */
static G_NORETURN void decompress(const Library *library, const char *path, guint64 count,
                                  int pipe_end)
{
    signal(SIGSEGV, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    dup2(pipe_end, CHILD_PIPE);
    closefrom(CHILD_PIPE + 1);
    FILE *output = fdopen(CHILD_PIPE, "wb");
    gpointer handle;
    CbLasRecord *point;
    int is_compressed;
    if (!output || library->create(&handle) ||
        library->decompress_selective(handle, HEIGHT_AND_INTENSITY) ||
        library->get_point_pointer(handle, &point) ||
        library->open_reader(handle, path, &is_compressed))
        _exit(EXIT_FAILURE);
    while (count && library->read_point(handle) == 0 &&
           fwrite_unlocked(point, sizeof *point, 1, output))
        count--;
    _exit(fflush(output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

CbLaszip *cb_laszip_open(const char *path, guint64 count, GError **error)
{
    const Library *library = find_library();
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        cb_fail_errno(error, path, errno);
        return NULL;
    }
    pid_t child = fork();
    if (child == 0)
        decompress(library, path, count, ends[1]);
    CbLaszip *laszip =
        g_memdup2(&(CbLaszip){child, child > 0 ? fdopen(ends[0], "rb") : NULL}, sizeof *laszip);
    if (!laszip->records) {
        cb_fail_errno(error, path, errno);
        close(ends[0]);
        g_clear_pointer(&laszip, cb_laszip_free);
    }
    close(ends[1]);
    return laszip;
}

void cb_laszip_free(CbLaszip *laszip)
{
    g_clear_pointer(&laszip->records, fclose);
    if (laszip->child > 0 && kill(laszip->child, SIGKILL) == 0)
        TEMP_FAILURE_RETRY(waitpid(laszip->child, NULL, 0));
    g_free(laszip);
}

gboolean cb_laszip_next(CbLaszip *laszip, CbLasRecord *record)
{
    return fread_unlocked(record, sizeof *record, 1, laszip->records) == 1;
}
