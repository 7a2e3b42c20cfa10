//! The objects in a maintenance configuration's lists.

pub use blocked_dates::BlockedDates;
pub use blocked_time::BlockedTime;
pub use time_in_week::TimeInWeek;

pub mod blocked_dates {
    use crate::catalog::prelude::*;

    fields! { scope BlockedDates, "span of dates", "aks/planned-maintenance";
        /// The first day without maintenance.
        START: Text = text("start", "From", &format::DATE).required();
        /// The last day without maintenance.
        END: Text = text("end", "To", &format::DATE).required();
    }
}

pub mod time_in_week {
    use crate::catalog::prelude::*;

    fields! { scope TimeInWeek, "day", "aks/planned-maintenance";
        /// The day that the hours fall on.
        DAY: Text = choice("day", "Day", WEEKDAYS).essential();
        /// Each is the hour, in UTC, that starts at that number.
        HOURS: List<i64> = list("hourSlots", "Hours", &Kind::Int { min: 0, max: 23 }).essential();
    }
}

pub mod blocked_time {
    use crate::catalog::prelude::*;

    fields! { scope BlockedTime, "span of time", "aks/planned-maintenance";
        /// When the span begins.
        START: Text = text("start", "From", &format::DATE_TIME).essential();
        /// When the span ends.
        END: Text = text("end", "To", &format::DATE_TIME).essential();
    }
}
