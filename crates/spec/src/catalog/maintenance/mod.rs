//! A maintenance configuration.

pub(super) mod rows;
mod window;

pub use window::*;

scope! { Maintenance, "maintenance window", [
    WINDOW, WEEKLY, DAILY, BY_DATE, BY_WEEKDAY, SLOTS,
] }
