#include "learn/lesson.h"

#include "nn/muon.h"
#include "nn/pass.h"

typedef struct {
    CbPass *pass;
    float *input, *output_gradient, *gradients;
    double loss;
} Part;

struct CbLesson {
    gsize count;
    float *parameters;
    CbTeacher teacher;
    CbMuon *muon;
    Part parts[CB_LESSON_PARTS];
};

CbLesson *cb_lesson_new(const CbNetwork *network, float *parameters, CbExtent part,
                        CbTeacher teacher)
{
    CbLesson *lesson = g_new(CbLesson, 1);
    *lesson = (CbLesson){cb_network_size(network), parameters, teacher, cb_muon_new(network)};
    for (int i = 0; i < CB_LESSON_PARTS; i++) {
        CbPass *pass = cb_pass_new(network, part, CB_PASS_LEARNS);
        lesson->parts[i] = (Part){pass, g_new(float, cb_extent_count(part)),
                                  g_new(float, cb_extent_count(cb_pass_output_extent(pass))),
                                  g_new(float, lesson->count)};
    }
    return lesson;
}

void cb_lesson_free(CbLesson *lesson)
{
    for (Part *part = lesson->parts; part < lesson->parts + CB_LESSON_PARTS; part++) {
        cb_pass_free(part->pass);
        g_free(part->input);
        g_free(part->output_gradient);
        g_free(part->gradients);
    }
    cb_muon_free(lesson->muon);
    g_free(lesson);
}

static void learn_part(guint index, gpointer data)
{
    CbLesson *lesson = data;
    Part *part = &lesson->parts[index];
    CbTeacher teacher = lesson->teacher;
    teacher.prepare(index, part->input, teacher.data);
    cb_pass_load(part->pass, lesson->parameters);
    part->loss = teacher.grade(index, cb_pass_forward(part->pass, part->input),
                               part->output_gradient, teacher.data);
    cb_pass_backward(part->pass, part->output_gradient, part->gradients);
}

double cb_lesson_step(CbLesson *lesson, float rate, float decay, guint jobs)
{
    cb_parallel_for(CB_LESSON_PARTS, learn_part, lesson, &(CbWork){jobs}, NULL);
    CbTensor sum = {{1, 1, 1, lesson->count}, .data = lesson->parts[0].gradients};
    double loss = lesson->parts[0].loss;
    for (int i = 1; i < CB_LESSON_PARTS; i++) {
        cb_tensor_gather(&sum, &(CbTensor){sum.extent, .data = lesson->parts[i].gradients}, TRUE);
        loss += lesson->parts[i].loss;
    }
    cb_muon_step(lesson->muon, lesson->parameters, sum.data, rate, decay, jobs);
    return loss / CB_LESSON_PARTS;
}
