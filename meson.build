project(
  'glyphcache',
  'cpp',
  version: run_command('packaging/version.py', check: true).stdout().strip(),
  license: 'MIT',
  meson_version: '>=0.61.0',
  default_options: ['cpp_std=c++17', 'default_library=static'],
)

fs = import('fs')
cpp = meson.get_compiler('cpp')

# stb_truetype.h comes from the named folder, the system, or else the pinned wrap.
stb_dir = get_option('stb_dir')
if stb_dir != ''
  if not fs.is_absolute(stb_dir) or not fs.is_file(stb_dir / 'stb_truetype.h')
    error('stb_dir must be the absolute path of a folder that holds stb_truetype.h, but it is', stb_dir)
  endif
  stb = declare_dependency(compile_args: '-I' + stb_dir)
else
  stb = dependency('stb', required: not cpp.has_header('stb_truetype.h'))
  if not stb.found()
    stb = declare_dependency()
  endif
  stb_dir = stb.get_variable(pkgconfig: 'includedir', internal: 'includedir', default_value: '')
endif

glyphcache_dep = declare_dependency(
  include_directories: 'include',
  # Debian's stb also links a library, which we don't use.
  dependencies: stb.as_system().partial_dependency(compile_args: true, includes: true),
)
meson.override_dependency('glyphcache', glyphcache_dep)

if meson.is_subproject()
  warnings = []
elif cpp.get_argument_syntax() == 'gcc'
  warnings = ['-Wall', '-Wextra', '-Wpedantic', '-Wconversion', '-Wshadow']
else
  warnings = ['/W4', '/utf-8']
endif

# In a subproject, a library is built only if something links to it.
optimization = get_option('compiled_optimization')
every_library = {
  'dependencies': glyphcache_dep,
  'override_options': optimization == 'inherit' ? [] : ['optimization=' + optimization],
  'build_by_default': not meson.is_subproject(),
  'install': not meson.is_subproject(),
}
c_is_static = get_option('default_library') == 'static'

compiled_library = static_library(
  'glyphcache',
  'src/glyphcache.cpp',
  cpp_args: warnings,
  pic: get_option('b_staticpic') or not c_is_static,
  kwargs: every_library,
)
glyphcache_compiled_dep = declare_dependency(
  dependencies: glyphcache_dep,
  compile_args: '-DGLYPHCACHE_SEPARATE',
  link_with: compiled_library,
)
meson.override_dependency('glyphcache-compiled', glyphcache_compiled_dep)

if host_machine.system() == 'darwin'
  c_exports_only = ['-Wl,-exported_symbol,_glyphcache_*']
elif host_machine.system() in ['windows', 'emscripten']
  c_exports_only = []
else
  c_exports_only = ['-Wl,--version-script=' + meson.current_source_dir() / 'src/c/exports.map']
endif
c_library = library(
  'glyphcache-c',
  'src/glyphcache_c.cpp',
  cpp_args: warnings + (c_is_static ? [] : ['-DGLYPHCACHE_C_EXPORTS']),
  link_with: compiled_library,
  link_args: c_exports_only,
  soversion: 0,
  kwargs: every_library,
)
glyphcache_c_dep = declare_dependency(include_directories: 'include', link_with: c_library)
meson.override_dependency('glyphcache-c', glyphcache_c_dep)

if meson.is_subproject()
  subdir_done()
endif

subdir('packaging')

# The rest is for working on glyphcache itself.
ours = declare_dependency(dependencies: glyphcache_compiled_dep, compile_args: warnings)
ours_header_only = declare_dependency(dependencies: glyphcache_dep, compile_args: warnings)

# Each optional library defines GLYPHCACHE_HAS_<NAME> in the programs that use it.
optional = {}
foreach name, wanted : {
  'freetype': ['freetype2'],
  'harfbuzz': ['harfbuzz'],
  'fribidi': ['fribidi'],
  'fontconfig': ['fontconfig'],
  'json': ['nlohmann_json'],
  'cxxopts': ['cxxopts'],
  'sdl2': ['sdl2', '>=2.0.20'],
  'sdl2_ttf': ['SDL2_ttf'],
  'sdl3': ['sdl3'],
  'egl': ['egl'],
  'gl': ['gl'],
  'imgui': ['imgui', '>=1.92'],
  'msdfgen': ['msdfgen', '>=1.13'],
  'vulkan': ['vulkan'],
  'icu': ['icu-uc'],
}
  library = dependency(wanted[0], version: wanted.get(1, []), required: false, include_type: 'system')
  if library.found()
    library = declare_dependency(dependencies: library, compile_args: '-DGLYPHCACHE_HAS_' + name.to_upper())
  endif
  optional += {name: library}
endforeach

direct3d11 = dependency('', required: false)
if host_machine.system() == 'windows'
  direct3d11 = declare_dependency(dependencies: [cpp.find_library('d3d11'), cpp.find_library('d3dcompiler')])
endif
optional += {'direct3d11': direct3d11}

font_dir = get_option('font_dir')

examples = {}
if get_option('examples')
  subdir('examples')
endif
subdir('tests/bench')
subdir('tests')
subdir('tests/c')
