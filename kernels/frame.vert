// An instance is a square of a chessboard, as a strip of two triangles. Only one colour of the
// board is drawn. A frame that is drawn whole is a board of one square.
layout(location = 0) uniform uvec2 size;
layout(location = 5) uniform uvec3 board;  // a square's side, the drawn squares of a row, their colour

void main() {
  uint row = uint(gl_InstanceID) / board.y;
  uvec2 square = uvec2(uint(gl_InstanceID) % board.y * 2u + (row + board.z) % 2u, row);
  uvec2 corner = min((square + uvec2(gl_VertexID & 1, gl_VertexID >> 1)) * board.x, size);
  gl_Position = vec4(vec2(corner) / vec2(size) * 2.0 - 1.0, 0, 1);
}
