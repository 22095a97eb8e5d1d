core_sources += files('draft.c', 'error.c', 'file.c', 'json.c', 'locale.c', 'parallel.c', 'place.c', 'staging.c')
