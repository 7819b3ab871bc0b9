// Compiler attributes, and the namespace name that keeps differently built kernels apart.
#pragma once

// NDARRAY_INLINE       must vanish into its caller.
// NDARRAY_STEP         a part of a kernel, which must vanish into it. NDARRAY_LAMBDA is the same for a lambda.
// NDARRAY_KERNEL       a loop over elements. g++ optimises a forced inline function again at each level of nesting, so
//                      there the kernel draws all its steps in at once, which compiles much faster.
// NDARRAY_NOINLINE     is compiled once, and not at each use.
// NDARRAY_COLD         is called only on a rare branch. g++ takes a function that always reaches it for cold too, the
//                      user's own included, and stops vectorising its loops.
#if defined(__clang__)
#define NDARRAY_INLINE [[gnu::always_inline]] inline
#define NDARRAY_STEP NDARRAY_INLINE
#define NDARRAY_LAMBDA __attribute__((always_inline))
#define NDARRAY_NOINLINE [[gnu::noinline, NDARRAY_ISA_TAG]]
#define NDARRAY_KERNEL [[gnu::noinline]]
#define NDARRAY_COLD [[gnu::cold, gnu::noinline, NDARRAY_ISA_TAG]]
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define NDARRAY_INLINE [[gnu::always_inline]] inline
#define NDARRAY_STEP inline
#define NDARRAY_LAMBDA
#define NDARRAY_NOINLINE [[gnu::noinline, NDARRAY_ISA_TAG]]
#define NDARRAY_KERNEL [[gnu::noinline, gnu::flatten]]
#define NDARRAY_COLD [[gnu::cold, gnu::noinline, NDARRAY_ISA_TAG]]
#else
#define NDARRAY_INLINE inline
#define NDARRAY_STEP inline
#define NDARRAY_LAMBDA
#define NDARRAY_NOINLINE
#define NDARRAY_KERNEL
#define NDARRAY_COLD
#endif

// NDARRAY_GLOBAL marks state of which the program has one copy, even across libraries built with -fvisibility=hidden.
#ifdef __GNUC__
#define NDARRAY_GLOBAL [[gnu::visibility("default")]] inline constinit
#else
#define NDARRAY_GLOBAL inline constinit
#endif

#ifdef __has_feature
#define NDARRAY_HAS_FEATURE(name) __has_feature(name)
#else
#define NDARRAY_HAS_FEATURE(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || NDARRAY_HAS_FEATURE(address_sanitizer)
#define NDARRAY_ADDRESS_SANITIZER
#endif
#if defined(__SANITIZE_THREAD__) || NDARRAY_HAS_FEATURE(thread_sanitizer)
#define NDARRAY_THREAD_SANITIZER
#endif

#if defined(__AVX512VBMI2__)
#define NDARRAY_ISA avx512vbmi2
#elif defined(__AVX512VBMI__)
#define NDARRAY_ISA avx512vbmi
#elif defined(__AVX512BW__)
#define NDARRAY_ISA avx512bw
#elif defined(__AVX2__) && defined(__FMA__)
#define NDARRAY_ISA avx2_fma
#elif defined(__AVX2__)
#define NDARRAY_ISA avx2
#elif defined(__AVX__)
#define NDARRAY_ISA avx
#elif defined(__SSE4_2__)
#define NDARRAY_ISA sse4_2
#elif defined(__SSE4_1__)
#define NDARRAY_ISA sse4_1
#elif defined(__SSSE3__)
#define NDARRAY_ISA ssse3
#elif defined(__SSE2__) || defined(_M_X64)
#define NDARRAY_ISA sse2
#elif defined(__ARM_NEON) || defined(_M_ARM64)
#define NDARRAY_ISA neon
#else
#define NDARRAY_ISA generic
#endif

#define NDARRAY_PASTE_TOKENS(a, b) a##b
#define NDARRAY_PASTE(a, b) NDARRAY_PASTE_TOKENS(a, b)

// The compiler may use any instruction in any function, so those that are never inlined have the set in their names.
#define NDARRAY_QUOTE_TOKEN(a) #a
#define NDARRAY_QUOTE(a) NDARRAY_QUOTE_TOKEN(a)
#define NDARRAY_ISA_TAG gnu::abi_tag(NDARRAY_QUOTE(NDARRAY_ISA))

// Kernels, and every function that reaches one, live in an inline namespace of this name. Without it the linker could
// hand a file built for SSE2 the AVX-512 copy of a function.
#if defined(NDARRAY_ENGINE_REFERENCE)
#define NDARRAY_TARGET NDARRAY_PASTE(reference_, NDARRAY_ISA)
#elif defined(NDARRAY_USE_BLAS)
#define NDARRAY_TARGET NDARRAY_PASTE(vendor_, NDARRAY_ISA)
#else
#define NDARRAY_TARGET NDARRAY_PASTE(cpu_, NDARRAY_ISA)
#endif

namespace nd::detail::inline NDARRAY_TARGET {

/// The default template argument of members that reach a kernel: their classes are the same in every file, so this
/// puts the target in the member's symbol instead.
struct Target;

}  // namespace nd::detail::inline NDARRAY_TARGET
