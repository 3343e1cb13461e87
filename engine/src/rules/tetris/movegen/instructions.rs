//! Choosing vector instructions at run time.

use std::sync::LazyLock;

use super::lanes::Kernel;

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl Instructions {
    /// Every set that this processor has, from the portable one to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            super::x86::has_avx2().then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            super::x86::has_avx512().then_some(Set::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Set::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Set::Simd128),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The fastest set that this processor has.
    #[inline]
    pub fn best() -> Self {
        static BEST: LazyLock<Set> =
            LazyLock::new(|| Instructions::available().last().map_or(Set::Portable, |best| best.0));
        Self(*BEST)
    }

    /// Whether this is the set that `x86::has_avx2` vouches for.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(in crate::rules::tetris) fn is_avx2(self) -> bool {
        self.0 == Set::Avx2
    }

    /// Whether this is the set that `x86::has_avx512` vouches for.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(in crate::rules::tetris) fn is_avx512(self) -> bool {
        self.0 == Set::Avx512
    }

    /// Whether this is the set that every 64-bit ARM processor has.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline]
    pub(in crate::rules::tetris) fn is_neon(self) -> bool {
        self.0 == Set::Neon
    }

    /// Whether this is WebAssembly's set.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline]
    pub(in crate::rules::tetris) fn is_simd128(self) -> bool {
        self.0 == Set::Simd128
    }

    /// `portable`, `avx2`, `avx512`, `neon` or `simd128`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Set::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Set::Simd128 => "simd128",
        }
    }

    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => super::portable::run(kernel),
            // SAFETY: only `available` makes this value, after `has_avx2`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { super::x86::run_avx2(kernel) },
            // SAFETY: only `available` makes this value, after `has_avx512`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { super::x86::run_avx512(kernel) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Set::Neon => super::neon::run(kernel),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Set::Simd128 => super::simd128::run(kernel),
        }
    }
}
