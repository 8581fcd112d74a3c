// Facts about the machine, and about this process's share of it.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace glclbench {

struct MachineFacts {
  std::string os, cpu;
  bool virtual_machine = false;
};
MachineFacts machine_facts();

// How many CPUs this process may run on.
int usable_cpus();

// The CPU time that the calling thread has used.
std::chrono::nanoseconds thread_cpu_time();

// The memory that this process could still take, within any container's maximum.
std::size_t available_host_bytes();

// Hands memory that was freed back to the system, so that it counts as available.
void release_free_memory();

int process_id();

}  // namespace glclbench
