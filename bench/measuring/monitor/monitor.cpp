#include "bench/measuring/monitor/monitor.hpp"

#include <algorithm>

#include "platform/interrupts.hpp"

namespace glclbench {
namespace {

// The share of a GPU's time from which another process counts. Where windows are drawn, an
// unnamed user must take more: a desktop alone keeps a GPU at its lowest clock fairly busy.
constexpr double kGpuShare = 0.1, kGpuShareOnDesktop = 0.5, kGpuFull = 0.9;
// Utilisation is an average over up to a second, so our own work is out of it after two.
constexpr int kLooks = 21;
constexpr double kSecondsBetweenLooks = 0.1;

constexpr double kCpuShare = 0.25, kWaitPerCpuSecond = 0.2, kIdleShare = 0.05;
// CPU time is counted in ticks, so a short request is judged with the time before it.
constexpr double kTickSeconds = 0.01, kCpuWindowSeconds = 0.5;

}  // namespace

// Neither sign is enough alone. A software driver's threads wait for each other, and others may
// use many CPUs and still leave us enough.
bool cpus_were_shared(const CpuCounters& before, const CpuCounters& after) {
  const double capacity_s = after.cpus * (after.clock_s - before.clock_s);
  const double own_s = after.own_s - before.own_s;
  const double idle_s = after.idle_s - before.idle_s;
  const double others_s = capacity_s - idle_s - own_s;
  double waited_s = 0;
  for (const auto& [thread, total_s] : after.waited_s) {
    const auto earlier = before.waited_s.find(thread);
    waited_s += total_s - (earlier == before.waited_s.end() ? 0 : earlier->second);
  }
  // Where the system does not tell of waiting, it shows in no CPU being left idle.
  const bool kept_waiting = after.tells_waiting
                                ? waited_s > kWaitPerCpuSecond * own_s + kTickSeconds
                                : idle_s < kIdleShare * capacity_s;
  return after.cpus > 0 && after.cpus == before.cpus &&
         others_s > kCpuShare * capacity_s + after.cpus * kTickSeconds && kept_waiting;
}

void Monitor::Gpu::survey() {
  strangers.clear();
  computing.clear();
  double threshold = kGpuShare;
  for (const GpuClient& client : sensor->clients()) {
    strangers.insert(client.pid);
    if (client.computes) computing.insert(client.pid);
    if (!client.computes || draws_the_desktop(client.pid)) threshold = kGpuShareOnDesktop;
  }
  // Once the GPU was found free, the yardstick has a best against which a newcomer shows.
  if (busy == 0) return;
  double least = sensor->utilisation().value_or(0);
  for (int look = 0; look < kLooks && least >= threshold; ++look) {
    least =
        interrupted(kSecondsBetweenLooks) ? 0 : std::min(least, sensor->utilisation().value_or(0));
  }
  busy = least >= threshold ? least : 0;
}

void Monitor::Gpu::observe(int worker, Conditions& conditions) const {
  const std::vector<GpuClient> clients = sensor->clients();
  // In a container the ids may be the host's. Then one client that is new may be our worker.
  const bool named = worker != 0 && std::ranges::count(clients, worker, &GpuClient::pid) > 0;
  int newly_computing = named ? 0 : -1;
  std::multiset<int> computed_before = computing;
  bool strangers_remain = strangers.empty();  // as far as can be told
  for (const GpuClient& client : clients) {
    if (named && client.pid == worker) continue;
    const bool stranger = strangers.contains(client.pid);
    strangers_remain |= stranger;
    const bool arrived = client.computes && !computed_before.extract(client.pid);
    const bool at_work = (named || stranger) && client.share >= kGpuShare;
    if (!(arrived || at_work) || draws_the_desktop(client.pid)) continue;
    conditions.gpu_shared |= at_work;
    // Its share may be unknown, or come late. A program that has just opened the GPU will use it.
    ++newly_computing;
  }
  conditions.gpu_shared |= newly_computing > 0 || (busy > 0 && strangers_remain);
  conditions.gpu_full |= busy >= kGpuFull && strangers_remain;
}

Monitor::Monitor(std::vector<std::unique_ptr<GpuSensor>> sensors) {
  for (std::unique_ptr<GpuSensor>& sensor : sensors) gpus_.push_back({std::move(sensor)});
}

void Monitor::survey() {
  for (Gpu& gpu : gpus_) gpu.survey();
  readings_ = {read_cpu_counters(0)};
}

Conditions Monitor::observe(int worker) {
  Conditions conditions;
  // First, before an idle GPU lowers its clock.
  for (const Gpu& gpu : gpus_) conditions.gpus.push_back(gpu.sensor->state());
  for (const Gpu& gpu : gpus_) gpu.observe(worker, conditions);
  readings_.push_back(read_cpu_counters(worker));
  while (readings_[1].clock_s < readings_.back().clock_s - kCpuWindowSeconds) readings_.pop_front();
  conditions.cpus_shared = cpus_were_shared(readings_.front(), readings_.back());
  return conditions;
}

}  // namespace glclbench
