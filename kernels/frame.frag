// Renders a frame of rgb8, which a compute shader cannot write.
layout(location = 0) out vec4 colour;

void main() { colour = unpackUnorm4x8(frame_pixel(uvec2(gl_FragCoord.xy)).x); }
