// Reading the load from made-up trees of /proc and /sys.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sched.h>

#include <fstream>

#include "platform/installed_drivers.hpp"
#include "platform/load.hpp"
#include "platform/machine.hpp"
#include "tests/unit/base/scratch_folder.hpp"

namespace glclbench {
namespace {

namespace fs = std::filesystem;

class SystemTree : public testing::Test {
 protected:
  static constexpr const char* kAddress = "0000:03:00.0";

  void put(const std::string& name, const std::string& text) const {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  }
  void put_gpu(const std::map<std::string, std::string>& files) const {
    put(fmt::format("sys/bus/pci/devices/{}/drm/card1/dev", kAddress), "226:1");
    for (const auto& [name, text] : files) {
      put(fmt::format("sys/bus/pci/devices/{}/{}", kAddress, name), text);
    }
  }
  void put_client(int pid, int id, const std::string& counters, const char* gpu = kAddress) const {
    put(fmt::format("proc/{}/fdinfo/4", pid),
        fmt::format("pos:\t0\ndrm-client-id:\t{}\ndrm-pdev:\t{}\n{}", id, gpu, counters));
    std::error_code exists;
    fs::create_directories(root / fmt::format("proc/{}/fd", pid));
    fs::create_symlink("/dev/dri/renderD128", root / fmt::format("proc/{}/fd/4", pid), exists);
  }
  [[nodiscard]] std::unique_ptr<GpuSensor> sensor() const {
    return open_system_sensor(kAddress, root);
  }

  ScratchFolder folder;
  fs::path root = folder.path();
};

TEST_F(SystemTree, AnEmptyOneTellsNothing) {
  EXPECT_EQ(sensor(), nullptr);
  EXPECT_EQ(read_cpu_counters(7, root).cpus, 0);
  put("proc/stat", "cpu  0 0 0 0 0\ncpu0 0 0 0 0 0\ncpu1 0 0 0 0 0");
  EXPECT_EQ(read_cpu_counters(7, root).cpus, 0);
  put_gpu({});
  EXPECT_EQ(sensor()->state().clock_mhz, std::nullopt);
  EXPECT_EQ(sensor()->utilisation(), std::nullopt);
}

TEST_F(SystemTree, OnlyTheCpusThatWeMayUseCount) {
  std::string stat = "cpu  9 9 9 9 9\n";
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) stat += fmt::format("cpu{} 5 5 5 70 30 5\n", cpu);
  put("proc/stat", stat + "intr 1");
  put("proc/self/stat", "1 (a) S 1 1 1 1 1 1 1 1 1 1 10 20 30 40 99");
  put("proc/7/stat", "7 (a b) 5) S 1 1 1 1 1 1 1 1 1 1 50 50 0 0 99");
  put("proc/7/task/8/schedstat", "5 2500000000 5");
  const CpuCounters counters = read_cpu_counters(7, root);
  EXPECT_EQ(counters.cpus, usable_cpus());
  EXPECT_DOUBLE_EQ(counters.idle_s, usable_cpus());
  EXPECT_DOUBLE_EQ(counters.own_s, 2);
  EXPECT_THAT(counters.waited_s, testing::ElementsAre(testing::Pair(8, 2.5)));
}

TEST_F(SystemTree, AnIdleCardsLinkHasTheSpeedThatItsSlotAllows) {
  const std::string slot = "sys/devices/pci0000:00/0000:00:01.0/", card = slot + kAddress;
  put(card + "/current_link_speed", "2.5 GT/s PCIe");
  put(card + "/current_link_width", "8");
  put(card + "/max_link_speed", "16.0 GT/s PCIe");
  EXPECT_EQ(pcie_link_of(kAddress, root), "");
  fs::create_directories(root / "sys/bus/pci/devices");
  fs::create_directory_symlink(root / card, root / "sys/bus/pci/devices" / kAddress);
  EXPECT_EQ(pcie_link_of(kAddress, root), "16.0 GT/s PCIe x8");
  put(slot + "max_link_speed", "8.0 GT/s PCIe");
  EXPECT_EQ(pcie_link_of("03:00.0", root), "8.0 GT/s PCIe x8");
  put(card + "/current_link_speed", "16.0 GT/s PCIe");
  EXPECT_EQ(pcie_link_of(kAddress, root), "16.0 GT/s PCIe x8") << "a virtual machine's port";
  put(card + "/current_link_speed", "Unknown");
  EXPECT_EQ(pcie_link_of(kAddress, root), "");
}

TEST_F(SystemTree, AmdGpu) {
  put_gpu({{"gpu_busy_percent", "75"},
           {"hwmon/hwmon3/freq1_input", "2100000000"},
           {"hwmon/hwmon3/freq2_input", "1000000000"},
           {"hwmon/hwmon3/temp1_input", "88000"},
           {"hwmon/hwmon3/temp1_crit", "100000"}});
  EXPECT_THAT(sensor()->state(), testing::FieldsAre(2100, 1000, 88, testing::IsEmpty()));
  EXPECT_EQ(sensor()->utilisation(), 0.75);
  put_gpu({{"hwmon/hwmon3/temp2_input", "110000"}, {"hwmon/hwmon3/temp2_crit", "110000"}});
  EXPECT_THAT(sensor()->state().throttle_reasons, testing::ElementsAre("thermal"));
}

TEST_F(SystemTree, I915) {
  put_gpu({{"drm/card1/gt_act_freq_mhz", "700"},
           {"drm/card1/gt/gt0/throttle_reason_thermal", "0"},
           {"drm/card1/gt/gt0/throttle_reason_pl1", "1"}});
  EXPECT_THAT(sensor()->state(),
              testing::FieldsAre(700, std::nullopt, std::nullopt, testing::ElementsAre("power")));
}

TEST_F(SystemTree, XeAsleep) {
  put_gpu({{"tile0/gt0/freq0/act_freq", "0"},
           {"tile0/gt0/freq0/throttle/reason_prochot", "1"},
           {"hwmon/hwmon0/temp2_input", "50000"}});
  EXPECT_THAT(sensor()->state(),
              testing::FieldsAre(std::nullopt, std::nullopt, 50, testing::ElementsAre("hardware")));
}

TEST_F(SystemTree, ClientsShareTheEnginesOfThisGpu) {
  put_gpu({});
  const auto put_all = [&](long count) {
    put_client(10, 1, fmt::format("drm-engine-gfx:\t{} ns", count * 1'000'000'000'000));
    put_client(20, 2, fmt::format("drm-engine-video:\t{} ns", count * 1'000'000'000'000));
    put_client(30, 3,
               fmt::format("drm-cycles-ccs:\t{}\ndrm-total-cycles-ccs:\t{}", count, 4 * count));
    put_client(40, 4, fmt::format("drm-engine-gfx:\t{} ns", count), "0000:04:00.0");
    put_client(5, 1, "");  // the process that passed its descriptor to 10
  };
  put_all(1);
  const auto gpu = sensor();
  using testing::FieldsAre;
  EXPECT_THAT(gpu->clients(), testing::Each(testing::Field(&GpuClient::share, 0)));
  put_all(2);
  EXPECT_THAT(gpu->clients(),
              testing::ElementsAre(FieldsAre(30, false, 0.25), FieldsAre(20, false, 0),
                                   FieldsAre(10, false, testing::Gt(1))));
}

TEST_F(SystemTree, CompositorsAreKnownByName) {
  put("proc/1/comm", "kwin_wayland");
  put("proc/2/comm", "python3");
  EXPECT_TRUE(draws_the_desktop(1, root));
  EXPECT_FALSE(draws_the_desktop(2, root));
  EXPECT_FALSE(draws_the_desktop(3, root));
}

}  // namespace
}  // namespace glclbench
