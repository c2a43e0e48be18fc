#include "cpu.h"

#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
// glibc has asked the CPU already, and each further CPUID traps in a virtual machine.
#include <sys/platform/x86.h>
#define CPU_HAS(glibc_name, compiler_name) CPU_FEATURE_ACTIVE(glibc_name)
#elif defined(__x86_64__)
#define CPU_HAS(glibc_name, compiler_name) __builtin_cpu_supports(compiler_name)
#else
#define CPU_HAS(glibc_name, compiler_name) 0
#endif

CpuLevel cpu_detect(void) {
  if (!(CPU_HAS(AVX2, "avx2") && CPU_HAS(BMI1, "bmi") && CPU_HAS(BMI2, "bmi2"))) {
    return CPU_BASELINE;
  }
  return CPU_HAS(AVX512BW, "avx512bw") && CPU_HAS(AVX512_VBMI, "avx512vbmi") &&
                 CPU_HAS(AVX512_VBMI2, "avx512vbmi2")
             ? CPU_AVX512
             : CPU_AVX2;
}
