//! Float operations that give the same bits on every target.

/// The smaller number; `a` when they compare equal, so the sign of a zero is fixed.
#[inline]
pub fn min(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The larger number; `a` when they compare equal.
#[inline]
pub fn max(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// `value` held between `low` and `high`. Never panics: `low` wins if the bounds cross.
#[inline]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    max(min(value, high), low)
}

/// The cell that holds a coordinate, without a call into the maths library.
#[inline]
pub fn floor(value: f32) -> i32 {
    // Adding it rounds a small number to a whole one, which then stands in the low bits.
    const ROUNDING: f32 = (3 << 22) as f32;
    if value.abs() < (1 << 22) as f32 {
        let sum = value + ROUNDING;
        let rounded = sum.to_bits() as i32 - ROUNDING.to_bits() as i32;
        return rounded - i32::from(value < sum - ROUNDING);
    }
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(value < truncated as f32))
}
