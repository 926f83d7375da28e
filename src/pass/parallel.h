// Runs numbered tasks on a few threads.
//
// Threads are started for each run and joined at its end. With no pool and no
// OpenMP, this works on macOS and in a forked process.
#pragma once

#include <atomic>
#include <functional>

#include "kernels/kernels.h"

namespace socreg {

struct Runtime {
  const Kernels* kernels;
  int threads;
  // Called often, and only on the calling thread. It may throw to stop.
  std::function<void()> poll;
};

// One thread's access to the shared list of tasks.
class Worker {
 public:
  struct Queue {
    int tasks;
    std::atomic<int> next{0};
    std::atomic<bool> stopped{false};
  };

  Worker(Queue& queue, const Runtime* polled)
      : queue_(queue), polled_(polled) {}

  // Takes the next task, or returns false if none is left.
  bool take(int& task) {
    task = queue_.next++;
    return task < queue_.tasks && carry_on();
  }
  // Long tasks ask this between steps, and give up when it is false.
  bool carry_on() {
    if (polled_ != nullptr) polled_->poll();
    return !queue_.stopped;
  }

 private:
  Queue& queue_;
  const Runtime* polled_;
};

// Calls `work` once on each thread. An exception on any thread stops them all,
// and is rethrown here.
void in_parallel(const Runtime& runtime, int tasks,
                 const std::function<void(Worker&)>& work);

}  // namespace socreg
