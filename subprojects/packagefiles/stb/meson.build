project('stb', license: 'MIT OR Unlicense')

stb_truetype_h = files('stb_truetype.h')
meson.override_dependency('stb', declare_dependency(include_directories: '.', variables: {'fetched': 'true'}))
