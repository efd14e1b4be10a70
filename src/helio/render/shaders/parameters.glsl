// The values of users' uniforms, a row for each material.

const uint max_parameters = 32;

layout(set = 0, binding = 2) readonly buffer Parameters { vec4 parameters[][max_parameters]; };
