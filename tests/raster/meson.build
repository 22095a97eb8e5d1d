c_tests += 'raster/test-mask'
c_tests += 'raster/test-tiff-write'
c_tests += 'raster/test-png'
c_tests += ['raster/test-pyramid']
