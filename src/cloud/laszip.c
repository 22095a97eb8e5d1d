#include "cloud/laszip.h"

#include <dlfcn.h>

/* In LAS 1.4's point formats the other layers need not be decompressed. */
#define HEIGHT_AND_INTENSITY 0x9

/* LASzip's C interface. Each returns 0 for success. */
typedef struct {
    gint32 (*create)(gpointer *handle);
    gint32 (*destroy)(gpointer handle);
    gint32 (*decompress_selective)(gpointer handle, guint32 layers);
    gint32 (*open_reader)(gpointer handle, const char *path, int *is_compressed);
    gint32 (*close_reader)(gpointer handle);
    gint32 (*get_point_pointer)(gpointer handle, CbLasRecord **point);
    gint32 (*read_point)(gpointer handle);
    gint32 (*get_error)(gpointer handle, char **message);
} Library;

struct CbLaszip {
    const Library *library;
    gpointer handle;
    CbLasRecord *point;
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
    gboolean found = module && FIND(create) && FIND(destroy) && FIND(decompress_selective) &&
                     FIND(open_reader) && FIND(close_reader) && FIND(get_point_pointer) &&
                     FIND(read_point) && FIND(get_error);
    return found ? &library : NULL;
}

CbLaszip *cb_laszip_open(const char *path, GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const Library *library = g_once(&once, load_library, NULL);
    if (!library) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("%s: reading LAZ needs LASzip 3. Install the package liblaszip8 or laszip, "
                      "or set CURBLINE_LASZIP to the path of liblaszip.so"),
                    name);
        return NULL;
    }
    CbLaszip laszip = {library};
    int is_compressed;
    char *message = NULL;
    if (library->create(&laszip.handle) == 0 &&
        library->decompress_selective(laszip.handle, HEIGHT_AND_INTENSITY) == 0 &&
        library->get_point_pointer(laszip.handle, &laszip.point) == 0 &&
        library->open_reader(laszip.handle, path, &is_compressed) == 0)
        return g_memdup2(&laszip, sizeof laszip);
    library->get_error(laszip.handle, &message);
    cb_fail(error, path, _("truncated or damaged: LASzip reports “%s”"), message ? message : "");
    library->close_reader(laszip.handle);
    library->destroy(laszip.handle);
    return NULL;
}

void cb_laszip_free(CbLaszip *laszip)
{
    laszip->library->close_reader(laszip->handle);
    laszip->library->destroy(laszip->handle);
    g_free(laszip);
}

const CbLasRecord *cb_laszip_next(CbLaszip *laszip)
{
    return laszip->library->read_point(laszip->handle) == 0 ? laszip->point : NULL;
}
