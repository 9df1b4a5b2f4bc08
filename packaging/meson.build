# Installs the same files as CMakeLists.txt does, from the same templates.
install_subdir('../include/glyphcache', install_dir: get_option('includedir'))
install_subdir('../src', install_dir: 'share/glyphcache', strip_directory: true)
install_data('glyphcacheC.cmake', install_dir: 'share/cmake/glyphcache')
install_data('../LICENSE', install_dir: 'share/licenses/glyphcache')

installed_stb_dir = stb_dir == '' ? '${includedir}' : stb_dir
if stb.type_name() == 'internal' and stb.get_variable(internal: 'fetched', default_value: '') != ''
  install_headers(subproject('stb').get_variable('stb_truetype_h'), subdir: 'glyphcache/stb')
  installed_stb_dir = '${includedir}/glyphcache/stb'
endif

# A C compiler does not link the C++ runtime by itself.
c_library_needs = []
if c_is_static
  c_library_needs += '-lglyphcache'
  if cpp.get_argument_syntax() == 'gcc'
    c_library_needs += [cpp.get_define('_LIBCPP_VERSION', prefix: '#include <new>') == '' ? '-lstdc++' : '-lc++', '-lm']
  endif
endif

foreach file, folder : {
  'glyphcache.pc': 'share/pkgconfig',
  'glyphcache-compiled.pc': 'share/pkgconfig',
  'glyphcache-c.pc': 'share/pkgconfig',
  'glyphcacheConfig.cmake': 'share/cmake/glyphcache',
  'glyphcacheConfigVersion.cmake': 'share/cmake/glyphcache',
}
  configure_file(
    input: file + '.in',
    output: file,
    install_dir: folder,
    configuration: {
      'PROJECT_VERSION': meson.project_version(),
      'INSTALLED_INCLUDE_DIR': '${prefix}' / get_option('includedir'),
      'INSTALLED_LIB_DIR': '${prefix}' / get_option('libdir'),
      'INSTALLED_STB_DIR': installed_stb_dir,
      'C_LIBRARY_NEEDS': ' '.join(c_library_needs),
    },
  )
endforeach
