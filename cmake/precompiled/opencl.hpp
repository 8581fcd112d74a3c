// For the sources that call OpenCL. cl_api.hpp is nothing but OpenCL-CLHPP and its settings.
#pragma once

#include "gpu/cl_api.hpp"
#include "standard.hpp"
