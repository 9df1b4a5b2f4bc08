bench_sources = ['churn.cpp', 'cliffs.cpp', 'fields.cpp', 'growth.cpp', 'jobs.cpp', 'main.cpp', 'pixels.cpp', 'warm.cpp']
shaping = [optional['harfbuzz'], optional['fribidi']]
if shaping[0].found() and shaping[1].found()
  bench_sources += 'shaped.cpp'
endif
if optional['json'].found()
  executable(
    'glyphcache-bench',
    bench_sources,
    include_directories: '..',
    dependencies: [ours, dependency('threads'), optional['json'], optional['imgui'], optional['msdfgen'], optional['freetype'], optional['sdl2_ttf'], shaping],
    cpp_args: '-DNDEBUG',
    override_options: ['optimization=2'],
    build_by_default: false,
  )
endif
