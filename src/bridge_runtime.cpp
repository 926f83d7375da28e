// The threads and instruction set that R's options ask for.
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <thread>

#include "bridge.h"

namespace socreg {

namespace {

Rcpp::Function own_function(const char* name) {
  return Rcpp::Environment::namespace_env("socreg")[name];
}

int read_threads() {
  // R CMD check allows two cores. A pass is limited by memory speed, so more
  // than eight gain little.
  static const bool is_checking =
      std::getenv("_R_CHECK_LIMIT_CORES_") != nullptr ||
      std::getenv("_R_CHECK_PACKAGE_NAME_") != nullptr;
  static const unsigned cores =
      std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  static SEXP name = Rf_install("socreg.threads");
  SEXP option = Rf_GetOption1(name);
  double threads = cores;
  if (option != R_NilValue) {
    const bool is_number =
        (Rf_isReal(option) != FALSE || Rf_isInteger(option) != FALSE) &&
        Rf_length(option) == 1;
    threads = is_number ? Rf_asReal(option) : 0;
    if (!(threads >= 1) || threads != std::floor(threads)) {
      own_function("abort_threads")();
    }
  }
  return static_cast<int>(std::min(threads, is_checking ? 2.0 : 64.0));
}

const Kernels* read_kernels() {
  static SEXP name = Rf_install("socreg.instructions");
  SEXP option = Rf_GetOption1(name);
  if (option == R_NilValue) return available_kernels().front();
  for (const Kernels* kernels : available_kernels()) {
    if (Rf_isString(option) != FALSE && Rf_length(option) == 1 &&
        std::string_view(kernels->name) == CHAR(STRING_ELT(option, 0))) {
      return kernels;
    }
  }
  own_function("abort_instructions")();
  return nullptr;
}

// An interrupt or error in R becomes an exception, which stops the threads.
void poll() {
  using Clock = std::chrono::steady_clock;
  static Clock::time_point last = Clock::now();
  if (Clock::now() - last < std::chrono::milliseconds(100)) return;
  Rcpp::unwindProtect([]() -> SEXP {
    R_CheckUserInterrupt();
    return R_NilValue;
  });
  own_function("progress_tick")();
  last = Clock::now();
}

}  // namespace

Runtime current_runtime() { return {read_kernels(), read_threads(), poll}; }

}  // namespace socreg

// [[Rcpp::export(rng = false)]]
std::vector<std::string> engine_instruction_sets() {
  std::vector<std::string> names;
  for (const socreg::Kernels* kernels : socreg::available_kernels()) {
    names.emplace_back(kernels->name);
  }
  return names;
}
