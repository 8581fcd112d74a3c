// The process that loads drivers. It answers the supervisor's requests until its socket closes.
#pragma once

namespace glclbench {

int run_worker();

}  // namespace glclbench
