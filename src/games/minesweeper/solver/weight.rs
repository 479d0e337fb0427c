//! Numbers of arrangements. A large board has up to 2^40000, and an `f64` ends at 2^1024.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul};

/// 2^256. Scaling by a power of two loses no precision.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// `digits × BASE^scale`, where `digits` is 0, or at least 1 and below `BASE`.
///
/// It never overflows, and never rounds to zero, so a zero is a proof that something is impossible.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    digits: f64,
    scale: i32,
}

impl Weight {
    pub const ZERO: Self = Self { digits: 0.0, scale: 0 };
    pub const ONE: Self = Self { digits: 1.0, scale: 0 };

    /// `digits` must be within a factor of `BASE` of its range.
    fn new(digits: f64, scale: i32) -> Self {
        if digits >= BASE {
            Self { digits: digits / BASE, scale: scale + 1 }
        } else if digits >= 1.0 {
            Self { digits, scale }
        } else if digits > 0.0 {
            Self { digits: digits * BASE, scale: scale - 1 }
        } else {
            Self::ZERO
        }
    }

    /// The ways to choose none of `n` things, then one, and so on up to all of them.
    pub fn binomials(n: usize) -> impl Iterator<Item = Self> {
        (0..=n).scan(Self::ONE, move |ways, chosen| {
            let next = *ways * (n - chosen) as f64 * (chosen as f64 + 1.0).recip();
            Some(std::mem::replace(ways, next))
        })
    }

    pub fn is_zero(self) -> bool {
        self.digits == 0.0
    }

    /// This weight's share of itself and another together: 0 or 1 only if one of them is zero.
    pub fn against(self, other: Self) -> f64 {
        match (self.is_zero(), other.is_zero()) {
            (true, _) => 0.0,
            (false, true) => 1.0,
            (false, false) => (self / (self + other)).clamp(f64::EPSILON, 1.0 - f64::EPSILON),
        }
    }
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match self.scale - other.scale {
            0 => Self::new(self.digits + other.digits, self.scale),
            _ if self.is_zero() => other,
            _ if other.is_zero() => self,
            1 => Self::new(self.digits + other.digits / BASE, self.scale),
            -1 => Self::new(self.digits / BASE + other.digits, other.scale),
            2.. => self,
            ..=-2 => other,
        }
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::ZERO, Add::add)
    }
}

impl Mul for Weight {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.scale + other.scale)
    }
}

/// The factor must be of an everyday size.
impl Mul<f64> for Weight {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.digits * factor, self.scale)
    }
}

/// The divisor must not be zero. A ratio beyond the range of an `f64` is 0 or infinity.
impl Div for Weight {
    type Output = f64;

    fn div(self, other: Self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        self.digits / other.digits * BASE.powi(self.scale - other.scale)
    }
}
