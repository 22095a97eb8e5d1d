core_sources += files('clip.c', 'format.c', 'georef.c', 'ground.c', 'join.c', 'layer-write.c', 'layer.c')
