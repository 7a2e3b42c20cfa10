//! What the text of a field must look like.

use std::net::IpAddr;

use crate::{Cidr, Date};

/// Compare formats by address: `std::ptr::eq(format, &format::CIDR)`.
pub struct Format {
    /// Completes "Expected …".
    pub expected: &'static str,
    pub accepts: fn(&str) -> bool,
}

pub static ANY: Format = Format {
    expected: "text",
    accepts: |_| true,
};

pub static CIDR: Format = Format {
    expected: "an address range that starts on its own boundary, such as 10.0.0.0/16",
    accepts: |text| {
        text.parse::<Cidr>()
            .is_ok_and(|range| range == range.trunc())
    },
};

pub static IP_ADDRESS: Format = Format {
    expected: "an IP address, such as 10.0.0.10",
    accepts: |text| text.parse::<IpAddr>().is_ok(),
};

pub static DATE: Format = Format {
    expected: "a date such as 2027-01-31",
    accepts: |text| text.parse::<Date>().is_ok(),
};

pub static ZONE: Format = Format {
    expected: "the number of an availability zone",
    accepts: |text| text.parse::<u8>().is_ok_and(|zone| zone > 0),
};

pub static GUID: Format = Format {
    expected: "a GUID such as 00000000-0000-0000-0000-000000000000",
    accepts: |text| {
        let fits = |(index, byte): (usize, u8)| match index {
            8 | 13 | 18 | 23 => byte == b'-',
            _ => byte.is_ascii_hexdigit(),
        };
        text.len() == 36 && text.bytes().enumerate().all(fits)
    },
};

pub static RESOURCE_GROUP: Format = Format {
    expected: "a resource group name: up to 90 letters, digits, _ - . and brackets, not ending in a period",
    accepts: |text| {
        let fits = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || "_-.()".contains(c);
        text.chars().count() <= 90 && text.chars().all(fits) && !text.ends_with('.')
    },
};

pub static NETWORK_RESOURCE: Format = Format {
    expected: "up to 80 letters, digits, _ - and . that start with a letter or digit and do not end in - or .",
    accepts: |text| {
        text.len() <= 80
            && made_of(text, "_-.")
            && !text.starts_with(['_', '-', '.'])
            && !text.ends_with(['-', '.'])
    },
};

pub static IDENTITY: Format = Format {
    expected: "3 to 128 letters, digits, _ and - that start with a letter or digit",
    accepts: |text| {
        (3..=128).contains(&text.len()) && made_of(text, "_-") && !text.starts_with(['_', '-'])
    },
};

pub static WORKSPACE: Format = Format {
    expected: "4 to 63 letters, digits and hyphens, with no hyphen at either end",
    accepts: |text| {
        (4..=63).contains(&text.len()) && made_of(text, "-") && text.trim_matches('-') == text
    },
};

/// Whether the text holds only ASCII letters, digits and the given punctuation.
pub fn made_of(text: &str, punctuation: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || punctuation.as_bytes().contains(&byte))
}
