// Takes the place of libOpenCL, libEGL and libGLX at link time, so that the program starts without
// them. Like an entry of the dynamic linker's own table, each function is one jump through a
// pointer that its first call sets.
#include "platform/posix/portable/loaders.hpp"

#include <atomic>
#include <tuple>
#include <type_traits>

#include "platform/library.hpp"

namespace {

template <const char* Name, typename Function>
class Late;

template <const char* Name, typename Result, typename... Parameters>
class Late<Name, Result(Parameters...)> {
 public:
  using Returned = Result;
  template <std::size_t Index>
  using Parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;

  static Result call(Parameters... arguments) {
    return target.load(std::memory_order_acquire)(arguments...);
  }

 private:
  using Pointer = Result (*)(Parameters...);

  static Result first_call(Parameters... arguments) {
    const auto found = glclbench::find_function<Pointer>(Name);
    target = found != nullptr ? found : absent;
    return call(arguments...);
  }

  // A missing loader answers as one that has no drivers.
  static Result absent(Parameters... /*arguments*/) {
    constexpr cl_int kPlatformNotFound = -1001;
    if constexpr (std::is_same_v<Result, cl_int>) return kPlatformNotFound;
    return Result();
  }

  static inline std::atomic<Pointer> target = first_call;
};

}  // namespace

#define PARAMETER(function, index) Late_##function::Parameter<index> argument##index
#define FORWARD(function, parameters, arguments)                        \
  constexpr char kNameOf_##function[] = #function;                      \
  using Late_##function = Late<kNameOf_##function, decltype(function)>; \
  Late_##function::Returned function parameters { return Late_##function::call arguments; }

#include "loader_functions.inc"
