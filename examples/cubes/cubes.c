#include "cubes.h"

#include <stddef.h>

enum { CUBE_COUNT = 7, CUBE_VERTICES = 36 };

/* A ring of cubes that is made from the vertex and instance numbers, and needs no buffer. */
static const char vertex_source[] =
    "#version 300 es\n"
    "uniform mat4 camera;\n"
    "uniform float seconds;\n"
    "out vec3 color;\n"
    "out vec2 on_face;\n"
    "mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }\n"
    "vec3 spun(vec3 v, float angle) { v.xy *= turn(angle * 0.7); v.xz *= turn(angle); return v; }\n"
    "void main() {\n"
    "    const vec2 corners[] = vec2[](vec2(-1), vec2(1, -1), vec2(1), vec2(-1), vec2(1), vec2(-1, 1));\n"
    "    int face = gl_VertexID / 6;\n"
    "    mat3 axes = mat3(face < 3 ? 1.0 : -1.0);\n"
    "    on_face = corners[gl_VertexID % 6];\n"
    "    vec3 normal = axes[face % 3];\n"
    "    vec3 corner = normal + axes[(face + 1) % 3] * on_face.x + axes[(face + 2) % 3] * on_face.y;\n"
    "    float share = float(gl_InstanceID) / 7.0 * 6.2832, around = share + seconds * 0.3, spin = seconds + share * "
    "3.0;\n"
    "    vec3 center = vec3(cos(around) * 250.0, sin(around * 2.0) * 25.0, sin(around) * 190.0);\n"
    "    gl_Position = camera * vec4(center + spun(corner, spin) * 36.0, 1.0);\n"
    "    float lit = 0.62 + 0.38 * dot(spun(normal, spin), normalize(vec3(-0.4, -0.8, -0.6)));\n"
    "    color = (0.62 + 0.34 * cos(share + vec3(0.0, 2.1, 4.2))) * lit;\n"
    "}\n";

static const char fragment_source[] = "#version 300 es\n"
                                      "precision mediump float;\n"
                                      "in vec3 color;\n"
                                      "in vec2 on_face;\n"
                                      "out vec4 pixel;\n"
                                      "void main() {\n"
                                      "    float rim = smoothstep(0.86, 0.94, max(abs(on_face.x), abs(on_face.y)));\n"
                                      "    pixel = vec4(color * (1.0 + rim * 0.3), 1.0);\n"
                                      "}\n";

static void attach(GLuint program, GLenum type, const char *source) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* The state is set once, since Tilebeam leaves it as it is. */
cubes cubes_create(void) {
    cubes scene = {.program = glCreateProgram()};
    attach(scene.program, GL_VERTEX_SHADER, vertex_source);
    attach(scene.program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(scene.program);
    glUseProgram(scene.program);
    glGenVertexArrays(1, &scene.vertex_array);
    glBindVertexArray(scene.vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.06f, 0.07f, 0.16f, 1);
    return scene;
}

void cubes_draw(const cubes *scene, const float camera[16], float seconds) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(glGetUniformLocation(scene->program, "camera"), 1, GL_FALSE, camera);
    glUniform1f(glGetUniformLocation(scene->program, "seconds"), seconds);
    glDrawArraysInstanced(GL_TRIANGLES, 0, CUBE_VERTICES, CUBE_COUNT);
}
