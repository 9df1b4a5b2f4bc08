cmake_minimum_required(VERSION 3.14)
project(consumer C CXX)

# Too old on purpose: the target must raise it.
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
add_executable(consumer main.cpp)

if(GLYPHCACHE_URL)
  include(FetchContent)
  FetchContent_Declare(glyphcache GIT_REPOSITORY "${GLYPHCACHE_URL}" GIT_TAG "${GLYPHCACHE_TAG}")
  FetchContent_MakeAvailable(glyphcache)
else()
  find_package(glyphcache 0.1 REQUIRED)
  target_compile_definitions(consumer PRIVATE PACKAGE_VERSION="${glyphcache_VERSION}")
endif()

target_link_libraries(consumer PRIVATE glyphcache::glyphcache)

# Built only when asked for.
add_executable(consumer-compiled EXCLUDE_FROM_ALL main.cpp)
target_compile_definitions(consumer-compiled PRIVATE EXPECTS_SEPARATE)
target_link_libraries(consumer-compiled PRIVATE glyphcache::compiled)
add_executable(consumer-c EXCLUDE_FROM_ALL hello.c)
target_link_libraries(consumer-c PRIVATE glyphcache::c)
