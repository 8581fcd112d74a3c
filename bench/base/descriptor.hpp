#pragma once

#include <unistd.h>

#include <cerrno>

#include "platform/descriptor.hpp"
