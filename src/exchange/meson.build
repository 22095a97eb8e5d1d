core_sources += files(
  'cvat-read.c',
  'cvat-write.c',
  'drawing.c',
  'format.c',
  'labelme.c',
  'layer-export.c',
  'layer.c',
  'shape.c',
)
