/* The program's own 3D scene, in plain OpenGL ES. It knows nothing of Tilebeam. */
#ifndef CUBES_H
#define CUBES_H

#include <GLES3/gl3.h>

typedef struct cubes {
    GLuint program, vertex_array;
} cubes;

cubes cubes_create(void);
/* Clears the picture first. `camera` is the projection times the view. */
void cubes_draw(const cubes *scene, const float camera[16], float seconds);

#endif
