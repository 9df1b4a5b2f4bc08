if get_option('tests').disabled()
  subdir_done()
endif

# Debian's doctest has no pkg-config file.
doctest = declare_dependency()
if not cpp.has_header('doctest/doctest.h')
  doctest = dependency('doctest', required: get_option('tests'), include_type: 'system')
endif

# FreeType and HarfBuzz supply the expected values.
references = [optional['freetype'], optional['harfbuzz'], optional['fribidi']]
foreach library : references + doctest
  if not library.found()
    assert(get_option('tests').auto(), 'the tests need FreeType, HarfBuzz and FriBidi')
    message('Leaving out the tests, which need doctest, FreeType, HarfBuzz and FriBidi')
    subdir_done()
  endif
endforeach

testing = declare_dependency(
  include_directories: '.',
  dependencies: [ours, doctest, references, dependency('threads')],
  compile_args: '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
)
# Optimising the tests' own code would take longer than running it. The library's object is linked first, so that of
# an inline function in both, its optimised copy is the one that runs.
unoptimised = {'override_options': ['optimization=0']}
runner = static_library('runner', 'main.cpp', dependencies: testing, kwargs: unoptimised)
test_program = unoptimised + {'objects': compiled_library.extract_all_objects(recursive: false)}

test_env = {'GLYPHCACHE_FONT_DIR': font_dir, 'GLYPHCACHE_BUILD': meson.project_build_root()}
plain = {'env': test_env, 'timeout': 600}
# Graphics drivers keep memory until the process ends. Mesa 22 can wait for ever on its shader cache's threads.
driver_env = {'SDL_VIDEODRIVER': 'offscreen', 'LSAN_OPTIONS': 'detect_leaks=0', 'MESA_SHADER_CACHE_DISABLE': 'true'}
headless = plain + {'env': test_env + driver_env}

unit_tests = [
  'atlas/atlas_test.cpp',
  'backends/mock_engine_test.cpp',
  'backends/software_test.cpp',
  'cache/budget_test.cpp',
  'cache/cache_test.cpp',
  'cache/jobs_test.cpp',
  'cache/model_test.cpp',
  'cache/prewarm_sets_test.cpp',
  'cache/room_test.cpp',
  'cache/threads_test.cpp',
  'cache/upload_test.cpp',
  'core/breaks_test.cpp',
  'core/columns_test.cpp',
  'core/core_test.cpp',
  'core/limits_test.cpp',
  'core/unicode_test.cpp',
  'ext/freetype_test.cpp',
  'ext/harfbuzz_test.cpp',
  'ext/shaped_lines_test.cpp',
  'ext/shaped_memory_test.cpp',
  'ext/shaped_text_test.cpp',
  'font/bmfont_test.cpp',
  'font/box_drawing_test.cpp',
  'font/clusters_test.cpp',
  'font/colr_paints_test.cpp',
  'font/emoji_sequences_test.cpp',
  'font/families_test.cpp',
  'font/fitted_fallbacks_test.cpp',
  'font/kerning_test.cpp',
  'font/marks_test.cpp',
  'font/odd_fonts_test.cpp',
  'font/on_demand_test.cpp',
  'font/own_source_test.cpp',
  'font/picture_fonts_test.cpp',
  'font/registry_test.cpp',
  'font/sfnt_colour_test.cpp',
  'font/sfnt_damage_test.cpp',
  'font/sfnt_test.cpp',
  'font/variable_test.cpp',
  'raster/effects_test.cpp',
  'raster/field_test.cpp',
  'raster/outline_test.cpp',
  'raster/texels_test.cpp',
  'text/batch_test.cpp',
  'text/break_rules_test.cpp',
  'text/carets_test.cpp',
  'text/cells_test.cpp',
  'text/console_test.cpp',
  'text/decorations_test.cpp',
  'text/drawing_test.cpp',
  'text/edits_test.cpp',
  'text/fields_test.cpp',
  'text/fit_test.cpp',
  'text/flow_properties_test.cpp',
  'text/kerning_layout_test.cpp',
  'text/layout_test.cpp',
  'text/long_text_test.cpp',
  'text/looks_test.cpp',
  'text/markup_drawing_test.cpp',
  'text/markup_test.cpp',
  'text/motion_test.cpp',
  'text/moves_test.cpp',
  'text/paragraphs_test.cpp',
  'text/retained_test.cpp',
  'text/ruby_test.cpp',
  'text/unicode_text_test.cpp',
  'text/warm_test.cpp',
]

# The tests of raster/ call inline kernels, so they keep the build's optimisation. The others are compiled several to
# a unit, which shares the work on their headers.
kernel_tests = []
groups = {}
count = 0
foreach file : unit_tests
  if file.startswith('raster/')
    kernel_tests += file
  else
    name = 'group_@0@.cpp'.format(count / 10)
    groups += {name: groups.get(name, []) + file}
    count += 1
  endif
endforeach
together = find_program('../tools/together.py')
units = []
foreach name, sources : groups
  units += custom_target(name, input: sources, output: name, command: [together, '@OUTPUT@', '@INPUT@'])
endforeach

# One program, run once for each file, so that the runs can go side by side.
unit_program = executable(
  'glyphcache-tests',
  units,
  dependencies: testing,
  link_whole: [runner, static_library('kernel-tests', kernel_tests, dependencies: testing)],
  kwargs: test_program,
)
foreach file : unit_tests
  test(file, unit_program, args: ['--no-colors', '--source-file=*/' + file], kwargs: plain)
endforeach

# These need a further library, and have a program each.
foreach file, needs : {
  'backends/direct3d11_test.cpp': ['direct3d11'],
  'backends/opengl_test.cpp': ['egl', 'gl'],
  'backends/sdl2_test.cpp': ['sdl2'],
  'backends/sdl3_test.cpp': ['sdl3'],
  'backends/vulkan_test.cpp': ['vulkan'],
  'examples/editor_test.cpp': ['sdl2'],
  'ext/fontconfig_test.cpp': ['fontconfig'],
  'ext/icu_test.cpp': ['icu'],
}
  name = fs.stem(file).split('_')[0]
  libraries = [testing]
  buildable = true
  foreach need : needs
    libraries += optional[need]
    buildable = buildable and optional[need].found()
  endforeach
  if buildable
    program = executable(name + '-tests', file, dependencies: libraries, link_with: runner, kwargs: test_program)
    test(file, program, kwargs: headless)
    if name == 'opengl'
      # Mesa reads these once in a process, so a context that is ES 2 and no more needs a run of its own.
      es2 = {'MESA_GLES_VERSION_OVERRIDE': '2.0', 'MESA_EXTENSION_OVERRIDE': '-GL_EXT_texture_rg'}
      test(file + ' on ES 2', program, args: '--test-case=*ES 2*', kwargs: headless + {'env': headless['env'] + es2})
    endif
  endif
endforeach

ways = {'compiled': ours}
if get_option('b_sanitize') == 'none'
  # The sanitisers would see the same code again.
  ways += {'header-only': ours_header_only}
endif
foreach file : [
  'compat/api_0_1.cpp',
  'compat/api_0_2.cpp',
  'compat/backends_0_1.cpp',
  'compat/backends_0_2.cpp',
  'compat/ext_0_1.cpp',
  'compat/ext_0_2.cpp',
]
  libraries = [references]
  if fs.stem(file) == 'ext_0_2'
    libraries += [optional['fontconfig'], optional['icu']]
  elif fs.stem(file) == 'backends_0_2'
    libraries += optional['vulkan']
  elif fs.stem(file) == 'backends_0_1'
    # SDL2 and SDL3 cannot share a program, and have the same back end.
    libraries += optional[optional['sdl3'].found() ? 'sdl3' : 'sdl2']
  endif
  foreach way, library : ways
    name = '-'.join(['compat', fs.stem(file), way])
    program = executable(name, file, dependencies: [library, libraries], kwargs: unoptimised)
    test(f'@file@, @way@', program, kwargs: plain)
  endforeach
endforeach

if 'glyphcache-render' not in examples
  subdir_done()
endif

# The python3 on the PATH may not be the system's, for which a package manager installs Pillow.
python = disabler()
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import PIL, fontTools', check: false).returncode() == 0
    python = candidate
    break
  endif
endforeach
if not python.found()
  assert(get_option('tests').auto(), 'the tests of the examples need Python with Pillow and fontTools')
  message('Leaving out the tests of the examples, which need Python with Pillow and fontTools')
  subdir_done()
endif

foreach file : ['compat/render_flags_0_1.py', 'compat/render_flags_0_2.py', 'examples/render_test.py']
  test(
    file,
    python,
    args: ['-m', 'unittest', fs.name(file)],
    workdir: meson.current_source_dir() / fs.parent(file),
    kwargs: plain,
    depends: programs,
  )
endforeach

foreach name : ['letters', 'loading_screen', 'render_thread', 'vulkan']
  if name in examples
    arguments = [font_dir / 'truetype/dejavu/DejaVuSans.ttf', meson.project_build_root() / name + '.png']
    test(f'examples/@name@.cpp', examples[name], args: arguments, kwargs: name == 'vulkan' ? headless : plain)
  endif
endforeach

foreach name : ['console', 'dialogue']
  if name in examples
    test(f'examples/@name@.cpp', examples[name], args: meson.project_build_root() / name + '.png', kwargs: plain)
  endif
endforeach

foreach name : ['sdl2', 'sdl3', 'opengl', 'arena', 'showcase', 'editor']
  if name in examples
    arguments = [
      files('examples/screenshot.py'),
      examples[name],
      font_dir / 'truetype/dejavu/DejaVuSans.ttf',
      meson.project_build_root() / name + '.png',
    ]
    test(f'examples/@name@.cpp', python, args: arguments, kwargs: headless)
  endif
endforeach
