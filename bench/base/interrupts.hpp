#pragma once

#include "platform/interrupts.hpp"
