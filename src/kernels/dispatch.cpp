#include <stdexcept>

#include "kernels/kernels.h"

namespace socreg {

extern const Kernels kBaselineKernels;
#ifdef SOCREG_WIDE_VECTORS
extern const Kernels kAvx2Kernels;
extern const Kernels kAvx512Kernels;
#endif

const std::vector<const Kernels*>& available_kernels() {
  static const std::vector<const Kernels*> tables = [] {
    std::vector<const Kernels*> found;
#ifdef SOCREG_WIDE_VECTORS
    if (__builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq")) {
      found.push_back(&kAvx512Kernels);
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
      found.push_back(&kAvx2Kernels);
    }
#endif
    found.push_back(&kBaselineKernels);
    return found;
  }();
  return tables;
}

const Family& find_family(const Kernels& kernels, const std::string& name) {
  for (int i = 0; i < kernels.family_count; ++i) {
    if (name == kernels.families[i].name) return kernels.families[i];
  }
  throw std::invalid_argument("there is no family " + name);
}

}  // namespace socreg
