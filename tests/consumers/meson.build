project('consumer', 'c', 'cpp', default_options: ['cpp_std=c++17', 'warning_level=0'])

glyphcache = dependency('glyphcache', version: '>=0.1')
executable('consumer', 'main.cpp', dependencies: glyphcache, cpp_args: '-DPACKAGE_VERSION="@0@"'.format(glyphcache.version()))

# Built only when asked for.
compiled = dependency('glyphcache-compiled', version: glyphcache.version())
executable('consumer-compiled', 'main.cpp', dependencies: compiled, cpp_args: '-DEXPECTS_SEPARATE', build_by_default: false)
executable('consumer-c', 'hello.c', dependencies: dependency('glyphcache-c'), build_by_default: false)
