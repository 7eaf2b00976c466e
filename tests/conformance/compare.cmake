# cmake -DRUN=COMMAND -P: runs the conformance program, and compares what it prints with hashes.txt.

execute_process(COMMAND ${RUN} OUTPUT_VARIABLE printed RESULT_VARIABLE status INPUT_FILE /dev/null)
string(REGEX MATCH "# drawn with [a-z0-9 ]+" widths "${printed}")
string(REGEX MATCHALL "[^\r\n]+" lines "${printed}")
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/hashes.txt expected)
list(FILTER lines EXCLUDE REGEX "^#")
list(FILTER expected EXCLUDE REGEX "^#")
if(NOT status EQUAL 0)
  message(FATAL_ERROR "The program failed (${status}):\n${printed}")
elseif(NOT lines STREQUAL expected)
  list(REMOVE_ITEM lines ${expected})
  list(JOIN lines "\n  " lines)
  message(FATAL_ERROR "These scenes differ from hashes.txt, or some are missing:\n  ${lines}\n"
                      "If the change is meant: tilebeam-conformance | grep -v '#' > tests/conformance/hashes.txt")
endif()
list(LENGTH lines count)
message("${count} scenes match ${widths}")
