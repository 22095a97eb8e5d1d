core_sources += files(
  'cell-store.c',
  'composite.c',
  'mosaic.c',
  'reduce.c',
  'thumbnail.c',
  'image.c',
  'layout.c',
  'photo-source.c',
  'png-file.c',
  'png-source.c',
  'pyramid.c',
  'tiff-source.c',
)
core_sources += files('levels.c', 'mask.c', 'png-inflate.c', 'thin.c')
core_libraries += dependency('libdeflate', include_type: 'system')
core_sources += files('gdal-source.c', 'tiff-stream.c', 'tiff-tags.c', 'tiff-write.c')
