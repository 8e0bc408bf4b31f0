//! Whether a double is what an `f32` prints as, mostly without printing one.

const POWERS_OF_TEN: [f64; 20] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19,
];
/// No `f32` prints with more digits.
const MOST_DIGITS: i32 = 9;

/// Whether the nearest `f32` prints as a decimal that reads back as `value`, which is not whole.
#[inline]
pub(crate) fn is_printed_f32(value: f64) -> bool {
    by_arithmetic(value.abs()).unwrap_or_else(|| by_printing(value))
}

#[cold]
fn by_printing(value: f64) -> bool {
    (value as f32).to_string().parse() == Ok(value)
}

/// An `f32` prints as the shortest decimal that rounds to it, and of those as the nearest.
#[inline]
fn by_arithmetic(value: f64) -> Option<bool> {
    // 1233 / 4096 is the logarithm of 2, so these places give at least ten digits.
    let exponent = (value.to_bits() >> 52) as i32 - 1023;
    let mut places = usize::try_from(MOST_DIGITS - ((exponent * 1233) >> 12)).ok()?;
    let scaled = value * POWERS_OF_TEN.get(places)?;
    let mut digits = (scaled + 0.5) as i64;
    if (scaled - digits as f64).abs() >= 1e-3 {
        return Some(false);
    }
    while places > 0 && digits % 10 == 0 {
        (digits, places) = (digits / 10, places - 1);
    }
    let (scale, narrow) = (POWERS_OF_TEN[places], value as f32);
    let decimal = |digits: i64| digits as f64 / scale;
    if places == 0 || digits >= 10_i64.pow(MOST_DIGITS as u32) || decimal(digits) != value {
        return (places > 0).then_some(false);
    }
    let shorter = digits - digits % 10;
    if decimal(shorter) as f32 == narrow || decimal(shorter + 10) as f32 == narrow {
        return Some(false);
    }
    ((f64::from(narrow) * scale - digits as f64).abs() < 0.499).then_some(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Stream;

    #[test]
    fn arithmetic_mostly_answers_and_always_as_printing_does() {
        let (mut random, mut answered) = (Stream::seeded(0), 0);
        for round in 0..200_000 {
            let narrow = f32::from_bits(0x2e00_0000 + random.below(0x2200_0000));
            let text = match round % 3 {
                0 => narrow.to_string(),
                1 => (f64::from(narrow) / 7.0).to_string(),
                _ => format!("{narrow:.*e}", random.below(9) as usize),
            };
            let value: f64 = text.parse().unwrap();
            if let Some(answer) = by_arithmetic(value).filter(|_| value.fract() != 0.0) {
                assert_eq!(answer, by_printing(value), "{text}");
                answered += 1;
            }
        }
        assert!(answered > 100_000, "{answered}");
    }
}
