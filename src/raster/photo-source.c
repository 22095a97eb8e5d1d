#include "base/file.h"
#include "base/limits.h"
#include "raster/source.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

/* Small enough to tell where the header ends, past the end marker of any EXIF thumbnail. */
#define HEADER_STEP ((gsize)32)
#define END_MARKER "\xFF\xD9"

typedef struct {
    CbSource source;
    GError *refusal;
} PhotoSource;

static void check_size(GdkPixbufLoader *loader, int width, int height, PhotoSource *photo)
{
    CbLayout layout = {{height, width}, 3, CB_SAMPLE_U8};
    if (!photo->refusal && !cb_layout_check(&layout, TRUE, photo->source.path, &photo->refusal))
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

/* Returns whether the file is whole: gdk-pixbuf fills in a cut one with grey, without a word. */
static gboolean feed(GdkPixbufLoader *loader, GBytes *file, gboolean header_only, GError **error)
{
    gsize size, fed = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    for (; fed + HEADER_STEP < size && !gdk_pixbuf_loader_get_pixbuf(loader); fed += HEADER_STEP)
        if (!gdk_pixbuf_loader_write(loader, bytes + fed, HEADER_STEP, error))
            return FALSE;
    gboolean whole = memmem(bytes + fed, size - fed, END_MARKER, 2) != NULL;
    if (whole && !(header_only && gdk_pixbuf_loader_get_pixbuf(loader)) &&
        !gdk_pixbuf_loader_write(loader, bytes + fed, size - fed, error))
        return FALSE;
    gdk_pixbuf_loader_close(loader, whole && !header_only ? error : NULL);
    return whole;
}

static GdkPixbuf *load(PhotoSource *photo, gboolean header_only, GError **error)
{
    const char *path = photo->source.path;
    g_autoptr(GBytes) file = cb_file_read(path, CB_MAX_DECODED_BYTES, error);
    if (!file)
        return NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("jpeg", &cause);
    if (loader)
        g_signal_connect(loader, "size-prepared", G_CALLBACK(check_size), photo);
    gboolean whole = loader && feed(loader, file, header_only, &cause);
    if (photo->refusal)
        g_propagate_error(error, g_steal_pointer(&photo->refusal));
    else if (cause)
        cb_fail(error, path, _("not a readable JPEG: %s"), cause->message);
    else if (!whole || !gdk_pixbuf_loader_get_pixbuf(loader))
        cb_fail(error, path, _("the JPEG ends early; the file may be cut short"));
    else
        return g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));
    return NULL;
}

static gboolean decode(CbSource *source, G_GNUC_UNUSED CbPixel origin, guint8 *block,
                       GError **error)
{
    g_autoptr(GdkPixbuf) stored = load((PhotoSource *)source, FALSE, error);
    if (!stored)
        return FALSE;
    g_autoptr(GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation(stored);
    CbSize size = {gdk_pixbuf_get_height(upright), gdk_pixbuf_get_width(upright)};
    if (!cb_size_equal(size, source->block) ||
        gdk_pixbuf_get_n_channels(upright) != source->layout.bands)
        return cb_fail(error, source->path, _("the file changed while it was open"));
    gsize stride = (gsize)size.cols * source->layout.bands;
    for (gsize row = 0; row < (gsize)size.rows; row++)
        memcpy(block + row * stride,
               gdk_pixbuf_read_pixels(upright) + row * gdk_pixbuf_get_rowstride(upright), stride);
    return TRUE;
}

CbSource *cb_photo_source_open(const char *path, GError **error)
{
    g_autoptr(CbSource) source = g_malloc0(sizeof(PhotoSource));
    source->path = g_strdup(path);
    g_autoptr(GdkPixbuf) header = load((PhotoSource *)source, TRUE, error);
    if (!header)
        return NULL;
    /* EXIF orientations 5 to 8 turn the picture on its side. */
    const char *orientation = gdk_pixbuf_get_option(header, "orientation");
    if (orientation && *orientation >= '1' && *orientation <= '8')
        source->orientation = *orientation - '0';
    gboolean sideways = source->orientation >= 5;
    int width = gdk_pixbuf_get_width(header), height = gdk_pixbuf_get_height(header);
    source->block = sideways ? (CbSize){width, height} : (CbSize){height, width};
    source->layout = (CbLayout){source->block, gdk_pixbuf_get_n_channels(header), CB_SAMPLE_U8,
                                gdk_pixbuf_get_has_alpha(header)};
    source->decode = decode;
    return g_steal_pointer(&source);
}
