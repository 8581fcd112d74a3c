// Handing objects from GL to CL and back, by copying them.
#include <csignal>
#include <vector>

#include "gl_api.hpp"
#include "tests/layer/calls.hpp"
#include "tests/layer/cl_pixels.hpp"
#include "tests/layer/damage.hpp"
#include "tests/layer/disguise.hpp"
#include "tests/layer/faults.hpp"
#include "tests/layer/gl_side.hpp"
#include "tests/layer/hooks.hpp"
#include "tests/layer/messages.hpp"
#include "tests/layer/shared_objects.hpp"

namespace glclbench::layer {
namespace {

using SharedList = std::vector<std::shared_ptr<Shared>>;

// Checks the arguments that acquire and release have in common, and fills `objects`.
cl_int collect(Origin origin, const Command& command, cl_uint count, const cl_mem* handles,
               SharedList& objects) {
  if ((count == 0) != (handles == nullptr)) return CL_INVALID_VALUE;
  if ((command.wait_count == 0) != (command.waits == nullptr)) return CL_INVALID_EVENT_WAIT_LIST;
  cl_context context = command.context();
  if (context == nullptr) return CL_INVALID_COMMAND_QUEUE;
  if (origin == Origin::kGlSharing && !gl_context_of(context)) {
    return refuse(CL_INVALID_CONTEXT, "the queue's context was made without GL properties");
  }
  for (cl_mem handle : std::span(handles, count)) {
    if (handle == nullptr) return CL_INVALID_MEM_OBJECT;
    objects.push_back(find_shared(handle));
    if (!objects.back()) return refuse(CL_INVALID_GL_OBJECT, "not made from a GL object");
    if (objects.back()->imported != (origin == Origin::kImport)) {
      return refuse(CL_INVALID_MEM_OBJECT, "shared and imported objects have different calls");
    }
    if (objects.back()->context != context) {
      return refuse(CL_INVALID_CONTEXT, "the object and the queue belong to different contexts");
    }
  }
  return CL_SUCCESS;
}

cl_int check_gl_object(const Shared& shared) {
  if (current_gl_context().handle == 0) {
    return refuse(CL_INVALID_OPERATION, "no GL context is current on this thread");
  }
  require_gl_object(shared);
  if (!is_mapped_by_gl(shared)) return CL_SUCCESS;
  return refuse(CL_INVALID_OPERATION, shared.describe() + " is still mapped in GL");
}

cl_int check_acquire(const Shared& shared) {
  const Site site = site_of(shared);
  if (strikes(FaultKind::kCrash, site)) crash(SIGSEGV);
  if (strikes(FaultKind::kAbort, site)) crash(SIGABRT);
  if (strikes(FaultKind::kHang, site)) hang();
  if (strikes(FaultKind::kBabble, site)) babble();
  if (strikes(FaultKind::kError, site)) return CL_OUT_OF_RESOURCES;
  if (shared.acquired) {
    return refuse(CL_INVALID_OPERATION, shared.describe() + " is acquired already");
  }
  return check_gl_object(shared);
}

cl_int copy_from_gl(const Command& command, const Shared& shared) {
  if (!loses_range(FaultKind::kStale) && strikes(FaultKind::kStale, site_of(shared)))
    return command.skip();
  return write_to_cl(command, shared, acquired_content(shared));
}

cl_int copy_to_gl(const Command& command, const Shared& shared) {
  if (const cl_int error = check_gl_object(shared)) return error;
  std::vector<std::byte> content;
  if (const cl_int error = read_from_cl(command, shared, content)) return error;
  if (loses_range(FaultKind::kDropRelease)) {
    lose_tail(FaultKind::kDropRelease, site_of(shared), 0, content, 0);
  } else if (strikes(FaultKind::kDropRelease, site_of(shared))) {
    return CL_SUCCESS;
  }
  write_to_gl(shared, content);
  if (shared.gl != current_gl_context()) glFinish();  // or the first context may not see it
  return CL_SUCCESS;
}

template <auto HandOver>
cl_int hand_over_gl(cl_command_queue queue, cl_uint count, const cl_mem* handles,
                    cl_uint wait_count, const cl_event* waits, cl_event* event) {
  return HandOver(Origin::kGlSharing, {queue, wait_count, waits, event}, count, handles);
}

// Waits for the fence here, since only the application's thread has the GL context.
cl_event create_event_from_sync(cl_context context, cl_GLsync sync, cl_int* error_out) {
  if (!state().options.gl_event) {
    return fail(error_out, refuse(CL_INVALID_OPERATION, "cl_khr_gl_event is not listed"));
  }
  if (!gl_context_of(context)) return fail(error_out, CL_INVALID_CONTEXT);
  if (!wait_for_gl(sync)) return fail(error_out, CL_INVALID_GL_OBJECT);
  log_line("gl-event");
  cl_event event = next().clCreateUserEvent(context, error_out);
  if (event != nullptr) next().clSetUserEventStatus(event, CL_COMPLETE);
  return event;
}

}  // namespace

cl_int acquire_objects(Origin origin, const Command& command, cl_uint count,
                       const cl_mem* handles) {
  SharedList objects;
  if (const cl_int error = collect(origin, command, count, handles, objects)) return error;
  for (const auto& shared : objects) {
    if (const cl_int error = check_acquire(*shared)) return error;
  }
  if (objects.empty()) return command.skip();
  for (const auto& shared : objects) {
    // The copies block, so the last one's event stands for them all.
    const Command copy = &shared == &objects.back() ? command : command.without_event();
    if (const cl_int error = copy_from_gl(copy, *shared)) return error;
  }
  for (const auto& shared : objects) {
    shared->acquired = true;
    log_line("acquire " + shared->describe());
  }
  if (objects.size() > 1) log_line("together " + std::to_string(objects.size()));
  return CL_SUCCESS;
}

cl_int release_objects(Origin origin, const Command& command, cl_uint count,
                       const cl_mem* handles) {
  SharedList objects;
  if (const cl_int error = collect(origin, command, count, handles, objects)) return error;
  for (const auto& shared : objects) {
    if (shared->acquired) continue;
    return refuse(CL_INVALID_OPERATION, shared->describe() + " is released but not acquired");
  }
  for (const auto& shared : objects) {
    if (!shared->is_writable()) continue;
    if (const cl_int error = copy_to_gl(command.without_event(), *shared)) return error;
  }
  if (const cl_int error = command.skip()) return error;
  if (const Gpu* gpu = gpu_of(command.context()); gpu != nullptr && gpu->maker->release_blocks) {
    next().clFinish(command.queue);
  }
  for (const auto& shared : objects) {
    shared->acquired = false;
    log_line("release " + shared->describe());
  }
  return CL_SUCCESS;
}

void hook_acquire(cl_icd_dispatch& table) {
  table.clEnqueueAcquireGLObjects = hand_over_gl<acquire_objects>;
  table.clEnqueueReleaseGLObjects = hand_over_gl<release_objects>;
  table.clCreateEventFromGLsyncKHR = create_event_from_sync;
}

}  // namespace glclbench::layer
