//! Both readers of resource IDs take any text, and agree with themselves.
#![no_main]

use aks_formats::tree::Tree;
use aks_import::address::Address;
use aks_spec::ResourceId;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for id in std::iter::successors(ResourceId::parse(text), ResourceId::parent) {
        assert!(text.starts_with(id.as_str()) && id.as_str().ends_with(id.name()));
        assert!(id.is_a(&id.resource_type()));
    }
    if let Some(address) = Address::parse(&Tree::text(text)) {
        assert!(Address::parse(&address.id()).is_some_and(|again| again.matches(&address)));
    }
});
