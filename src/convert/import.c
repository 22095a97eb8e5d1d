#include "convert/import.h"

#include "dataset/line-file.h"
#include "dataset/sequence.h"
#include "exchange/shape.h"
#include "geometry/simplify.h"

#define STAIR_STEP_PX 1.0

static CbLines *smooth_out(const CbLines *traced)
{
    GPtrArray *lines = cb_line_array_new();
    for (guint i = 0; i < traced->count; i++) {
        const CbLine *line = traced->items[i];
        g_ptr_array_add(lines, cb_line_simplify(line, 0, line->count - 1, STAIR_STEP_PX));
    }
    return cb_lines_new_take(lines);
}

CbLines *cb_import_lines(const char *path, const CbDataset *dataset, guint patch, CbLosses *losses,
                         GError **error)
{
    g_autoptr(CbLineFile) file = cb_line_file_read(path, error);
    g_auto(CbDrawing) drawing = cb_dataset_drawing(dataset, patch);
    if (!file || (file->flat && !cb_sequence_refuse_flat(path, error)) ||
        !cb_line_file_apply(file, &drawing, error))
        return NULL;
    losses->counts[CB_LOSS_THINNED] += file->thinned;
    losses->counts[CB_LOSS_OTHER_SHAPES] +=
        file->layer ? cb_line_layer_other_shapes(file->layer) : drawing.other_shapes;
    return file->format == CB_FORMAT_MASK ? smooth_out(drawing.lines) : cb_drawing_snap(&drawing);
}
