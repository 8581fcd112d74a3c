// Windows exports only GL 1.1. current_gl_context() loads the rest.
#pragma once

#include <glad/gl.h>
