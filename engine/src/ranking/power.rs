//! Logarithms and powers, by steps that every platform rounds alike.

use core::f32::consts::{LN_2, LOG2_E};

/// The natural logarithm of a positive number.
pub fn logarithm(value: f32) -> f32 {
    let exponent = (value.to_bits() >> 23) as f32 - 127.0;
    let mantissa = f32::from_bits(value.to_bits() & 0x7f_ffff | 1f32.to_bits());
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    exponent * LN_2 + 2.0 * ratio * (1.0 + ratio * ratio * (1.0 / 3.0 + ratio * ratio / 5.0))
}

/// `base` to a power, within a thousandth.
pub fn power(base: f32, exponent: f32) -> f32 {
    let biased = logarithm(base) * exponent * LOG2_E + 127.0;
    let whole = biased as u8;
    let part = biased - f32::from(whole);
    f32::from_bits(u32::from(whole) << 23) * (1.0 + part * (0.696 + part * (0.225 + part * 0.079)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn powers_are_near_the_true_ones() {
        for base in [0.001f32, 0.3, 1.0, 1.99, 70.0] {
            for exponent in [-1.0, 0.0, 0.25, 1.6] {
                let ratio = super::power(base, exponent) / base.powf(exponent);
                assert!((ratio - 1.0).abs() < 1e-3, "{base}^{exponent}");
            }
        }
        assert!(super::power(0.0, 1.6) < 1e-30);
    }
}
