//! Calendar days. The core has no clock: today is always an argument.

use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    pub const fn new(year: u16, month: u8, day: u8) -> Self {
        Self { year, month, day }
    }

    /// By the calendar's months, whatever the days.
    pub fn months_until(self, later: Self) -> i32 {
        let months = |date: Self| i32::from(date.year) * 12 + i32::from(date.month);
        months(later) - months(self)
    }

    /// "ends on 2027-06-30", in the tense that today calls for.
    pub fn ends(self, today: Self) -> String {
        format!("{} on {self}", if today > self { "ended" } else { "ends" })
    }

    fn exists(self) -> bool {
        let divides = |years| self.year.is_multiple_of(years);
        let last_day = match self.month {
            2 => 28 + u8::from(divides(4) && (!divides(100) || divides(400))),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        (1..=last_day).contains(&self.day)
    }
}

impl FromStr for Date {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let part = |from: usize, to: usize| text.get(from..to)?.parse::<u16>().ok();
        let read = || {
            Some(Self::new(
                part(0, 4)?,
                part(5, 7)? as u8,
                part(8, 10)? as u8,
            ))
        };
        read()
            .filter(|date| date.exists() && date.to_string() == text)
            .ok_or("expected a date such as 2027-01-31")
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}
