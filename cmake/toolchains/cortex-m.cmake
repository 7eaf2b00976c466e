# A Cortex-M3 with picolibc, laid out for QEMU's MPS2 AN385 board. It prints through semihosting.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR cortex-m3)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m3 -mthumb --specs=picolibc.specs -flto=auto -ffat-lto-objects")
set(CMAKE_EXE_LINKER_FLAGS_INIT "--oslib=semihost --crt0=hosted -Wl,--gc-sections")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
set(TILEBEAM_ERROR_TEXT OFF CACHE BOOL "")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-system-arm -M mps2-an385 -display none -monitor none -serial none
    -chardev stdio,id=out -semihosting-config enable=on,chardev=out -kernel)

# Sizes are in the linker's terms, such as 32K. A program that does not fit does not link.
function(tlb_board_memory target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "FLASH;RAM;STACK" "")
  # picolibc's script reads these, so they go before it.
  file(CONFIGURE OUTPUT ${target}.ld CONTENT "__flash = 0; __flash_size = ${ARG_FLASH};
__ram = 0x21000000; __ram_size = ${ARG_RAM}; __stack_size = ${ARG_STACK};
INCLUDE picolibc.ld\n")
  target_link_options(${target} PRIVATE -T${CMAKE_CURRENT_BINARY_DIR}/${target}.ld LINKER:-Map=$<TARGET_FILE:${target}>.map)
endfunction()
