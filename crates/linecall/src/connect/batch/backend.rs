//! The instruction sets that the kernels run on, chosen at run time.

use super::portable::Portable;
use super::simd::Simd;

/// An instruction set that this machine has.
#[derive(Clone, Copy, Debug)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
}

/// A kernel to run on a back end. It is a trait, since a closure might not be inlined into the
/// function that enables the vector instructions, and would then be compiled without them.
pub(super) trait Work {
    /// Without this, a processor with AVX-512 runs the AVX2 code. Compiled for AVX-512, the kernel
    /// for boards is half as fast on a Zen 4.
    #[cfg(target_arch = "x86_64")]
    const USES_AVX512: bool = false;

    fn run<S: Simd>(self, simd: S);
}

impl Backend {
    /// Every back end that runs here, the fastest first. The last is `portable`.
    pub fn available() -> impl Iterator<Item = Backend> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Kind::Avx2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Kind::Neon),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Backend)
    }

    /// The fastest back end that runs here.
    pub fn best() -> Backend {
        Backend::available().next().unwrap_or(Backend(Kind::Portable))
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(_) => "neon",
        }
    }

    pub(super) fn run<W: Work>(self, work: W) {
        match self.0 {
            Kind::Portable => run_apart(work, Portable),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(simd) => simd.vectorize(Vectorized(work, simd)),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(simd) if W::USES_AVX512 => simd.vectorize(Vectorized(work, *simd)),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(simd) => (*simd).vectorize(Vectorized(work, *simd)),
            // Every 64-bit ARM program is compiled with NEON.
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(simd) => run_apart(work, simd),
        }
    }
}

/// Keeps a back end's stack frame, which is large in an unoptimised build, off those of the others.
#[inline(never)]
fn run_apart(work: impl Work, simd: impl Simd) {
    work.run(simd);
}

#[cfg(target_arch = "x86_64")]
struct Vectorized<W, S>(W, S);

#[cfg(target_arch = "x86_64")]
impl<W: Work, S: Simd> pulp::NullaryFnOnce for Vectorized<W, S> {
    type Output = ();

    #[inline(always)]
    fn call(self) {
        self.0.run(self.1);
    }
}
