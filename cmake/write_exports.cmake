# cmake -DHEADERS=... -DOUTPUT=... -P: a linker's version script that exports what those headers declare, and no more.

set(script "{\n  global:\n")
foreach(header IN LISTS HEADERS)
  file(READ ${header} text)
  # A declaration starts at the margin.
  string(REGEX MATCHALL "\n[a-z][a-z0-9_ *]*[ *]tlb_[a-z0-9_]+[(]|\nextern [a-z0-9_ *]*tlb_[a-z0-9_]+" found "${text}")
  list(FILTER found EXCLUDE REGEX "^\n(static|typedef) ")
  list(TRANSFORM found REPLACE ".*[ *](tlb_[a-z0-9_]+)[(]?$" "    \\1")
  foreach(name IN LISTS found)
    string(APPEND script "${name};\n")
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "${script}  local: *;\n};\n")
