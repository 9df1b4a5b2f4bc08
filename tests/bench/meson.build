bench_sources = [
  'churn.cpp',
  'cliffs.cpp',
  'colour.cpp',
  'console.cpp',
  'editing.cpp',
  'fields.cpp',
  'growth.cpp',
  'jobs.cpp',
  'main.cpp',
  'markup.cpp',
  'pixels.cpp',
  'warm.cpp',
]
shaping = [optional['harfbuzz'], optional['fribidi']]
if shaping[0].found() and shaping[1].found()
  bench_sources += 'shaped.cpp'
endif
if not optional['json'].found()
  subdir_done()
endif

peers = [optional['imgui'], optional['msdfgen'], optional['freetype'], optional['sdl2_ttf'], shaping]
# The second has a library of its own, since the one that the tests link to may have assertions or be unoptimised.
foreach name, way : {
  'glyphcache-bench': {'sources': [], 'flags': []},
  'glyphcache-bench-compiled': {'sources': ['../../src/glyphcache.cpp'], 'flags': ['-DGLYPHCACHE_SEPARATE']},
}
  executable(
    name,
    bench_sources + way['sources'],
    include_directories: '..',
    dependencies: [ours_header_only, dependency('threads'), meson.get_compiler('cpp').find_library('dl', required: false), optional['json'], peers],
    cpp_args: ['-DNDEBUG'] + way['flags'],
    override_options: ['optimization=2'],
    build_by_default: false,
  )
endforeach
