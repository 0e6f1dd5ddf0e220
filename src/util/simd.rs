//! Wide vectors, where the processor has them. They never change a result, only the time that it takes.

/// Runs `work` with vectors twice as wide where there are some. Only code that is inlined into it gains.
#[inline(always)]
pub fn with_wide_vectors(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("lzcnt") {
        #[target_feature(enable = "avx2,bmi2,lzcnt,popcnt")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the processor has just been found to have these, and every one that has them has `popcnt`.
        return unsafe { with_avx2(work) };
    }
    work();
}
