use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use aks_formats::tree::Tree;
use aks_spec::Cidr;

use super::arguments::{Arguments, Function, Outcome, Stop};

const OUTSIDE: Stop = Stop::invalid("reaches outside its range");

pub fn named(name: &str) -> Option<Function> {
    Some(match name {
        "parsecidr" => parse_cidr,
        "cidrsubnet" => cidr_subnet,
        "cidrhost" => cidr_host,
        _ => return None,
    })
}

fn range(arguments: Arguments) -> Result<Cidr, Stop> {
    arguments
        .text(0)?
        .parse::<Cidr>()
        .map(|range| range.trunc())
        .map_err(|_| Stop::invalid("needs a CIDR range"))
}

/// The address `offset` places into `range`.
fn address(range: Cidr, offset: u128) -> Result<IpAddr, Stop> {
    let address = match range.network() {
        IpAddr::V4(first) => u32::try_from(offset)
            .ok()
            .and_then(|it| first.to_bits().checked_add(it))
            .map(|it| Ipv4Addr::from(it).into()),
        IpAddr::V6(first) => first
            .to_bits()
            .checked_add(offset)
            .map(|it| Ipv6Addr::from(it).into()),
    };
    address
        .filter(|address: &IpAddr| range.contains(address))
        .ok_or(OUTSIDE)
}

fn parse_cidr(arguments: Arguments) -> Outcome {
    let range = range(arguments)?;
    let text = |address: IpAddr| Tree::text(address.to_string());
    let mut hosts = range.hosts();
    let first = hosts.next().unwrap_or(range.network());
    let usable = [
        ("firstUsable", first),
        ("lastUsable", hosts.next_back().unwrap_or(first)),
    ];
    let broadcast = range
        .network()
        .is_ipv4()
        .then(|| ("broadcast", range.broadcast()));
    let addresses = [("network", range.network()), ("netmask", range.netmask())]
        .into_iter()
        .chain(broadcast)
        .chain(usable);
    let prefix = ("cidr", Tree::integer(range.prefix_len().into()));
    Ok(Tree::map(
        addresses
            .map(|(key, address)| (key, text(address)))
            .chain([prefix]),
    ))
}

fn cidr_subnet(arguments: Arguments) -> Outcome {
    let range = range(arguments)?;
    let prefix = u8::try_from(arguments.integer(1)?)
        .ok()
        .filter(|it| (range.prefix_len()..=range.max_prefix_len()).contains(it));
    let prefix = prefix.ok_or(OUTSIDE)?;
    let size = 1_u128.checked_shl((range.max_prefix_len() - prefix).into());
    let offset = u128::try_from(arguments.integer(2)?)
        .ok()
        .zip(size)
        .and_then(|(index, size)| index.checked_mul(size));
    Ok(Tree::text(format!(
        "{}/{prefix}",
        address(range, offset.ok_or(OUTSIDE)?)?
    )))
}

/// Host 0 is the address after the network's own.
fn cidr_host(arguments: Arguments) -> Outcome {
    let index = u128::try_from(arguments.integer(1)?).map_err(|_| OUTSIDE)?;
    Ok(Tree::text(
        address(range(arguments)?, index + 1)?.to_string(),
    ))
}
