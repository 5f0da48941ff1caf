# The toolchain file that `fogwalk class` gives CMake. Like recipe-shell.sh, it puts the machine's compiler in the place
# of one that the machine lacks, and says so on standard error.
include_guard(GLOBAL)

macro(fogwalk_replace variable name)
  get_filename_component(fogwalk_found "${name}" PROGRAM PROGRAM_ARGS fogwalk_arguments)
  if(NOT fogwalk_found AND "${name}" MATCHES "(\\+\\+|cc|clang)[^ ;/]*$")
    set(fogwalk_own cc)
    if("${variable}" MATCHES CXX)
      set(fogwalk_own c++)
    endif()
    message("fogwalk-replaced ${name} ${fogwalk_own}")
    get_filename_component(fogwalk_found ${fogwalk_own} PROGRAM)
    set(${variable} "${fogwalk_found}" ${ARGN})
  endif()
endmacro()

function(fogwalk_watch variable access value)
  if(access STREQUAL "MODIFIED_ACCESS")
    fogwalk_replace(${variable} "${value}" PARENT_SCOPE)
  endif()
endfunction()

function(fogwalk_replace_cached variable)
  fogwalk_replace(${variable} "$CACHE{${variable}}" CACHE FILEPATH Compiler FORCE)
endfunction()

fogwalk_replace(ENV{CC} "$ENV{CC}")
fogwalk_replace(ENV{CXX} "$ENV{CXX}")
foreach(fogwalk_variable CMAKE_C_COMPILER CMAKE_CXX_COMPILER)
  fogwalk_replace(${fogwalk_variable} "${${fogwalk_variable}}")
  # Many name it after project().
  variable_watch(${fogwalk_variable} fogwalk_watch)
  # A watch does not see what is forced into the cache.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL fogwalk_replace_cached ${fogwalk_variable})")
endforeach()
