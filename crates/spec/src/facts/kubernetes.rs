//! Kubernetes versions and how long AKS supports them.

use crate::Date;

/// A version `1.minor` or `1.minor.patch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    pub minor: u32,
    pub patch: Option<u32>,
}

impl Version {
    pub fn parse(text: &str) -> Option<Self> {
        let rest = text.strip_prefix("1.").filter(|rest| !rest.contains('+'))?;
        let (minor, patch) = match rest.split_once('.') {
            Some((minor, patch)) => (minor, Some(patch.parse().ok()?)),
            None => (rest, None),
        };
        Some(Self {
            minor: minor.parse().ok()?,
            patch,
        })
    }
}

/// The life of one minor version in AKS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    pub minor: u32,
    /// From 1.29 on only the month is published, and this is its first day.
    pub ga: Date,
    /// The last day of community support.
    pub end_of_life: Date,
    /// The last day of long-term support, for versions that have it.
    pub lts_end: Option<Date>,
}

const fn release_of(minor: u32, ga: Date, end_of_life: Date, lts_end: Option<Date>) -> Release {
    Release {
        minor,
        ga,
        end_of_life,
        lts_end,
    }
}

/// Oldest first. The dates of 1.37 were still a plan when their source was written.
#[rustfmt::skip]
pub const RELEASES: &[Release] = &[
    release_of(21, Date::new(2021, 8, 18), Date::new(2022, 7, 31), None),
    release_of(22, Date::new(2022, 1, 10), Date::new(2022, 12, 4), None),
    release_of(23, Date::new(2022, 4, 26), Date::new(2023, 4, 2), None),
    release_of(24, Date::new(2022, 8, 17), Date::new(2023, 7, 31), None),
    release_of(25, Date::new(2022, 12, 14), Date::new(2024, 1, 14), None),
    release_of(26, Date::new(2023, 4, 18), Date::new(2024, 4, 11), None),
    release_of(27, Date::new(2023, 8, 16), Date::new(2024, 7, 31), Some(Date::new(2025, 7, 31))),
    release_of(28, Date::new(2023, 11, 7), Date::new(2025, 1, 31), Some(Date::new(2026, 2, 28))),
    release_of(29, Date::new(2024, 3, 1), Date::new(2025, 3, 31), Some(Date::new(2026, 4, 30))),
    release_of(30, Date::new(2024, 7, 1), Date::new(2025, 8, 22), Some(Date::new(2026, 7, 31))),
    release_of(31, Date::new(2024, 11, 1), Date::new(2025, 11, 1), Some(Date::new(2026, 11, 30))),
    release_of(32, Date::new(2025, 4, 1), Date::new(2026, 3, 31), Some(Date::new(2027, 3, 31))),
    release_of(33, Date::new(2025, 6, 1), Date::new(2026, 7, 31), Some(Date::new(2027, 7, 31))),
    release_of(34, Date::new(2025, 11, 1), Date::new(2026, 11, 30), Some(Date::new(2027, 11, 30))),
    release_of(35, Date::new(2026, 3, 1), Date::new(2027, 3, 31), Some(Date::new(2028, 3, 31))),
    release_of(36, Date::new(2026, 6, 1), Date::new(2027, 6, 30), Some(Date::new(2028, 6, 30))),
    release_of(37, Date::new(2026, 10, 1), Date::new(2027, 10, 31), Some(Date::new(2028, 10, 31))),
 ];

pub fn release(minor: u32) -> Option<&'static Release> {
    RELEASES.iter().find(|release| release.minor == minor)
}

/// The minor version that a cluster most likely gets when it names none: AKS defaults to the one
/// before the newest. It is an estimate, so no error may rest on it.
pub fn default_minor(today: Date) -> u32 {
    let mut released = RELEASES.iter().rev().filter(|release| release.ga <= today);
    released.nth(1).unwrap_or(&RELEASES[0]).minor
}
