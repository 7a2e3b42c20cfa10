//! When maintenance may run.

use crate::catalog::{BlockedDates, BlockedTime, Maintenance, TimeInWeek, prelude::*};

fields! { Maintenance, WINDOW, None, "Window", "aks/planned-maintenance";
    /// Which kind of maintenance this schedule governs.
    NAME: Text = choice(
        "name",
        "Applies to",
        "aksManagedAutoUpgradeSchedule=Kubernetes upgrades\
        |aksManagedNodeOSUpgradeSchedule=Node OS upgrades|default=AKS's weekly releases",
    ).required();
    /// When the window opens, on a 24-hour clock.
    START_TIME: Text = text("maintenanceWindow.startTime", "Start time", &format::TIME)
        .required_with_parent().essential().since("2023-05-01");
    /// How long the window stays open.
    DURATION: i64 = int("maintenanceWindow.durationHours", "Hours", 4..=24)
        .default("24").required_with_parent().essential().since("2023-05-01");
    /// The time zone of every time and date here. It ignores summer time.
    UTC_OFFSET: Text = text("maintenanceWindow.utcOffset", "Offset from UTC", &format::UTC_OFFSET)
        .default("+00:00").essential().since("2023-05-01");
    /// No window opens before this date.
    START_DATE: Text = text("maintenanceWindow.startDate", "First day", &format::DATE)
        .since("2023-05-01");
    /// Spans with no maintenance, such as a holiday freeze.
    BLOCKED_DATES: Rows<BlockedDates> = rows("maintenanceWindow.notAllowedDates", "Dates to skip")
        .since("2023-05-01");
}

fields! { Maintenance, WEEKLY, None, "Weekly", "aks/planned-maintenance";
    /// 1 is every week.
    WEEKLY_INTERVAL: i64 =
        int("maintenanceWindow.schedule.weekly.intervalWeeks", "Every so many weeks", 1..=4)
            .required_with_parent().essential().since("2023-05-01");
    /// The day on which the window opens.
    WEEKLY_DAY: Text = choice("maintenanceWindow.schedule.weekly.dayOfWeek", "Day", WEEKDAYS)
        .required_with_parent().essential().since("2023-05-01");
}

fields! { Maintenance, DAILY, None, "Daily", "aks/planned-maintenance";
    /// 1 is every day.
    DAILY_INTERVAL: i64 =
        int("maintenanceWindow.schedule.daily.intervalDays", "Every so many days", 1..=7)
            .required_with_parent().since("2023-05-01");
}

fields! { Maintenance, BY_DATE, None, "Monthly, by date", "aks/planned-maintenance";
    /// 1 is every month.
    MONTHLY_INTERVAL: i64 = int(
        "maintenanceWindow.schedule.absoluteMonthly.intervalMonths",
        "Every so many months",
        1..=6,
    ).required_with_parent().since("2023-05-01");
    /// The date on which the window opens.
    MONTHLY_DAY: i64 =
        int("maintenanceWindow.schedule.absoluteMonthly.dayOfMonth", "Day of the month", 1..=31)
            .required_with_parent().since("2023-05-01");
}

fields! { Maintenance, BY_WEEKDAY, None, "Monthly, by weekday", "aks/planned-maintenance";
    /// 1 is every month.
    RELATIVE_INTERVAL: i64 = int(
        "maintenanceWindow.schedule.relativeMonthly.intervalMonths",
        "Every so many months",
        1..=6,
    ).required_with_parent().since("2023-05-01");
    /// Which of the month's such days is meant.
    RELATIVE_WEEK: Text = choice(
        "maintenanceWindow.schedule.relativeMonthly.weekIndex",
        "Week of the month",
        "First|Second|Third|Fourth|Last",
    ).required_with_parent().since("2023-05-01");
    /// The day on which the window opens.
    RELATIVE_DAY: Text = choice(
        "maintenanceWindow.schedule.relativeMonthly.dayOfWeek",
        "Day of that week",
        WEEKDAYS,
    ).required_with_parent().since("2023-05-01");
}

fields! { Maintenance, SLOTS, None, "Hour slots", "aks/planned-maintenance";
    /// The older way to time AKS's weekly releases.
    TIME_IN_WEEK: Rows<TimeInWeek> = rows("timeInWeek", "Allowed hours");
    /// Spans in which those hours do not count.
    BLOCKED_TIMES: Rows<BlockedTime> = rows("notAllowedTime", "Times to skip");
}
