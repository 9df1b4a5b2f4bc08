bench_sources = ['growth.cpp', 'main.cpp', 'pixels.cpp', 'warm.cpp']
if optional['json'].found()
  executable(
    'glyphcache-bench',
    bench_sources,
    include_directories: '..',
    dependencies: [ours, optional['json'], optional['imgui'], optional['freetype'], optional['sdl2_ttf']],
    cpp_args: '-DNDEBUG',
    override_options: ['optimization=2'],
    build_by_default: false,
  )
endif
