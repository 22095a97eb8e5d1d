#include "support/editing.h"

static CbEditor *open_tracing(const char *lines)
{
    CbEditor *editor = open_editor(lines);
    cb_editor_set_tool(editor, &cb_trace_tool);
    return editor;
}

static void answer(CbEditor *editor, const char *line)
{
    g_autoptr(CbLines) lines = test_lines(line);
    g_assert_true(editor->question.asked);
    cb_editor_answer(editor, editor->question, lines->count ? lines->items[0] : NULL);
}

static void test_accept_correct_and_go_on(void)
{
    g_autoptr(CbEditor) editor = open_tracing("");
    click(editor, 103, 100);
    answer(editor, "100,20 100,150 120,200 120,300");
    assert_edited(editor, "");
    click(editor, 122, 202);
    assert_edited(editor, "100,100 100,150 120,200");

    /* The old offer is gone, and the new question is about the line's end. */
    g_assert_null(editor->overlay.offer);
    g_assert_true(cb_point_equal(editor->question.from, (CbPoint){120, 200}));
    answer(editor, "120,200 120,300");
    click(editor, 160, 200);
    g_assert_true(cb_point_equal(editor->question.heading, (CbPoint){1, 0}));
    answer(editor, "160,200 300,200 399,250");
    cb_editor_key(editor, CB_KEY_FINISH);
    assert_edited(editor, "100,100 100,150 120,200 160,200 300,200 399,250");
    g_assert_false(cb_editor_is_busy(editor));
    cb_editor_undo(editor);
    assert_edited(editor, "100,100 100,150 120,200 160,200");
}

static void test_either_way_or_whole(void)
{
    g_autoptr(CbEditor) editor = open_tracing("");
    click(editor, 100, 100);
    answer(editor, "60,20 100,60 100,150");
    click(editor, 60, 20);
    cb_editor_key(editor, CB_KEY_ESCAPE);
    assert_edited(editor, "100,100 100,60 60,20");
    click(editor, 300, 100);
    answer(editor, "300,0 300,200 399,200");
    cb_editor_key(editor, CB_KEY_FINISH);
    assert_edited(editor, "100,100 100,60 60,20; 300,0 300,200 399,200");
}

static void test_bridges_a_gap_from_either_end(void)
{
    const char *answers[] = {"100,100 110,150 101,200", "100,200 110,150 101,100"};
    for (int from = 0; from < 2; from++) {
        g_autoptr(CbEditor) editor = open_tracing("100,0 100,100; 100,200 100,300");
        click(editor, 100, 100 + 100 * from);
        g_assert_true(cb_point_equal(editor->question.heading, (CbPoint){0, 1 - 2 * from}));
        answer(editor, answers[from]);
        cb_editor_key(editor, CB_KEY_FINISH);
        assert_edited(editor, "100,0 100,100 110,150 100,200 100,300");
    }
}

static void test_late_and_empty_answers(void)
{
    g_autoptr(CbEditor) editor = open_tracing("");
    click(editor, 100, 100);
    CbQuestion first = editor->question;
    click(editor, 100, 200);
    g_autoptr(CbLines) late = test_lines("100,100 300,300");
    cb_editor_answer(editor, first, late->items[0]);
    g_assert_null(editor->overlay.offer);
    answer(editor, "");
    cb_editor_key(editor, CB_KEY_FINISH);
    assert_edited(editor, "100,100 100,200");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/trace/accept-correct-and-go-on", test_accept_correct_and_go_on);
    g_test_add_func("/trace/either-way-or-whole", test_either_way_or_whole);
    g_test_add_func("/trace/bridges-a-gap", test_bridges_a_gap_from_either_end);
    g_test_add_func("/trace/late-and-empty-answers", test_late_and_empty_answers);
    return g_test_run();
}
