# SDL for Windows, with the configuration header that it ships for that system. Its own CMake project would want a C++
# compiler, which none of these files needs.
set(patterns *.c */*.c */windows/*.c */dummy/*.c audio/directsound/*.c audio/disk/*.c audio/wasapi/*.c audio/winmm/*.c
             joystick/hidapi/*.c joystick/virtual/*.c render/direct3d*/*.c render/opengl*/*.c render/software/*.c
             thread/generic/SDL_syscond.c video/yuv2rgb/*.c)
list(TRANSFORM patterns PREPEND ${SOURCES}/libsdl2/src/)
file(GLOB sdl_sources ${patterns})
list(FILTER sdl_sources EXCLUDE REGEX "/libsdl2/src/(main|test|hidapi/windows)/")
add_library(sdl STATIC ${sdl_sources})
target_include_directories(sdl SYSTEM PUBLIC ${SOURCES}/libsdl2/include)
target_include_directories(sdl PRIVATE ${SOURCES}/libsdl2/src/video/khronos)
target_compile_options(sdl PRIVATE -O1 -fno-strict-aliasing)
target_link_libraries(sdl PUBLIC imm32 oleaut32 setupapi version winmm)

# That header takes a Windows 10 SDK to have Windows.Gaming.Input, which MinGW-w64 10 lacks. XInput serves those pads.
file(CONFIGURE OUTPUT sdl_pads.h CONTENT
     "#include <../src/SDL_internal.h>\n#undef HAVE_WINDOWS_GAMING_INPUT_H\n#undef SDL_JOYSTICK_WGI\n")
list(FILTER sdl_sources INCLUDE REGEX "/libsdl2/src/joystick/")
set_source_files_properties(${sdl_sources} PROPERTIES COMPILE_OPTIONS "-include;${PROJECT_BINARY_DIR}/sdl_pads.h")
