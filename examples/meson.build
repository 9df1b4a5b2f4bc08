# The demo and glyphcache-render use these where they are found.
adapters = [optional['freetype']]
if optional['harfbuzz'].found() and optional['fribidi'].found()
  adapters += [optional['harfbuzz'], optional['fribidi']]
endif
threads = dependency('threads')

settings = get_option('optimise_examples') ? [] : ['optimization=0']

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
    examples += {name: executable(name, name + '.cpp', dependencies: libraries, override_options: settings)}
  endif
endforeach

examples += {'hello-header-only': executable('hello-header-only', 'hello.cpp', dependencies: ours_header_only)}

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
