#include "nn/conv.h"

#include <dnnl.h>

void omp_set_num_threads(int count);

/* A handle in version 3, and a struct before it. */
typedef dnnl_memory_desc_t Layout;
#if DNNL_VERSION_MAJOR >= 3
#define LAYOUT(layout) (layout)
#else
#define LAYOUT(layout) (&(layout))
#endif

typedef struct {
    dnnl_primitive_t primitive;
    int count;
    dnnl_exec_arg_t args[5];
} Call;

typedef enum { FORWARD, TO_INPUT, TO_WEIGHTS, PASS_COUNT } Direction;

struct CbConv {
    dnnl_stream_t stream;
    GPtrArray *memories;
    /* Each pass has the weights in a layout of its own, and a call that converts them. */
    Call passes[PASS_COUNT], conversions[PASS_COUNT];
    dnnl_memory_t weights, biases, weight_slopes, bias_slopes, input_slope, output_slope;
    gsize weight_count;
};

typedef struct {
    Layout input, output, slope, any_weights, plain_weights, biases;
    dnnl_dims_t strides, gaps, before, after;
} Geometry;

/* The extents are the program's own, so only a lack of memory can fail. */
static void must(dnnl_status_t status)
{
    if (status != dnnl_success)
        g_error("oneDNN failed with status %d", status);
}

static gpointer create_engine(G_GNUC_UNUSED gpointer unused)
{
    dnnl_engine_t created;
    must(dnnl_engine_create(&created, dnnl_cpu, 0));
    return created;
}

static dnnl_engine_t engine(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, create_engine, NULL);
}

gboolean cb_conv_has_bfloat16(void)
{
    return (dnnl_get_effective_cpu_isa() & dnnl_cpu_isa_avx512_core_bf16) ==
           dnnl_cpu_isa_avx512_core_bf16;
}

void cb_multiply(const char *layout, gsize rows, gsize cols, gsize inner, float scale,
                 const float *a, const float *b, float keep, float *c)
{
    omp_set_num_threads(1);
    must(dnnl_sgemm(layout[0], layout[1], rows, cols, inner, scale, a,
                    layout[0] == 'N' ? inner : rows, b, layout[1] == 'N' ? cols : inner, keep, c,
                    cols));
}

static Layout describe(int count, const dnnl_dims_t sides, gboolean brief, dnnl_format_tag_t order)
{
    Layout layout;
#if DNNL_VERSION_MAJOR >= 3
    must(dnnl_memory_desc_create_with_tag(&layout, count, sides, brief ? dnnl_bf16 : dnnl_f32,
                                          order));
#else
    must(dnnl_memory_desc_init_by_tag(&layout, count, sides, brief ? dnnl_bf16 : dnnl_f32, order));
#endif
    return layout;
}

static Layout describe_tensor(CbExtent extent, gboolean brief)
{
    return describe(4, (dnnl_dims_t){extent.batch, extent.channels, extent.rows, extent.cols},
                    brief, dnnl_nhwc);
}

static void geometry_clear(G_GNUC_UNUSED Geometry *geometry)
{
#if DNNL_VERSION_MAJOR >= 3
    Layout all[] = {geometry->input,       geometry->output,        geometry->slope,
                    geometry->any_weights, geometry->plain_weights, geometry->biases};
    for (guint i = 0; i < G_N_ELEMENTS(all); i++)
        dnnl_memory_desc_destroy(all[i]);
#endif
}

static int padding(const CbConvLayer *layer)
{
    return layer->kernel % 2 ? layer->kernel / 2 * layer->dilation : 0;
}

CbExtent cb_conv_output_extent(const CbConvLayer *layer, CbExtent input)
{
    int lost = (layer->kernel - 1) * layer->dilation + 1 - 2 * padding(layer);
    return (CbExtent){input.batch, (input.rows - lost) / layer->stride + 1,
                      (input.cols - lost) / layer->stride + 1, layer->channels};
}

static Geometry measure(const CbConvLayer *layer, const CbTensor *input, const CbTensor *output)
{
    dnnl_dims_t sides = {layer->channels, input->extent.channels, layer->kernel, layer->kernel};
    int pad = padding(layer), gap = layer->dilation - 1;
    return (Geometry){
        .input = describe_tensor(input->extent, input->brief),
        .output = describe_tensor(output->extent, output->brief),
        .slope = describe_tensor(output->extent, input->brief),
        .any_weights = describe(4, sides, input->brief, dnnl_format_tag_any),
        .plain_weights = describe(4, sides, FALSE, dnnl_ohwi),
        .biases = describe(1, sides, FALSE, dnnl_a),
        .strides = {layer->stride, layer->stride},
        .gaps = {gap, gap},
        .before = {pad, pad},
        .after = {pad, pad},
    };
}

/* The library's own scratch memory would tie a call to the thread that made it. */
static dnnl_primitive_attr_t attributes_new(gboolean adds, gboolean rectifies)
{
    dnnl_primitive_attr_t attributes;
    dnnl_post_ops_t after;
    must(dnnl_primitive_attr_create(&attributes));
    must(dnnl_primitive_attr_set_scratchpad_mode(attributes, dnnl_scratchpad_mode_user));
    must(dnnl_post_ops_create(&after));
#if DNNL_VERSION_MAJOR >= 3
    if (adds)
        must(dnnl_post_ops_append_sum(after, 1, 0, dnnl_data_type_undef));
    if (rectifies)
        must(dnnl_post_ops_append_eltwise(after, dnnl_eltwise_relu, 0, 0));
#else
    if (adds)
        must(dnnl_post_ops_append_sum(after, 1));
    if (rectifies)
        must(dnnl_post_ops_append_eltwise(after, 1, dnnl_eltwise_relu, 0, 0));
#endif
    must(dnnl_primitive_attr_set_post_ops(attributes, after));
    dnnl_post_ops_destroy(after);
    return attributes;
}

#if DNNL_VERSION_MAJOR >= 3
#define PLAN(kind, ...)                                                                            \
    must(dnnl_convolution_##kind##_primitive_desc_create(&plan, engine(), __VA_ARGS__, attributes))
#define HINT , hint
#else
#define PLAN(kind, ...)                                                                            \
    do {                                                                                           \
        dnnl_convolution_desc_t description;                                                       \
        must(dnnl_dilated_convolution_##kind##_desc_init(&description, __VA_ARGS__));              \
        must(dnnl_primitive_desc_create(&plan, &description, attributes, engine(), hint));         \
    } while (0)
#define HINT
#endif

static dnnl_primitive_desc_t plan_pass(const CbConvLayer *layer, const Geometry *g,
                                       Direction direction, dnnl_primitive_desc_t hint)
{
    dnnl_primitive_desc_t plan;
    dnnl_primitive_attr_t attributes =
        attributes_new(direction == FORWARD && layer->skip, direction == FORWARD && !layer->linear);
    if (direction == FORWARD)
        PLAN(forward, dnnl_forward_training, dnnl_convolution_direct, LAYOUT(g->input),
             LAYOUT(g->any_weights), LAYOUT(g->biases), LAYOUT(g->output), g->strides, g->gaps,
             g->before, g->after);
    else if (direction == TO_INPUT)
        PLAN(backward_data, dnnl_convolution_direct, LAYOUT(g->input), LAYOUT(g->any_weights),
             LAYOUT(g->slope), g->strides, g->gaps, g->before, g->after HINT);
    else
        PLAN(backward_weights, dnnl_convolution_direct, LAYOUT(g->input), LAYOUT(g->any_weights),
             LAYOUT(g->biases), LAYOUT(g->slope), g->strides, g->gaps, g->before, g->after HINT);
    dnnl_primitive_attr_destroy(attributes);
    return plan;
}

static void destroy_memory(gpointer memory)
{
    dnnl_memory_destroy(memory);
}

static dnnl_memory_t wrap(CbConv *conv, const void *layout, void *data)
{
    dnnl_memory_t memory;
    must(dnnl_memory_create(&memory, layout, engine(), data));
    g_ptr_array_add(conv->memories, memory);
    return memory;
}

static dnnl_memory_t allocate(CbConv *conv, dnnl_primitive_desc_t plan, dnnl_query_t what)
{
    return wrap(conv, dnnl_primitive_desc_query_md(plan, what, 0), DNNL_MEMORY_ALLOCATE);
}

static Call complete(CbConv *conv, dnnl_primitive_desc_t plan, Call call)
{
    call.args[call.count++] =
        (dnnl_exec_arg_t){DNNL_ARG_SCRATCHPAD, allocate(conv, plan, dnnl_query_scratchpad_md)};
    must(dnnl_primitive_create(&call.primitive, plan));
    return call;
}

static Call plan_conversion(CbConv *conv, dnnl_memory_t from, dnnl_memory_t to)
{
#if DNNL_VERSION_MAJOR >= 3
    const_dnnl_memory_desc_t source, target;
#else
    const dnnl_memory_desc_t *source, *target;
#endif
    must(dnnl_memory_get_memory_desc(from, &source));
    must(dnnl_memory_get_memory_desc(to, &target));
    dnnl_primitive_desc_t plan;
    dnnl_primitive_attr_t attributes = attributes_new(FALSE, FALSE);
    must(dnnl_reorder_primitive_desc_create(&plan, source, engine(), target, engine(), attributes));
    Call call = complete(conv, plan, (Call){NULL, 2, {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}}});
    dnnl_primitive_attr_destroy(attributes);
    dnnl_primitive_desc_destroy(plan);
    return call;
}

static void plan_learning(CbConv *conv, const CbConvLayer *layer, const Geometry *geometry,
                          dnnl_memory_t input, dnnl_primitive_desc_t hint)
{
    conv->output_slope = wrap(conv, LAYOUT(geometry->slope), DNNL_MEMORY_NONE);
    conv->weight_slopes = wrap(conv, LAYOUT(geometry->plain_weights), DNNL_MEMORY_NONE);
    conv->bias_slopes = wrap(conv, LAYOUT(geometry->biases), DNNL_MEMORY_NONE);
    dnnl_primitive_desc_t plan = plan_pass(layer, geometry, TO_WEIGHTS, hint);
    dnnl_memory_t packed = allocate(conv, plan, dnnl_query_diff_weights_md);
    conv->passes[TO_WEIGHTS] = complete(conv, plan,
                                        (Call){NULL,
                                               4,
                                               {{DNNL_ARG_SRC, input},
                                                {DNNL_ARG_DIFF_DST, conv->output_slope},
                                                {DNNL_ARG_DIFF_WEIGHTS, packed},
                                                {DNNL_ARG_DIFF_BIAS, conv->bias_slopes}}});
    conv->conversions[TO_WEIGHTS] = plan_conversion(conv, packed, conv->weight_slopes);
    dnnl_primitive_desc_destroy(plan);
    if (layer->input == 0)
        return;
    conv->input_slope = wrap(conv, LAYOUT(geometry->input), DNNL_MEMORY_NONE);
    plan = plan_pass(layer, geometry, TO_INPUT, hint);
    packed = allocate(conv, plan, dnnl_query_weights_md);
    conv->passes[TO_INPUT] = complete(conv, plan,
                                      (Call){NULL,
                                             3,
                                             {{DNNL_ARG_DIFF_DST, conv->output_slope},
                                              {DNNL_ARG_WEIGHTS, packed},
                                              {DNNL_ARG_DIFF_SRC, conv->input_slope}}});
    conv->conversions[TO_INPUT] = plan_conversion(conv, conv->weights, packed);
    dnnl_primitive_desc_destroy(plan);
}

CbConv *cb_conv_new(const CbConvLayer *layer, const CbTensor *input, const CbTensor *output,
                    gboolean learns)
{
    omp_set_num_threads(1);
    CbConv *conv = g_new0(CbConv, 1);
    conv->memories = g_ptr_array_new_with_free_func(destroy_memory);
    conv->weight_count =
        (gsize)layer->channels * input->extent.channels * layer->kernel * layer->kernel;
    must(dnnl_stream_create(&conv->stream, engine(), dnnl_stream_default_flags));
    Geometry geometry = measure(layer, input, output);
    conv->weights = wrap(conv, LAYOUT(geometry.plain_weights), DNNL_MEMORY_NONE);
    conv->biases = wrap(conv, LAYOUT(geometry.biases), DNNL_MEMORY_NONE);
    dnnl_memory_t source = wrap(conv, LAYOUT(geometry.input), input->data);
    dnnl_primitive_desc_t plan = plan_pass(layer, &geometry, FORWARD, NULL);
    dnnl_memory_t packed = allocate(conv, plan, dnnl_query_weights_md);
    conv->passes[FORWARD] =
        complete(conv, plan,
                 (Call){NULL,
                        4,
                        {{DNNL_ARG_SRC, source},
                         {DNNL_ARG_WEIGHTS, packed},
                         {DNNL_ARG_BIAS, conv->biases},
                         {DNNL_ARG_DST, wrap(conv, LAYOUT(geometry.output), output->data)}}});
    conv->conversions[FORWARD] = plan_conversion(conv, conv->weights, packed);
    if (learns)
        plan_learning(conv, layer, &geometry, source, plan);
    dnnl_primitive_desc_destroy(plan);
    geometry_clear(&geometry);
    return conv;
}

void cb_conv_free(CbConv *conv)
{
    for (int i = 0; i < PASS_COUNT; i++) {
        dnnl_primitive_destroy(conv->passes[i].primitive);
        dnnl_primitive_destroy(conv->conversions[i].primitive);
    }
    g_ptr_array_unref(conv->memories);
    dnnl_stream_destroy(conv->stream);
    g_free(conv);
}

static void run(const CbConv *conv, const Call *call)
{
    if (!call->primitive)
        return;
    omp_set_num_threads(1);
    must(dnnl_primitive_execute(call->primitive, conv->stream, call->count, call->args));
    must(dnnl_stream_wait(conv->stream));
}

static void point(dnnl_memory_t memory, const void *data)
{
    must(dnnl_memory_set_data_handle(memory, (void *)data));
}

void cb_conv_load(CbConv *conv, const float *parameters)
{
    point(conv->weights, parameters);
    point(conv->biases, parameters + conv->weight_count);
    run(conv, &conv->conversions[FORWARD]);
    run(conv, &conv->conversions[TO_INPUT]);
}

void cb_conv_forward(CbConv *conv)
{
    run(conv, &conv->passes[FORWARD]);
}

void cb_conv_backward(CbConv *conv, const CbTensor *slope, float *gradients, void *input_slope)
{
    point(conv->output_slope, slope->data);
    point(conv->weight_slopes, gradients);
    point(conv->bias_slopes, gradients + conv->weight_count);
    run(conv, &conv->passes[TO_WEIGHTS]);
    run(conv, &conv->conversions[TO_WEIGHTS]);
    if (input_slope) {
        point(conv->input_slope, input_slope);
        run(conv, &conv->passes[TO_INPUT]);
    }
}
