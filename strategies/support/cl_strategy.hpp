// The base of all OpenCL routes: a route provides the frame, and its consumer does the rest.
#pragma once

#include <optional>

#include "strategies/support/consumer.hpp"
#include "strategies/support/host_transfers.hpp"

namespace glclbench {

class ClStrategy : public Strategy {
 public:
  explicit ClStrategy(const Rig& rig) : Strategy(rig) {}

  Answer answer(int slot) override { return consumer().answer(slot); }
  void poison(int slot) override { consumer().poison(slot); }
  void read_output(int slot, std::span<std::byte> output) override {
    consumer().read_output(slot, output);
  }
  bool expect(const Image& frame) override {
    consumer().expect(frame);
    return true;
  }
  void keep_result(int slot, const Parameter& result, std::span<std::byte> bytes) override {
    consumer().keep_result(slot, result, bytes);
  }

 protected:
  // Says, once, whether the kernel will be given images or buffers, and what their bytes are like.
  enum class Source { kBuffer, kImage };
  void prepare_kernel(Source source, Arrival arrival = {}, const Destination& destination = {}) {
    consumer_ = std::make_unique<Consumer>(rig_, source == Source::kImage, arrival, destination);
  }
  // For a host route that writes to UploadTargets, and takes the output by enqueue_download.
  void prepare_kernel_for_uploads(Destination destination = {}) {
    destination.downloaded = true;
    prepare_kernel(uploads_image(rig_.job) ? Source::kImage : Source::kBuffer, {}, destination);
  }

  // A buffer on the device for a frame with tight rows.
  [[nodiscard]] cl::Buffer frame_buffer() const {
    return rig_.cl->buffer(CL_MEM_READ_ONLY, rig_.buffer_bytes());
  }

  void enqueue_kernel(int slot, const cl::Memory& frame) { consumer().enqueue(slot, frame); }
  void enqueue_answer(int slot) { consumer().enqueue_answer(slot); }

  Consumer& consumer() {
    if (!consumer_) throw std::logic_error("the strategy's constructor must call prepare_kernel");
    return *consumer_;
  }

 private:
  std::unique_ptr<Consumer> consumer_;
};

}  // namespace glclbench
