# The demo and glyphcache-render use these where they are found.
adapters = [optional['freetype']]
if optional['harfbuzz'].found() and optional['fribidi'].found()
  adapters += [optional['harfbuzz'], optional['fribidi']]
endif
threads = dependency('threads')

settings = get_option('optimise_examples') ? [] : ['optimization=0']

# hello.cpp includes no helper, so on Windows a manifest gives it UTF-8 arguments.
utf8 = []
if host_machine.system() == 'windows'
  utf8 = import('windows').compile_resources(
    'common/utf8.rc',
    depend_files: 'common/utf8.manifest',
    include_directories: include_directories('common'),
  )
endif

# Each example, and the optional libraries without which it is left out.
foreach name, needs : {
  'hello': [],
  'demo': [],
  'tilemap': [],
  'console': [],
  'letters': [],
  'custom_backend': [],
  'loading_screen': [],
  'render_thread': [],
  'sdl2': ['sdl2'],
  'sdl3': ['sdl3'],
  'opengl': ['sdl2', 'gl'],
  'vulkan': ['vulkan'],
  'direct3d11': ['direct3d11'],
  'arena': ['sdl2', 'gl'],
  'showcase': ['sdl2'],
  'editor': ['sdl2', 'harfbuzz', 'fribidi'],
  'dialogue': ['harfbuzz', 'fribidi', 'icu'],
}
  libraries = name == 'demo' ? [ours, adapters] : [ours, threads]
  buildable = true
  foreach need : needs
    libraries += optional[need]
    buildable = buildable and optional[need].found()
  endforeach
  if buildable
    sources = [name + '.cpp', name == 'hello' ? utf8 : []]
    examples += {name: executable(name, sources, dependencies: libraries, override_options: settings)}
  endif
endforeach

examples += {'hello-header-only': executable('hello-header-only', 'hello.cpp', utf8, dependencies: ours_header_only)}

render_sources = ['render/arguments.cpp', 'render/main.cpp']
if optional['cxxopts'].found() and optional['json'].found()
  libraries = [ours, threads, optional['cxxopts'], optional['json'], adapters]
  render = executable('glyphcache-render', render_sources, dependencies: libraries, override_options: settings)
  examples += {'glyphcache-render': render}
endif

programs = []
foreach name, program : examples
  programs += program
endforeach
alias_target('examples', programs)
