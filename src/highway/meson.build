core_libraries += dependency('gsl', include_type: 'system')
core_sources += files('export-csv.c', 'export-landxml.c', 'export-lanes.c', 'export-opendrive.c', 'export.c')
core_sources += files(
  'accuracy.c',
  'cells.c',
  'chain.c',
  'constraint.c',
  'design.c',
  'element.c',
  'fit-json.c',
  'fit.c',
  'measure.c',
  'section.c',
  'synthetic.c',
)
core_sources += files('scanner-files.c', 'scanner.c')
