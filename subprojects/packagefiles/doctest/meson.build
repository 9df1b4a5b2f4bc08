project('doctest', version: '2.4.11', license: 'MIT')

# Serves both <doctest/doctest.h>, as distributions install it, and <doctest.h>, as doctest's own build does.
meson.override_dependency('doctest', declare_dependency(include_directories: ['.', 'doctest']))
