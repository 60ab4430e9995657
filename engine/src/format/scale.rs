//! Ratios in one byte.

/// The ratio between the values of two codes, which rise by an eighth of a doubling.
pub fn scale(code: u8, base: u8) -> f32 {
    // The bits of a float are a close, and exactly repeatable, logarithm of it.
    f32::from_bits((1f32.to_bits() as i32 + ((i32::from(code) - i32::from(base)) << 20)) as u32)
}

/// The code whose [`scale`] above `base` is nearest to `ratio`.
#[cfg(feature = "native")]
pub fn scale_code(ratio: f32, base: u8) -> u8 {
    let steps = (ratio.max(0.0).to_bits() as i32 - 1f32.to_bits() as i32 + (1 << 19)) >> 20;
    (steps + i32::from(base)).clamp(0, 255) as u8
}
