// The GLX or WGL context of a hidden GLFW window.
#include <glad/gl.h>
// glad comes before any other GL header.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "gpu/errors.hpp"
#include "gpu/gl_context.hpp"

namespace glclbench {
namespace {

[[noreturn]] void give_up(const char* call, Cause cause = Cause::kRefused) {
  const char* description = nullptr;
  glfwGetError(&description);
  const std::string message =
      fmt::format("{} failed: {}", call, description != nullptr ? description : "no reason given");
  glfwTerminate();
  throw Unsupported(message, cause);
}

// The hints stay, for a second context.
GLFWwindow* hidden_window(const GlVersion& version) {
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  if (version.es) glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
  if (version.major != 0) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor);
    if (!version.es) glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  }
  return glfwCreateWindow(16, 16, "glclbench", nullptr, nullptr);
}

class GlfwContext final : public GlContext {
 public:
  explicit GlfwContext(const std::string& api) {
    choose_glfw_platform();
    if (glfwInit() == GLFW_FALSE) give_up("glfwInit", Cause::kNoDisplay);
    for (const GlVersion& version : versions_for(api)) {
      if (GLFWwindow* window = hidden_window(version)) {
        glfwMakeContextCurrent(window);
        load_gl_functions(version, glfwGetProcAddress);
        return;
      }
    }
    give_up("glfwCreateWindow");
  }

  ~GlfwContext() override { glfwTerminate(); }

  [[nodiscard]] std::vector<ContextProperty> sharing_properties() const override {
    return window_sharing_properties();
  }

  [[nodiscard]] SecondContext second_context() const override {
    GLFWwindow* second = glfwCreateWindow(16, 16, "glclbench", nullptr, glfwGetCurrentContext());
    if (second == nullptr) throw Unsupported("glfwCreateWindow refused a shared context");
    return {{second, glfwDestroyWindow}, [second](bool current) {
              glfwMakeContextCurrent(current ? second : nullptr);
              if (current && glfwGetCurrentContext() != second) {
                throw Unsupported("the driver refused a shared context on a second thread");
              }
            }};
  }
};

}  // namespace

std::unique_ptr<GlContext> create_glfw_context(const std::string& api) {
  return std::make_unique<GlfwContext>(api);
}

}  // namespace glclbench
