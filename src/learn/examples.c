#include "learn/examples.h"

#include "dataset/truth.h"

/* About 4 MB each. */
#define MAX_IN_MEMORY 300
#define WINDOW_SIDE 1000
#define WHOLE_UP_TO 1280

typedef struct {
    const CbCourse *course;
    /* A patch's number for each window that it is worth, shuffled. */
    GArray *queue;
    guint first_slot, slot_count, next;
} Shelf;

typedef struct {
    Shelf *shelf;
    guint patch;
    Dice dice;
    CbExample example;
    GError *error;
} Slot;

struct CbExamples {
    const CbModel *judge;
    guint shelf_count, slot_count, turns;
    Shelf *shelves;
    Slot *slots;
};

static void course_clear(gpointer data)
{
    CbCourse *course = data;
    cb_dataset_unref(course->dataset);
    g_array_unref(course->patches);
}

GArray *cb_courses_new(void)
{
    GArray *courses = g_array_new(FALSE, FALSE, sizeof(CbCourse));
    g_array_set_clear_func(courses, course_clear);
    return courses;
}

gboolean cb_patch_can_teach(const CbDataset *dataset, guint patch)
{
    CbFileKind source;
    g_autofree char *labels = cb_truth_locate(dataset, patch, &source);
    return labels && cb_dataset_has(dataset, patch, CB_FILE_IMAGE);
}

gboolean cb_courses_add(GArray *courses, const CbDataset *dataset, const GArray *patches,
                        GError **error)
{
    g_autoptr(GArray) usable = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < patches->len; i++) {
        guint patch = g_array_index(patches, guint, i);
        if (cb_patch_can_teach(dataset, patch))
            g_array_append_val(usable, patch);
    }
    if (usable->len == 0)
        return cb_fail(error, cb_dataset_root(dataset),
                       _("none of the patches to learn from has both an image and labels"));
    CbCourse course = {cb_dataset_ref(dataset), g_steal_pointer(&usable)};
    g_array_append_val(courses, course);
    return TRUE;
}

static gboolean fits_whole(CbSize frame)
{
    return MAX(frame.rows, frame.cols) <= WHOLE_UP_TO;
}

/* Around a line, as a large image is often labelled only in part. */
static CbRect choose_window(CbSize frame, const CbLines *lines, Dice *dice)
{
    if (fits_whole(frame))
        return (CbRect){{0, 0}, frame};
    CbPoint centre = {dice_range(dice, 0, frame.rows), dice_range(dice, 0, frame.cols)};
    if (lines->count) {
        const CbLine *line = lines->items[dice_below(dice, lines->count)];
        centre = line->points[dice_below(dice, line->count)];
    }
    CbSize size = {MIN(frame.rows, WINDOW_SIDE), MIN(frame.cols, WINDOW_SIDE)};
    CbPoint corner = cb_point_sub(centre, (CbPoint){size.rows / 2.0, size.cols / 2.0});
    CbSize room = {frame.rows - size.rows + 1, frame.cols - size.cols + 1};
    return (CbRect){cb_pixel_from_point(cb_point_clamp(corner, room)), size};
}

static CbLines *lines_in_window(const CbLines *lines, CbRect window)
{
    CbPoint origin = cb_point_from_pixel(window.origin);
    CbBox box = {origin, cb_point_add(origin, (CbPoint){window.size.rows, window.size.cols})};
    GPtrArray *near = cb_line_array_new();
    for (guint i = 0; i < lines->count; i++) {
        const CbLine *line = lines->items[i];
        if (!cb_box_intersects(line->bounds, box) || cb_line_length(line) == 0)
            continue;
        g_auto(CbLineBuilder) builder = {0};
        for (guint vertex = 0; vertex < line->count; vertex++)
            cb_line_builder_add_distinct(&builder, cb_point_sub(line->points[vertex], origin));
        g_ptr_array_add(near, cb_line_builder_end(&builder, NULL));
    }
    return cb_lines_new_take(near);
}

static void find_road(CbExample *example, const CbModel *judge)
{
    g_auto(CbFeatureMap) opinion = {0};
    CbPicture seen = example->picture;
    seen.has_infrared &= judge && judge->infrared;
    if (judge)
        cb_encode(judge, &seen, 1, NULL, &opinion, NULL);
    example->distances =
        cb_road_distances(&example->picture, example->lines, judge ? &opinion : NULL);
    example->curb_cells = g_array_new(FALSE, FALSE, sizeof(guint));
    CbSize cells = cb_size_in_cells(example->picture.size);
    for (guint i = 0; i < (guint)(cells.rows * cells.cols); i++)
        if (abs(example->distances[i]) <= CB_DISTANCE_STEPS)
            g_array_append_val(example->curb_cells, i);
}

static void example_clear(CbExample *example)
{
    cb_picture_clear(&example->picture);
    cb_lines_set(&example->lines, NULL);
    g_clear_pointer(&example->distances, g_free);
    g_clear_pointer(&example->curb_cells, g_array_unref);
}

static void load(guint index, gpointer data)
{
    const CbExamples *examples = data;
    Slot *slot = &examples->slots[index];
    const CbDataset *dataset = slot->shelf->course->dataset;
    g_autofree char *path = cb_dataset_path(dataset, slot->patch, CB_FILE_IMAGE);
    g_autoptr(CbImage) image = cb_image_open(path, &slot->error);
    g_auto(CbTruth) truth = {0};
    CbCamera camera;
    example_clear(&slot->example);
    if (!image || !cb_camera_init(&camera, image, TRUE, &slot->error) ||
        !cb_truth_read(dataset, slot->patch, &truth, &slot->error))
        return;
    CbRect window = choose_window(cb_image_layout(image)->size, truth.lines, &slot->dice);
    if (!cb_picture_read(&slot->example.picture, &camera, window, &slot->error))
        return;
    slot->example.lines = lines_in_window(truth.lines, window);
    find_road(&slot->example, examples->judge);
}

static GArray *queue_new(const CbCourse *course, Dice *dice)
{
    GArray *queue = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < course->patches->len; i++) {
        guint patch = g_array_index(course->patches, guint, i);
        CbSize frame = cb_dataset_frame(course->dataset, patch);
        double windows =
            fits_whole(frame) ? 1 : 2.0 * frame.rows * frame.cols / (WINDOW_SIDE * WINDOW_SIDE);
        for (int copy = 0; copy < MAX(windows, 1); copy++) {
            g_array_append_val(queue, patch);
            guint *other = &g_array_index(queue, guint, dice_below(dice, queue->len));
            g_array_index(queue, guint, queue->len - 1) = *other;
            *other = patch;
        }
    }
    return queue;
}

static guint take_next(Shelf *shelf)
{
    return g_array_index(shelf->queue, guint, shelf->next++ % shelf->queue->len);
}

static gboolean check_slot(Slot *slot, GError **error)
{
    if (!slot->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&slot->error));
    return FALSE;
}

CbExamples *cb_examples_new(const GArray *courses, const CbModel *judge, guint32 seed,
                            const CbWork *work, GError **error)
{
    Dice dice = dice_at(seed, 0);
    g_autoptr(CbExamples) examples = g_new0(CbExamples, 1);
    *examples = (CbExamples){judge, courses->len, .shelves = g_new0(Shelf, courses->len),
                             .slots = g_new0(Slot, MAX_IN_MEMORY + courses->len)};
    for (guint i = 0; i < courses->len; i++) {
        Shelf *shelf = &examples->shelves[i];
        shelf->course = &g_array_index(courses, CbCourse, i);
        shelf->queue = queue_new(shelf->course, &dice);
        shelf->first_slot = examples->slot_count;
        shelf->slot_count = MIN(shelf->queue->len, MAX(MAX_IN_MEMORY / MAX(courses->len, 2), 1));
        for (guint slot = 0; slot < shelf->slot_count; slot++)
            examples->slots[examples->slot_count++] =
                (Slot){shelf, take_next(shelf), dice_fork(&dice)};
    }
    if (!cb_parallel_for(examples->slot_count, load, examples, work, error))
        return NULL;
    for (guint i = 0; i < examples->slot_count; i++)
        if (!check_slot(&examples->slots[i], error))
            return NULL;
    return g_steal_pointer(&examples);
}

void cb_examples_free(CbExamples *examples)
{
    for (guint i = 0; i < examples->slot_count; i++) {
        example_clear(&examples->slots[i].example);
        g_clear_error(&examples->slots[i].error);
    }
    for (guint i = 0; i < examples->shelf_count; i++)
        g_array_unref(examples->shelves[i].queue);
    g_free(examples->shelves);
    g_free(examples->slots);
    g_free(examples);
}

gboolean cb_examples_have_infrared(const CbExamples *examples)
{
    for (guint i = 0; i < examples->slot_count; i++)
        if (!examples->slots[i].example.picture.has_infrared)
            return FALSE;
    return TRUE;
}

const CbExample *cb_examples_pick(const CbExamples *examples, Dice *dice)
{
    const Shelf *shelf = &examples->shelves[dice_below(dice, examples->shelf_count)];
    return &examples->slots[shelf->first_slot + dice_below(dice, shelf->slot_count)].example;
}

gboolean cb_examples_rotate(CbExamples *examples, GError **error)
{
    Shelf *shelf = &examples->shelves[examples->turns++ % examples->shelf_count];
    if (shelf->slot_count == shelf->queue->len)
        return TRUE;
    guint index = shelf->first_slot + shelf->next % shelf->slot_count;
    examples->slots[index].patch = take_next(shelf);
    load(index, examples);
    return check_slot(&examples->slots[index], error);
}
