core_sources += files('clip.c', 'georef.c', 'ground.c', 'layer-write.c', 'layer.c')
