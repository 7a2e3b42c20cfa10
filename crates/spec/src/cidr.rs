//! Address ranges.

pub use ipnet::IpNet as Cidr;

pub fn overlap(a: Cidr, b: Cidr) -> bool {
    a.contains(&b.network()) || b.contains(&a.network())
}
