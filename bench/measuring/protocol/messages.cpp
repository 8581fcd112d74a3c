// A message is its length and then CBOR, which unlike JSON carries any bytes and any double.
// An empty one is the last.
#include "bench/measuring/protocol/messages.hpp"

#include <functional>
#include <nlohmann/json.hpp>

#include "bench/base/optional_json.hpp"
#include "bench/results/file/fields.hpp"

namespace glclbench {

Case frames_of(const Case& of) {
  return without(without(job_of(of), axes_in_role(Axis::kPace)), axes_with(&Axis::keeps_answers));
}

void Repetition::take(std::map<std::string, std::string> notes) {
  visit_figures(*this, [&]<class Value>(const Field& field, Value& value) {
    if constexpr (std::is_same_v<Value, std::optional<std::string>>) {
      if (const auto note = notes.extract(std::string(field.name))) value = note.mapped();
    }
  });
  if (!notes.empty())
    throw std::out_of_range("no result field takes the note " + notes.begin()->first);
}

#define MEMBERS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE
MEMBERS(NumberType, bytes, components, floats, negatives)
MEMBERS(Parameter, name, type, kind, writable, number, role, bytes, values)
MEMBERS(Launch, kernel, parameters, global, local)
MEMBERS(Program, launches)

void to_json(nlohmann::json& out, const Task& task) {
  out = {{"seed", task.seed},
         {"weights", task.weights},
         {"kernel_source", task.kernel_source},
         {"kernel_options", task.kernel_options},
         {"program", task.program}};
  for (const Axis& axis : all_axes()) {
    visit_value(axis, task, [&](const auto& value) { out[axis.field] = value; });
  }
}

void from_json(const nlohmann::json& in, Task& task) {
  in.at("seed").get_to(task.seed);
  in.at("weights").get_to(task.weights);
  in.at("kernel_source").get_to(task.kernel_source);
  in.at("kernel_options").get_to(task.kernel_options);
  in.at("program").get_to(task.program);
  for (const Axis& axis : all_axes()) {
    visit_value(axis, task, [&](auto& value) { in.at(axis.field).get_to(value); });
  }
}

MEMBERS(GlAccess, context, egl_index, environment, pci_address, api)
MEMBERS(GlDevice, name, vendor, driver, uuid, software, maker, pci_address, dedicated_mb, too_old,
        emulated, luid, api)
MEMBERS(ClDevice, library, platform, ordinal, name, vendor, driver, version, uuid, pci_address,
        pcie_link, software, unified_memory, sharing_listed, emulated, compute_units, maker, board,
        luid, layered)
MEMBERS(WorkerDrivers, gl, cl)
MEMBERS(Sampling, least, least_if_fast, least_time_s, cap_s, exact, least_warm_up_s, stages,
        yardstick)
MEMBERS(LimitTime, median_us, p05_us)
MEMBERS(Yardstick, groups, gpu_us, wait_us, host_us)
MEMBERS(Request, ask, drivers, task, sampling, argument, limit, name, probe, solved)
MEMBERS(ProbeResult, remark, damage, properties)
MEMBERS(BoxRecord, left, top, right, bottom)
MEMBERS(AnswerRecord, sum, max, changed, box)

void to_json(nlohmann::json& out, const Repetition& of) {
  out = {{"figure_us", of.figure_us},
         {"doubt_us", of.doubt_us},
         {"rows", of.rows},
         {"yardstick", of.yardstick}};
  visit_figures(of, [&](const Field& field, const auto& value) { out[field.name] = value; });
}

void from_json(const nlohmann::json& in, Repetition& of) {
  in.at("figure_us").get_to(of.figure_us);
  in.at("doubt_us").get_to(of.doubt_us);
  in.at("rows").get_to(of.rows);
  in.at("yardstick").get_to(of.yardstick);
  visit_figures(of, [&](const Field& field, auto& value) { in.at(field.name).get_to(value); });
}

MEMBERS(Reply, status, reason, cause, phase, repetition, limits, gl, egl_devices, cl,
        empty_platforms, loader, probe, program, solved)
MEMBERS(Message, stage, phase, reply, done)

namespace {

std::string framed(const std::string& body) {
  const std::uint32_t length = body.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + body;
}

std::string encoded(const nlohmann::json& value) {
  std::string body;
  nlohmann::json::to_cbor(value, body);
  return framed(body);
}

template <typename Value>
std::optional<Value> decoded(const auto& receive) {
  std::uint32_t length = 0;
  if (!receive(&length, sizeof length) || length == 0) return std::nullopt;
  std::string body(length, '\0');
  if (!receive(body.data(), length)) return std::nullopt;
  return nlohmann::json::from_cbor(body).template get<Value>();
}

}  // namespace

bool send_request(Process& worker, const Request& request) { return worker.send(encoded(request)); }
bool send_end_of_requests(Process& worker) { return worker.send(framed("")); }
std::optional<Message> receive_message(Process& worker) {
  return decoded<Message>(std::bind_front(&Process::receive, &worker));
}

std::optional<Request> receive_request() { return decoded<Request>(receive_from_parent); }
bool send_message(const Message& message) { return send_to_parent(encoded(message)); }

}  // namespace glclbench
