// A user's program: a file of kernels, each launched once for every frame, and what their
// parameters are given. Needs no driver.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gpu/format.hpp"

namespace glclbench {

// The line that goes before a user's text in every source, and how a compiler that follows it
// starts a place in that text.
inline constexpr std::string_view kUserLines = "#line 1 \"your kernel\"\n";
inline constexpr std::string_view kUserPlace = "your kernel:";

// A scalar type, or a vector of one.
struct NumberType {
  int bytes = 0;  // of a component; 0 for what is no number
  int components = 1;
  bool floats = false, negatives = false;
};

struct Parameter {
  enum Kind { kImage, kGlobal, kConstant, kLocal, kSampler, kValue, kOther };
  // The first four are memory objects. kOwn is one that the program has to itself, by that name.
  enum Role { kFrame, kReference, kOutput, kOwn, kPlain };

  // As the driver reports them.
  std::string name, type;
  Kind kind = kOther;
  bool writable = false;
  NumberType number;

  Role role = kPlain;
  std::uint64_t bytes = 0;          // of its own buffer, or of local memory; 0 for the frame's
  std::vector<std::string> values;  // numbers, `width` or `height`: one, or one for each component

  [[nodiscard]] bool image() const { return kind == kImage; }
};

// Work-items in one to three dimensions.
using Extent = std::vector<std::uint64_t>;

struct Launch {
  std::string kernel;
  std::vector<Parameter> parameters;
  Extent global;  // none for a work-item on each pixel
  Extent local;   // none where the driver chooses

  [[nodiscard]] Extent global_for(Size frame) const;
};

struct Program {
  std::vector<Launch> launches;  // in their order

  [[nodiscard]] std::vector<Parameter> parameters(Parameter::Role role) const;
  // Whether any kernel takes that as an image, or as a pointer.
  [[nodiscard]] bool takes(Parameter::Role role, bool image) const;
  [[nodiscard]] bool has_output() const { return !parameters(Parameter::kOutput).empty(); }
  [[nodiscard]] bool may_alter_frame() const;
  // The last memory object but the reference that a kernel can write, or else the frame.
  [[nodiscard]] Parameter result() const;
  // What --save-output saves. A picture is the output, if there is one.
  [[nodiscard]] Parameter saved(bool picture) const {
    return picture && has_output() ? parameters(Parameter::kOutput).front() : result();
  }

  // Of a memory object. Its own buffers that have no size get the frame's, and a pixel's more for
  // each work-item that rounding to whole work-groups adds.
  [[nodiscard]] std::size_t bytes_of(const Parameter& object, const Format& format,
                                     Size frame) const;
};

// The argument of a number's parameter. Throws Unsupported, with kBadKernel, if the type cannot
// hold its values.
std::vector<std::byte> number_argument(const Parameter& parameter, Size frame);

// "480x270".
std::string extent_text(const Extent& extent);

}  // namespace glclbench
