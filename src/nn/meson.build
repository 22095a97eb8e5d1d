core_sources += files('adam.c', 'conv.c', 'mlp.c', 'muon.c', 'network.c', 'pass.c', 'tensor.c')

# Debian's oneDNN has no pkg-config file. It runs on OpenMP, which conv.c holds to one thread.
core_libraries += [cc.find_library('dnnl', has_headers: ['dnnl.h']), cc.find_library('gomp')]
