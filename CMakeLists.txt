# For using and installing glyphcache. The tests and examples are built with Meson.
cmake_minimum_required(VERSION 3.14...3.25)

file(STRINGS include/glyphcache/api/config.hpp version_line REGEX "^#define GLYPHCACHE_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(glyphcache VERSION ${version} DESCRIPTION "A header-only C++17 glyph cache" LANGUAGES CXX)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(GLYPHCACHE_INSTALL "Install glyphcache's headers and package files" ${is_top_level})

# stb_truetype.h comes from the named folder, the system, or else a pinned fetch.
find_path(GLYPHCACHE_STB_DIR stb_truetype.h PATH_SUFFIXES stb DOC "A folder that holds stb_truetype.h")
if(GLYPHCACHE_STB_DIR)
  get_filename_component(stb_dir "${GLYPHCACHE_STB_DIR}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
else()
  include(FetchContent)
  FetchContent_Declare(stb
    GIT_REPOSITORY https://github.com/nothings/stb.git
    GIT_TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
  FetchContent_MakeAvailable(stb)
  FetchContent_GetProperties(stb SOURCE_DIR stb_dir)
endif()
if(NOT EXISTS "${stb_dir}/stb_truetype.h")
  message(FATAL_ERROR "There is no stb_truetype.h in ${stb_dir}: set GLYPHCACHE_STB_DIR to a folder that holds it")
endif()

add_library(glyphcache INTERFACE)
add_library(glyphcache::glyphcache ALIAS glyphcache)
target_compile_features(glyphcache INTERFACE cxx_std_17)
target_include_directories(glyphcache INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_include_directories(glyphcache SYSTEM INTERFACE "$<BUILD_INTERFACE:${stb_dir}>")

# Inside another project, a library is built only if something links to it.
add_library(glyphcache-compiled STATIC src/glyphcache.cpp)
add_library(glyphcache::compiled ALIAS glyphcache-compiled)
target_link_libraries(glyphcache-compiled PUBLIC glyphcache)
target_compile_definitions(glyphcache-compiled PUBLIC GLYPHCACHE_SEPARATE)
set_target_properties(glyphcache-compiled PROPERTIES OUTPUT_NAME glyphcache POSITION_INDEPENDENT_CODE ON)

include(packaging/glyphcacheC.cmake)
glyphcache_add_c_library("${PROJECT_SOURCE_DIR}/src")
add_library(glyphcache::c ALIAS glyphcache-c)
target_include_directories(glyphcache-c INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")

if(NOT is_top_level)
  set_target_properties(glyphcache-compiled glyphcache-c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(NOT GLYPHCACHE_INSTALL)
  return()
endif()

include(GNUInstallDirs)
install(DIRECTORY include/glyphcache DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY src/ DESTINATION share/glyphcache)
install(FILES packaging/glyphcacheC.cmake DESTINATION share/cmake/glyphcache)
install(FILES LICENSE DESTINATION share/licenses/glyphcache)

foreach(kind INCLUDE LIB)
  set(INSTALLED_${kind}_DIR "${CMAKE_INSTALL_${kind}DIR}")
  if(NOT IS_ABSOLUTE "${INSTALLED_${kind}_DIR}")
    string(PREPEND INSTALLED_${kind}_DIR "\${prefix}/")
  endif()
endforeach()
set(INSTALLED_STB_DIR "${stb_dir}")
if(NOT GLYPHCACHE_STB_DIR)
  install(FILES "${stb_dir}/stb_truetype.h" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/glyphcache/stb")
  set(INSTALLED_STB_DIR "\${includedir}/glyphcache/stb")
endif()

configure_file(packaging/glyphcache.pc.in pkgconfig/glyphcache.pc @ONLY)
configure_file(packaging/glyphcacheConfig.cmake.in package/glyphcacheConfig.cmake @ONLY)
configure_file(packaging/glyphcacheConfigVersion.cmake.in package/glyphcacheConfigVersion.cmake @ONLY)
install(DIRECTORY "${PROJECT_BINARY_DIR}/pkgconfig/" DESTINATION share/pkgconfig)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION share/cmake/glyphcache)

# A C compiler does not link the C++ runtime by itself.
get_target_property(c_type glyphcache-c TYPE)
set(C_LIBRARY_NEEDS "")
if(c_type STREQUAL "STATIC_LIBRARY")
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(stdc[+][+]|c[+][+]|m)$")
  string(JOIN " -l" C_LIBRARY_NEEDS -lglyphcache ${runtime})
endif()

# Installing needs no build. A library and its pkg-config file are installed only if it has been built.
foreach(library glyphcache-compiled glyphcache-c)
  configure_file(packaging/${library}.pc.in ${library}.pc @ONLY)
  add_custom_command(TARGET ${library} POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_BINARY_DIR}/${library}.pc" "${PROJECT_BINARY_DIR}/pkgconfig/"
    VERBATIM)
  install(TARGETS ${library} OPTIONAL)
endforeach()
