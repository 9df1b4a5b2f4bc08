bench_sources = run_command('sh', '-c', 'ls *.cpp', check: false).stdout().split()
if optional['json'].found() and bench_sources.length() > 0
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
