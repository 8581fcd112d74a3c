// OpenCL 1.2 through OpenCL-CLHPP. Anything newer is looked up at run time.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/cl_gl.h>

#include <CL/opencl.hpp>
