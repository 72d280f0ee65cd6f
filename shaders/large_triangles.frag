#version 450 core
// Leaves the triangle's number, as in visibility.glsl.

layout(location = 0) flat in uint firstOfPatch;
layout(location = 0) out uint number;

// Of this surface's first triangle.
uniform uint firstNumber;

void main() { number = firstNumber + firstOfPatch + uint(gl_PrimitiveID); }
