//! What a free cell offers one side, from the four shapes that a mark on it would make.

use super::shape::Shape::{self, *};

// These are set by hand, in the order of `Shape::ALL`. A cell gets the value of each of its shapes,
// and for each two of them the product of their crossing values.
const WORTH: [u16; 12] = [0, 0, 0, 0, 1, 2, 6, 18, 22, 44, 50, 50];
const WORTH_CROSSING: [u16; 12] = [0, 0, 0, 1, 2, 2, 3, 6, 6, 8, 8, 8];
const ATTACK: [u16; 12] = [0, 0, 1, 2, 7, 8, 12, 32, 36, 26, 100, 255];
const DEFENCE: [u16; 12] = [0, 0, 1, 2, 6, 7, 12, 38, 42, 44, 100, 255];
const URGENCY_CROSSING: [u16; 12] = [0, 0, 0, 1, 2, 2, 3, 6, 6, 7, 7, 7];

/// The strongest thing that a mark would make.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Force {
    Quiet,
    OpenThree,
    TwoOpenThrees,
    /// A four, with nothing across it that could follow it up.
    BareFour,
    /// A four, across a line that could give another.
    Four,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours, so that one block is not enough.
    Fork,
    Win,
}

pub(super) const FORCES: usize = Force::Win as usize + 1;

#[derive(Clone, Copy)]
pub(super) struct Prospect {
    /// What the cell adds to the side's position while it stays free.
    pub(super) worth: u8,
    /// How much the side wants to mark it.
    pub(super) attack: u8,
    /// How much the other side wants to take it away.
    pub(super) defence: u8,
    pub(super) force: Force,
}

impl Prospect {
    fn of(code: u16) -> Self {
        let mut shapes = [0, 4, 8, 12].map(|shift| Shape::ALL[usize::from(code >> shift & 15)]);
        shapes.sort_unstable();
        let force = match (shapes[3], shapes[2]) {
            (Five, _) => Force::Win,
            (OpenFour, _) | (Four, Four) => Force::Fork,
            (Four, OpenThree | WideThree) => Force::FourThree,
            (Four, OpenTwo | WideTwo | Three) => Force::Four,
            (Four, _) => Force::BareFour,
            (_, OpenThree | WideThree) => Force::TwoOpenThrees,
            (OpenThree | WideThree, _) => Force::OpenThree,
            _ => Force::Quiet,
        };
        let value = |alone: [u16; 12], crossing: [u16; 12]| {
            let (mut total, mut crossed) = (0, 0);
            for shape in shapes {
                total += alone[shape as usize] + crossed * crossing[shape as usize];
                crossed += crossing[shape as usize];
            }
            u8::try_from(total).unwrap_or(u8::MAX)
        };
        Self {
            worth: value(WORTH, WORTH_CROSSING),
            attack: value(ATTACK, URGENCY_CROSSING),
            defence: value(DEFENCE, URGENCY_CROSSING),
            force,
        }
    }
}

/// The prospects that have been worked out so far, by a code that has four bits for each shape.
///
/// Each is packed into a number, with zero for unknown, since zeroed memory costs almost nothing.
pub(super) struct Prospects(Vec<u32>);

impl Prospects {
    pub(super) fn new() -> Self {
        Self(vec![0; Shape::ALL.len() << 12])
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, code: u16) -> Prospect {
        if self.0[code as usize] == 0 {
            self.0[code as usize] = packed(code);
        }
        self.recall(code)
    }

    /// For a code that has been learnt, or that of four dead shapes.
    #[inline(always)]
    pub(super) fn recall(&self, code: u16) -> Prospect {
        let bits = self.0[code as usize];
        Prospect {
            worth: bits as u8,
            attack: (bits >> 8) as u8,
            defence: (bits >> 16) as u8,
            force: match bits >> 29 {
                0 => Force::Quiet,
                1 => Force::OpenThree,
                2 => Force::TwoOpenThrees,
                3 => Force::BareFour,
                4 => Force::Four,
                5 => Force::FourThree,
                6 => Force::Fork,
                _ => Force::Win,
            },
        }
    }
}

#[cold]
fn packed(code: u16) -> u32 {
    let Prospect { worth, attack, defence, force } = Prospect::of(code);
    u32::from_le_bytes([worth, attack, defence, (force as u8) << 5 | 1])
}
