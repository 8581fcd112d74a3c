// Pairs the selected devices, each under the kind of context that was asked for or works best.

#include "bench/base/lists.hpp"
#include "bench/measuring/devices/hints.hpp"
#include "bench/measuring/plan/selection.hpp"
#include "bench/measuring/run/steps.hpp"
#include "bench/measuring/supervisor/worker_process.hpp"
#include "gpu/errors.hpp"
#include "strategies/list.hpp"

namespace glclbench {
namespace {

// How many pairs of a strategy and a CL device deliver a small frame right.
int working_routes(const RunOptions& options, const std::vector<std::string>& strategies,
                   const GlAccess& access, const std::vector<ClDevice>& devices) {
  int count = 0;
  for (const ClDevice& device : devices) {
    WorkerProcess worker({access, {device}}, options.timeout_s);
    for (const std::string& strategy : strategies) {
      const Reply reply =
          worker.ask({Ask::kTry, {}, {{.strategy = strategy, .width = 64, .height = 64}}});
      count += reply.status == Status::kOk ? 1 : 0;
      if (reply.status == Status::kTimeout) break;
    }
  }
  return count;
}

// The kind of context matters only to the routes that hand GL's objects to OpenCL. The first kind
// is kept unless the other lets more of them work.
std::string best_context(const RunOptions& options, Inventory& inventory,
                         const Selection& selection, const std::string& api) {
  const GlDevice device = inventory.gl[selection.gl];
  const bool on_display = inventory.display_device == static_cast<std::size_t>(selection.gl);
  std::string first = on_display ? "glfw" : device.accesses.front().context;
  std::string second = first == "egl" ? "glfw" : "egl";

  std::vector<std::string> strategies = strategies_of(options);
  std::erase_if(strategies, [](const std::string& name) {
    const Route route = strategy_named(name).route;
    return route == Route::kHost || route == Route::kGlOnly;
  });
  std::vector<ClDevice> partners;
  for (const int index : selection.cl) {
    if (!known_to_differ(device, inventory.cl[index])) partners.push_back(inventory.cl[index]);
  }
  if (context_kinds().size() == 1) return first;
  // An X server is started for a GPU's sake only.
  if (strategies.empty() || partners.empty() || (device.software && !inventory.has_display))
    return first;

  const int working =
      working_routes(options, strategies, inventory.access(selection.gl, first, api), partners);
  if (std::cmp_equal(working, strategies.size() * partners.size())) return first;
  try {
    const GlAccess other = inventory.access(selection.gl, second, api);
    return working_routes(options, strategies, other, partners) > working ? second : first;
  } catch (const Unsupported& refusal) {
    if (!device.software)
      inventory.warnings.push_back(std::string("only one kind of context was tried: ") +
                                   refusal.what());
    return first;
  }
}

DevicePair with_devices(DevicePair device_pair, const Inventory& inventory,
                        const std::vector<int>& cl) {
  const GlDevice& gl = inventory.gl[device_pair.gl];
  device_pair.cl = cl;
  device_pair.software = gl.software;
  device_pair.gl_device = gl;
  if (cl.empty()) device_pair.why_no_cl = why_no_cl(inventory);
  for (const int index : cl) {
    const ClDevice& device = device_pair.drivers.cl.emplace_back(inventory.cl[index]);
    device_pair.software |= device.software;
    device_pair.cross_device |= !same_hardware(gl, device);
  }
  return device_pair;
}

// Adds the pairs of one GL context, and numbers them on from `base`'s. Returns the next number.
int add_pairs(DevicePair base, Inventory& inventory, const Selection& selection,
              std::vector<DevicePair>& device_pairs) {
  try {
    base.drivers.gl = inventory.access(selection.gl, base.context, base.api);
  } catch (const Unsupported& refusal) {
    base.refusal = refusal.what();
  }
  int pair = base.pair;
  const std::size_t first = device_pairs.size();
  for (const int cl : selection.cl) device_pairs.push_back(with_devices(base, inventory, {cl}));
  if (selection.cl.empty()) device_pairs.push_back(with_devices(base, inventory, {}));
  for (std::size_t i = first; i < device_pairs.size(); ++i) device_pairs[i].pair = pair++;
  device_pairs[first].runs_baseline = true;
  if (!selection.split.empty())
    device_pairs.push_back(with_devices(base, inventory, selection.split));
  return pair;
}

}  // namespace

std::vector<DevicePair> find_pairs(const RunOptions& options, Inventory& inventory) {
  std::vector<DevicePair> device_pairs;
  int pair = 0;
  for (const Selection& selection : select_devices(options, inventory.gl, inventory.cl)) {
    std::vector<std::string> apis = options.apis;
    if (apis.empty()) apis = {inventory.gl[selection.gl].api};
    for (const std::string& api : apis) {
      std::vector<std::string> contexts = options.contexts;
      if (contexts.empty()) contexts = {best_context(options, inventory, selection, api)};
      for (const std::string& context : contexts) {
        pair = add_pairs({pair, selection.gl, context, api}, inventory, selection, device_pairs);
      }
    }
  }
  if (!contains(transformed(device_pairs, &DevicePair::context), "glfw")) inventory.stop_x_server();
  return device_pairs;
}

}  // namespace glclbench
