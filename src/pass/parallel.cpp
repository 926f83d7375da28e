#include "pass/parallel.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <vector>

namespace socreg {

void in_parallel(const Runtime& runtime, const int tasks,
                 const std::function<void(Worker&)>& work) {
  Worker::Queue queue{tasks};
  const auto run = [&](const Runtime* polled) {
    Worker worker(queue, polled);
    try {
      work(worker);
    } catch (...) {
      queue.stopped = true;
      throw;
    }
  };
  // A future waits for its thread when destroyed, so no thread outlives this.
  std::vector<std::future<void>> helpers;
  try {
    for (int i = 1; i < std::min(runtime.threads, tasks); ++i) {
      helpers.push_back(std::async(std::launch::async, run, nullptr));
    }
    run(&runtime);
    for (std::future<void>& helper : helpers) {
      while (helper.wait_for(std::chrono::milliseconds(20)) ==
             std::future_status::timeout) {
        runtime.poll();
      }
      helper.get();
    }
  } catch (...) {
    queue.stopped = true;
    throw;
  }
}

}  // namespace socreg
