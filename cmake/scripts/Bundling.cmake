# Copies programs, and the libraries that they load, so that they run on another machine.
# COMPILER is the one that built them. ICU_DATA, if it is set, takes the place of that library.

if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)  # The paths of libraries are normalised.
endif()

cmake_path(GET COMPILER PARENT_PATH tools)
find_program(strip NAMES x86_64-conda-linux-gnu-strip strip HINTS ${tools} REQUIRED)
find_program(CMAKE_OBJDUMP NAMES x86_64-conda-linux-gnu-objdump objdump HINTS ${tools} REQUIRED)

# Libraries that are compiled in, and so are not seen among those that a program loads.
set(compiled_in cli11 font-ttf-roboto glm libvulkan-headers nlohmann_json vulkan-memory-allocator)
# For the packages that have no notice among their own records, or only a part of one.
set(credit_libfreetype6
    "Portions of this software are copyright The FreeType Project (https://freetype.org).")
set(credit_font-ttf-roboto
    "Copyright 2011 The Roboto Project Authors (https://github.com/googlefonts/roboto-classic).\n"
    "Licensed under the SIL Open Font License, Version 1.1: https://openfontlicense.org")
# Those two take their licence's text from another package that has the same one.
set(text_from_libfreetype6 freetype docs/FTL.TXT)
set(text_from_font-ttf-roboto font-ttf-noto-cjk LICENSE)
set(texts_libgcc share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION)
set(texts_libstdcxx share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION)

function(copy_stripped from to)
  cmake_path(GET to PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  execute_process(COMMAND ${strip} --strip-unneeded -o ${to} ${from} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# It looks for its libraries only in `libraries`, which is relative to its own folder.
function(copy_program from to libraries)
  copy_stripped(${from} ${to})
  file(RPATH_SET FILE ${to} NEW_RPATH "$ORIGIN/${libraries}")
endfunction()

# copy_libraries(FOLDER [EXECUTABLES file...] [MODULES file...])
#
# Copies all that those load but the system's own. Sets `libraries` to the originals, and `prefix`
# to the folder that helio's are installed in.
function(copy_libraries folder)
  file(GET_RUNTIME_DEPENDENCIES ${ARGN} RESOLVED_DEPENDENCIES_VAR found
       UNRESOLVED_DEPENDENCIES_VAR unresolved CONFLICTING_DEPENDENCIES_PREFIX conflicts
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|util)\\.so"
       POST_EXCLUDE_REGEXES "^(/usr)?/lib(64)?/")
  if(unresolved OR conflicts_FILENAMES)
    message(FATAL_ERROR "No one file is each of these: ${unresolved} ${conflicts_FILENAMES}")
  endif()
  foreach(library IN LISTS found)
    cmake_path(GET library FILENAME name)
    if(ICU_DATA AND name MATCHES "^libicudata")
      set(library ${ICU_DATA})
    endif()
    copy_stripped(${library} ${folder}/${name})
    if(name MATCHES "^libSDL3")
      cmake_path(GET library PARENT_PATH lib)
      file(REAL_PATH ${lib}/.. prefix)
    endif()
  endforeach()
  set(libraries ${found})
  return(PROPAGATE libraries prefix)
endfunction()

# copy_notices(FOLDER [package...])
#
# For the packages that `libraries` came from, and those named.
function(copy_notices folder)
  if(NOT EXISTS ${prefix}/conda-meta)  # An installed helio has them gathered.
    file(COPY ${prefix}/share/helio/players/helio/licenses/ DESTINATION ${folder}
         NO_SOURCE_PERMISSIONS)
    return()
  endif()
  set(index "")
  file(GLOB records ${prefix}/conda-meta/*.json)
  foreach(record IN LISTS records)
    cmake_path(GET record FILENAME name)
    string(REGEX REPLACE "-[^-]+-[^-]+$" "" name ${name})
    file(READ ${record} facts)
    set(wanted ${compiled_in} ${ARGN})
    foreach(library IN LISTS libraries)
      cmake_path(GET library FILENAME file)
      string(FIND "${facts}" "\"lib/${file}\"" at)
      if(at GREATER -1)
        list(APPEND wanted ${name})
      endif()
    endforeach()
    if(name IN_LIST wanted)
      foreach(key IN ITEMS version license extracted_package_dir)
        string(JSON ${key} GET "${facts}" ${key})
      endforeach()
      if(NOT EXISTS ${extracted_package_dir}/info)
        message(WARNING "The licence of ${name} has left the package cache, so nothing can be "
                        "exported. Remove ${prefix}, and build again.")
        file(REMOVE_RECURSE ${folder})
        return()
      endif()
      list(TRANSFORM texts_${name} PREPEND ${prefix}/ OUTPUT_VARIABLE texts)
      file(GLOB texts ${texts} ${extracted_package_dir}/info/licenses/*)
      if(credit_${name})
        list(POP_FRONT text_from_${name} lender lent)
        file(GLOB lender ${prefix}/conda-meta/${lender}-[0-9]*.json)
        file(READ ${lender} facts)
        string(JSON lender GET "${facts}" extracted_package_dir)
        list(APPEND texts ${lender}/info/licenses/${lent})
        file(WRITE ${folder}/${name}/NOTICE.txt ${credit_${name}} "\n")
      elseif(NOT texts)
        message(WARNING "The package ${name} has no licence text; give it one in Bundling.cmake.")
      endif()
      file(COPY ${texts} DESTINATION ${folder}/${name} NO_SOURCE_PERMISSIONS)
      string(APPEND index "${name} ${version}: ${license}\n")
    endif()
  endforeach()
  file(WRITE ${folder}/README.txt
       "This uses the following, as conda-forge (https://conda-forge.org) builds them. Its recipe for\n"
       "each names the source. Their notices are in the folders beside this file. The libraries in\n"
       "lib/ are changed only by stripping their symbols, and ICU's data by leaving most of it out.\n"
       "You may put other builds in their place.\n\n"
       "${index}")
endfunction()
