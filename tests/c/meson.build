if get_option('tests').disabled() or not add_languages('c', native: false, required: get_option('tests'))
  subdir_done()
endif

c99 = {'dependencies': glyphcache_c_dep, 'c_args': warnings, 'override_options': ['c_std=c99', 'optimization=0']}
test('c/interface.c', executable('c-interface', 'interface.c', kwargs: c99), args: font_dir)
test('compat/c_0_2.c', executable('compat-c_0_2', '../compat/c_0_2.c', kwargs: c99), args: font_dir)
test('examples/hello.c', executable('hello-c', '../../examples/hello.c', kwargs: c99))

# Python cannot load a library that needs a sanitiser's runtime.
if get_option('b_sanitize') == 'none' and host_machine.system() == 'linux'
  loadable = c_is_static ? shared_library('glyphcache-c', link_whole: c_library, link_with: compiled_library) : c_library
  test(
    'c/through_ctypes.py',
    find_program('python3'),
    args: ['-m', 'unittest', 'through_ctypes.py'],
    workdir: meson.current_source_dir(),
    env: {'LD_LIBRARY_PATH': fs.parent(loadable.full_path()), 'GLYPHCACHE_FONT_DIR': font_dir},
    depends: loadable,
  )
endif
