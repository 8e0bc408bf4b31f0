//! The world's difficulty.

/// A difficulty. Harder ones compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// `peaceful`.
    Peaceful,
    /// `easy`.
    Easy,
    /// `normal`.
    #[default]
    Normal,
    /// `hard`.
    Hard,
}

impl Difficulty {
    /// Each difficulty with its name, the easiest first.
    pub const NAMED: [(&'static str, Self); 4] = [
        ("peaceful", Self::Peaceful),
        ("easy", Self::Easy),
        ("normal", Self::Normal),
        ("hard", Self::Hard),
    ];

    /// The difficulty of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMED
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, difficulty)| *difficulty)
    }
}
