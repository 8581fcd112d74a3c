// For the unit tests.
#pragma once

#include <gmock/gmock.h>

#include <random>

#include "standard.hpp"
