//! Addresses, pod networking, outbound traffic and the way in to the API server.

pub mod access;
pub mod attachments;
pub mod capacity;
pub mod dns_links;
pub mod exits;
pub mod firewalls;
pub mod hub;
pub mod outbound;
pub mod pods;
pub mod proxy;
pub mod ranges;
pub mod reachability;
pub mod security_rules;
pub mod subnets;
mod suitability;

use super::prelude::*;
use crate::{
    check::{Finding, Fix, Severity},
    plan::{Layout, Range, Ranges},
};

const PLANNING: &str = "aks/concepts-network-ip-address-planning";
const INTEGRATION: &str = "aks/api-server-vnet-integration";
const OVERLAY: &str = "aks/concepts-network-azure-cni-overlay";
const SUBNET_DOCS: &str = "virtual-network/virtual-network-manage-subnet";

pub(super) const AZURE_DNS: std::net::Ipv4Addr = std::net::Ipv4Addr::new(168, 63, 129, 16);

/// Each offer of free addresses looks at every range, and every range may be at fault.
const MOST_RANGES_SEARCHED: usize = 300;

/// Azure holds no more in one table or group, which also bounds the search for twins.
const MOST_ROWS: usize = 1000;

/// The description of an existing network may be incomplete, so what it lacks proves nothing.
fn soften_if_described<'f>(layout: &Layout, finding: &'f mut Finding) -> &'f mut Finding {
    if layout.is_network_existing() {
        finding.severity(Severity::Warning);
    }
    finding
}

/// Offers free addresses of this length, where the design can move the range.
fn offer_move<'a>(finding: &mut Finding, topology: &Topology<'a>, range: &Range<'a>, length: u8) {
    let (Ok(layout), Ok(ranges)) = (topology.layout(), topology.ranges()) else {
        return;
    };
    let can_move = match range.purpose {
        plan::Purpose::Pods | plan::Purpose::Services => true,
        plan::Purpose::Subnet => !range.is_default && !layout.is_network_existing(),
        _ => false,
    };
    if can_move
        && ranges.all.len() <= MOST_RANGES_SEARCHED
        && let Some(free) = topology.offer_for(range, length)
    {
        finding.fixes.push(Fix {
            label: format!("Use {free}"),
            edits: range.moved_to(free),
        });
    }
}

/// Such as `Internet` or `Storage.WestEurope`.
fn is_service_tag(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_alphabetic()) && format::made_of(text, "._-")
}

/// An address stands for the range that holds it alone.
fn range_or_address(text: &str) -> Option<Cidr> {
    let address = || text.parse::<std::net::IpAddr>().ok().map(Cidr::from);
    text.parse().ok().or_else(address)
}

/// Azure takes `West Europe` for `westeurope`.
pub(super) fn region_name(location: &str) -> String {
    location.to_ascii_lowercase().replace(' ', "")
}
