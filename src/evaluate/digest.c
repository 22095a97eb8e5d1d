#include "evaluate/digest.h"

#include "base/file.h"
#include "base/limits.h"
#include "dataset/truth.h"

#define BLOCK_BYTES 32768

GChecksum *cb_digest_begin(void)
{
    return g_checksum_new(G_CHECKSUM_MD5);
}

CbDigest cb_digest_end(GChecksum *checksum)
{
    CbDigest digest;
    gsize size = sizeof digest.bytes;
    g_checksum_get_digest(checksum, digest.bytes, &size);
    return digest;
}

void cb_digest_add_text(GChecksum *checksum, const char *text)
{
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

void cb_digest_add_number(GChecksum *checksum, gint64 number)
{
    gint64 portable = GINT64_TO_LE(number);
    g_checksum_update(checksum, (const guchar *)&portable, sizeof portable);
}

/* The length follows the contents, and is -1 for a file that cannot be read. */
static void add_file(GChecksum *checksum, const char *path)
{
    g_autoptr(FILE) file = path ? cb_file_open(path, NULL) : NULL;
    guchar block[BLOCK_BYTES];
    gint64 length = 0;
    while (file && !feof(file) && !ferror(file) && length <= (gint64)CB_MAX_DECODED_BYTES) {
        gsize size = fread(block, 1, sizeof block, file);
        g_checksum_update(checksum, block, (gssize)size);
        length += (gint64)size;
    }
    cb_digest_add_number(checksum, file && !ferror(file) ? length : -1);
}

static void add_lines(GChecksum *checksum, const CbRun *run, const char *name, CbSize frame)
{
    g_auto(CbPrediction) prediction = {0};
    cb_prediction_read(run, name, frame, NULL, CB_READ_FOR_SCORING, &prediction);
    cb_digest_add_number(checksum, prediction.status);
    cb_digest_add_number(checksum, prediction.frame.rows);
    cb_digest_add_number(checksum, prediction.frame.cols);
    g_checksum_update(checksum, (const guchar *)prediction.pixels->pixels,
                      (gssize)(prediction.pixels->count * sizeof(CbPixel)));
}

CbDigest cb_digest_patch(const CbDataset *dataset, const CbRun *run, guint patch, CbSize frame)
{
    g_autoptr(GChecksum) checksum = cb_digest_begin();
    cb_digest_add_number(checksum, frame.rows);
    cb_digest_add_number(checksum, frame.cols);

    CbFileKind source;
    g_autofree char *labels = cb_truth_locate(dataset, patch, &source);
    cb_digest_add_number(checksum, source);
    add_file(checksum, labels);

    gboolean is_mask;
    const char *name = cb_dataset_name(dataset, patch);
    const char *prediction = cb_run_scored_file(run, name, &is_mask);
    cb_digest_add_text(checksum, !prediction ? "none" : is_mask ? "mask" : "lines");
    if (cb_run_file_suffices(run, name))
        add_file(checksum, prediction);
    else
        add_lines(checksum, run, name, frame);
    return cb_digest_end(checksum);
}

char *cb_digest_text(CbDigest digest)
{
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < sizeof digest.bytes; i++)
        g_string_append_printf(text, "%02x", digest.bytes[i]);
    return g_string_free(text, FALSE);
}

gboolean cb_digest_parse(const char *text, CbDigest *digest)
{
    if (!text || strlen(text) != 2 * sizeof digest->bytes)
        return FALSE;
    for (gsize i = 0; i < sizeof digest->bytes; i++) {
        int high = g_ascii_xdigit_value(text[2 * i]), low = g_ascii_xdigit_value(text[2 * i + 1]);
        if (high < 0 || low < 0)
            return FALSE;
        digest->bytes[i] = high << 4 | low;
    }
    return TRUE;
}
