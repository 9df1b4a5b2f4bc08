# Adds the library glyphcache-c, from the sources in `folder`. BUILD_SHARED_LIBS makes it a shared one.
function(glyphcache_add_c_library folder)
  add_library(glyphcache-c "${folder}/glyphcache_c.cpp")
  target_link_libraries(glyphcache-c PRIVATE glyphcache::glyphcache glyphcache-compiled)
  set_target_properties(glyphcache-c PROPERTIES
    POSITION_INDEPENDENT_CODE ON SOVERSION 0 DEFINE_SYMBOL GLYPHCACHE_C_EXPORTS)
  if(APPLE)
    target_link_options(glyphcache-c PRIVATE "LINKER:-exported_symbol,_glyphcache_*")
  elseif(NOT WIN32 AND NOT EMSCRIPTEN)
    target_link_options(glyphcache-c PRIVATE "LINKER:--version-script=${folder}/c/exports.map")
  endif()
endfunction()
