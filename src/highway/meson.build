core_libraries += dependency('gsl', include_type: 'system')
core_sources += files(
  'cells.c',
  'chain.c',
  'constraint.c',
  'element.c',
  'fit-json.c',
  'fit.c',
  'measure.c',
  'section.c',
)
