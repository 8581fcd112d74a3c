// Why something could not be done. Code decides on this value; messages are for people only.
#pragma once

namespace glclbench {

enum class Cause {
  kNone,
  kRefused,      // the driver, or the route, does not offer it
  kImpossible,   // no route could do it: GL has no such object, or the workload no such output
  kNotWritten,   // the strategy or the workload does not know that kind of case
  kTooLarge,     // over a maximum of the device or the host, known before any memory was taken
  kTooSlow,      // the machine cannot keep the frame rate
  kOutOfMemory,  // an allocation failed
  kNoDisplay,    // the window system could not be reached
  kOldGl,        // the driver's OpenGL is older than 4.5, or its OpenGL ES than 3.1
  kBadKernel,    // the user's kernel does not compile
};

}  // namespace glclbench
