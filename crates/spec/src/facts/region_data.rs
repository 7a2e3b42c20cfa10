//! What one region offers and charges. `docs/facts.md` describes the file.

use super::table::{self, millionths};
use super::vm_size::without_prefix;
use crate::Date;

/// An amount in millionths of a US dollar.
pub type Microdollars = u64;

/// The text of a file in `data/regions/`. Nothing is parsed until it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegionData<'a> {
    text: &'a str,
}

/// A VM size in a region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offer<'a> {
    /// The zones that have it, one digit each. Empty when it is offered without zones, and `None`
    /// when the region's listing lacks it.
    pub zones: Option<&'a str>,
    /// Hourly prices for Linux, Linux Spot, Windows and Windows Spot.
    hourly: [Option<Microdollars>; 4],
}

impl Offer<'_> {
    /// The pay-as-you-go price of one hour.
    pub fn hourly(&self, windows: bool, spot: bool) -> Option<Microdollars> {
        self.hourly[2 * usize::from(windows) + usize::from(spot)]
    }
}

impl<'a> RegionData<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { text }
    }

    fn words(&self, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let line = table::rows(self.text, key).next().unwrap_or_default();
        line.split(' ').skip(1)
    }

    /// Whether this is the data of `location`. After the location changes, the app holds the old
    /// region's data until the new file arrives.
    pub fn describes(&self, location: &str) -> bool {
        let wanted = location
            .bytes()
            .filter(|&byte| byte != b' ')
            .map(|byte| byte.to_ascii_lowercase());
        self.words("@region")
            .next()
            .is_some_and(|name| name.bytes().eq(wanted))
    }

    /// The day of the listing of sizes and zones, if the region has one.
    pub fn offers_date(&self) -> Option<Date> {
        self.words("@offers").next()?.parse().ok()
    }

    /// The day of the prices, if the region has any.
    pub fn prices_date(&self) -> Option<Date> {
        self.words("@prices").next()?.parse().ok()
    }

    /// What is known of a size here, which may be nothing.
    pub fn offer(&self, size: &str) -> Offer<'a> {
        let mut words = self.words(without_prefix(size).unwrap_or_default());
        let zones = words.next().filter(|&zones| zones != "-");
        Offer {
            zones: zones.map(|zones| zones.trim_start_matches('0')),
            hourly: std::array::from_fn(|_| words.next().and_then(millionths)),
        }
    }

    /// The monthly price of a locally redundant managed disk of a tier such as `P10`.
    pub fn disk_monthly(&self, tier: &str) -> Option<Microdollars> {
        millionths(self.words(&format!("@disk-{tier}")).next()?)
    }
}
