//! Numbers, versions, times and spans that Azure takes as text.

use super::{DATE, Format};

pub static KUBERNETES_VERSION: Format = Format {
    expected: "a version such as 1.35 or 1.35.2",
    accepts: |text| matches!(text.split('.').count(), 2 | 3) && text.split('.').all(is_digits),
};

pub static DIGITS: Format = Format {
    expected: "a whole number",
    accepts: is_digits,
};

pub static PERCENT: Format = Format {
    expected: "a number from 0 to 100",
    accepts: |text| is_decimal_up_to(text, 100),
};

pub static FRACTION: Format = Format {
    expected: "a number from 0 to 1, such as 0.5",
    accepts: |text| is_decimal_up_to(text, 1),
};

pub static NODES_OR_PERCENT: Format = Format {
    expected: "a number of nodes such as 2, or a share such as 33%",
    accepts: |text| match text.strip_suffix('%') {
        Some(percent) => is_within(percent, 0, 100),
        None => is_digits(text),
    },
};

pub static SECONDS: Format = Format {
    expected: "a whole number of seconds, such as 60s",
    accepts: |text| is_digits(text.strip_suffix('s').unwrap_or(text)),
};

pub static MINUTES: Format = Format {
    expected: "a whole number of minutes, such as 10m",
    accepts: |text| text.strip_suffix('m').is_some_and(is_digits),
};

/// As Go writes one.
pub static DURATION: Format = Format {
    expected: "a span of time such as 100ms, 30s, 2m or 1h",
    accepts: |text| {
        let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
        let is_unit = |unit| matches!(unit, "" | "ns" | "us" | "µs" | "ms" | "s" | "m" | "h");
        text == "0"
            || text.starts_with(is_numeral)
                && text.ends_with(['s', 'm', 'h'])
                && text.split(is_numeral).all(is_unit)
    },
};

pub static PORT_RANGE: Format = Format {
    expected: "a port from 1024 to 60999, a space, and a port from 32768 to 65535",
    accepts: |text| {
        text.split_once(' ').is_some_and(|(first, last)| {
            is_within(first, 1024, 60_999) && is_within(last.trim_ascii_start(), 32_768, 65_535)
        })
    },
};

pub static TIME: Format = Format {
    expected: "a time from 00:00 to 23:59",
    accepts: is_clock_time,
};

pub static UTC_OFFSET: Format = Format {
    expected: "an offset such as +01:00 or -05:30",
    accepts: |text| text.strip_prefix(['+', '-']).is_some_and(is_clock_time),
};

pub static DATE_TIME: Format = Format {
    expected: "a date and time such as 2027-01-31T22:00:00Z",
    accepts: |text| {
        text.split_once('T').is_some_and(|(date, time)| {
            (DATE.accepts)(date) && time.get(..5).is_some_and(is_clock_time)
        })
    },
};

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_within(text: &str, least: i64, most: i64) -> bool {
    is_digits(text)
        && text
            .parse()
            .is_ok_and(|number| (least..=most).contains(&number))
}

fn is_decimal_up_to(text: &str, most: i64) -> bool {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let has_fraction = fraction.bytes().any(|digit| digit != b'0');
    is_digits(fraction) && (whole.is_empty() || is_within(whole, 0, most - i64::from(has_fraction)))
}

fn is_clock_time(text: &str) -> bool {
    text.len() == 5
        && text.split_once(':').is_some_and(|(hour, minute)| {
            hour.len() == 2 && is_within(hour, 0, 23) && is_within(minute, 0, 59)
        })
}
