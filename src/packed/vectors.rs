//! Code compiled twice: for the vector instructions of this kind of processor, and for any processor.

/// Which of the two to run.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Native(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Native(fearless_simd::Neon),
    Portable,
}

impl Vectors {
    /// The best that this processor can run.
    pub(crate) fn detect() -> Vectors {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return Vectors::Native(avx2);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = fearless_simd::Level::new().as_neon() {
            return Vectors::Native(neon);
        }
        Vectors::Portable
    }
}

/// Evaluates an expression with the instructions of `$vectors`. Whatever it calls must be inlined to get
/// them. Scalar code gains too: AVX2 brings the instructions that count and find bits.
///
/// The `dispatch!` of `fearless_simd` does the same with five copies, at that cost in compile time.
macro_rules! dispatch {
    ($vectors:expr, $simd:pat => $body:expr) => {
        match $vectors {
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            $crate::packed::Vectors::Native(token) => $crate::packed::dispatch!(@ token, $simd => $body),
            $crate::packed::Vectors::Portable => $crate::packed::dispatch!(@ fearless_simd::Fallback::new(), $simd => $body),
        }
    };
    (@ $token:expr, $simd:pat => $body:expr) => {{
        let token = $token;
        let $simd = token;
        fearless_simd::Simd::vectorize(token, #[inline(always)] || $body)
    }};
}
pub(crate) use dispatch;

/// Evaluates an expression within [`dispatch`] in a function of its own, so that a hot loop has all the registers.
macro_rules! apart {
    ($simd:ident => $body:expr) => {
        $crate::packed::out_of_line(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use apart;

#[inline(never)]
pub(crate) fn out_of_line<S: fearless_simd::Simd>(simd: S, work: impl FnOnce()) {
    simd.vectorize(work);
}

/// Brings `items` into the cache, for a loop that skips through them too unevenly for the processor to foresee.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    const CACHE_LINE: usize = 64;
    for line in items.chunks(CACHE_LINE.div_ceil(size_of::<T>())) {
        prefetch_index::prefetch_index(line, 0);
    }
}
