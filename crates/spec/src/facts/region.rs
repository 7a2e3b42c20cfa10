//! Azure's regions.

use super::table;

/// One line for each region: its name, its number of zones or `?`, and its display name.
const TABLE: &str = include_str!("../../../../data/regions.txt");

/// A region. Each has a file `data/regions/<name>.txt`: see [`super::RegionData`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub name: &'static str,
    pub display_name: &'static str,
    /// How many availability zones it has, where that is known.
    pub zones: Option<u32>,
}

/// The Azure clouds, which differ in their endpoints and DNS suffixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cloud {
    Public,
    China,
    UsGovernment,
}

impl Region {
    fn parse(line: &'static str) -> Option<Self> {
        let (name, rest) = line.split_once(' ')?;
        let (zones, display_name) = rest.split_once(' ')?;
        Some(Self {
            name,
            display_name,
            zones: zones.parse().ok(),
        })
    }

    pub fn cloud(&self) -> Cloud {
        if self.name.starts_with("china") {
            Cloud::China
        } else if self.name.starts_with("usgov") || self.name.starts_with("usdod") {
            Cloud::UsGovernment
        } else {
            Cloud::Public
        }
    }
}

/// Every known region, in the order of the names.
pub fn regions() -> impl Iterator<Item = Region> {
    TABLE.lines().filter_map(Region::parse)
}

/// The region that a location means. Like Azure, this takes `West Europe` for `westeurope`.
pub fn region(location: &str) -> Option<Region> {
    let name: String = location.chars().filter(|&letter| letter != ' ').collect();
    table::rows(TABLE, &name).find_map(Region::parse)
}
