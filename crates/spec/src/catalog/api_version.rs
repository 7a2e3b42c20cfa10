//! The published API versions of managed clusters. Versions compare as text.

use crate::{Date, spec::API_VERSION};

const STABLE: &str = "2017-08-31 2018-03-31 2019-02-01 2019-04-01 2019-06-01 2019-08-01 2019-10-01 2019-11-01 \
    2020-01-01 2020-02-01 2020-03-01 2020-04-01 2020-06-01 2020-07-01 2020-09-01 2020-11-01 \
    2020-12-01 2021-02-01 2021-03-01 2021-05-01 2021-07-01 2021-08-01 2021-09-01 2021-10-01 \
    2022-01-01 2022-02-01 2022-03-01 2022-04-01 2022-06-01 2022-07-01 2022-09-01 2022-11-01 \
    2023-01-01 2023-02-01 2023-03-01 2023-04-01 2023-05-01 2023-06-01 2023-07-01 2023-08-01 \
    2023-09-01 2023-10-01 2023-11-01 2024-01-01 2024-02-01 2024-05-01 2024-07-01 2024-08-01 \
    2024-09-01 2024-10-01 2025-01-01 2025-02-01 2025-03-01 2025-04-01 2025-05-01 2025-07-01 \
    2025-08-01 2025-09-01 2025-10-01 2026-01-01 2026-02-01 2026-03-01 2026-04-01 2026-05-01 \
    2026-06-01 2026-08-01";

/// From this version on, Azure refuses a property that it does not know. Earlier ones ignore it.
pub const FIRST_STRICT: &str = "2024-01-01";

/// Each is followed by `-preview`.
const PREVIEWS: &str = "2018-08-01 2021-11-01 2022-01-02 2022-02-02 2022-03-02 2022-04-02 2022-05-02 2022-06-02 \
    2022-07-02 2022-08-02 2022-08-03 2022-09-02 2022-10-02 2022-11-02 2023-01-02 2023-02-02 \
    2023-03-02 2023-04-02 2023-05-02 2023-06-02 2023-07-02 2023-08-02 2023-09-02 2023-10-02 \
    2023-11-02 2024-01-02 2024-02-02 2024-03-02 2024-04-02 2024-05-02 2024-06-02 2024-07-02 \
    2024-09-02 2024-10-02 2025-01-02 2025-02-02 2025-03-02 2025-04-02 2025-05-02 2025-06-02 \
    2025-07-02 2025-08-02 2025-09-02 2025-10-02 2026-01-02 2026-02-02 2026-03-02 2026-04-02 \
    2026-05-02";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Stable, and no newer than the catalogue: its properties are all known.
    Known,
    /// A published preview, which has properties that the catalogue lacks.
    Preview,
    /// Later than the catalogue, whether or not we have heard of it.
    Newer,
    /// Not a version that was ever published.
    Unpublished,
}

pub fn standing(version: &str) -> Standing {
    let (date, suffix) = version
        .split_at_checked(API_VERSION.len())
        .unwrap_or((version, ""));
    let (published, standing) = match suffix {
        "" => (STABLE, Standing::Known),
        _ if suffix.eq_ignore_ascii_case("-preview") => (PREVIEWS, Standing::Preview),
        _ => return Standing::Unpublished,
    };
    if published.split(' ').any(|it| it == date) {
        if date > API_VERSION && suffix.is_empty() {
            Standing::Newer
        } else {
            standing
        }
    } else if date > API_VERSION && date.parse::<Date>().is_ok() {
        Standing::Newer
    } else {
        Standing::Unpublished
    }
}

/// The first stable version that is no older than this one, or else the catalogue's.
pub fn stable_from(version: &str) -> &'static str {
    STABLE
        .split(' ')
        .find(|it| *it >= version && *it <= API_VERSION)
        .unwrap_or(API_VERSION)
}
