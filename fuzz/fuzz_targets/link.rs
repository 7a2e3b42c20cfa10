//! Any text is refused as a link or opens, and any design that makes a link comes back from it.
#![no_main]

use aks_spec::{Spec, link};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Few mutations of a link keep its checksum, so designs are also taken as JSON.
    let Ok(spec) = link::decode(text)
        .map(|shared| shared.spec)
        .or_else(|_| Spec::from_json(text))
    else {
        return;
    };
    if let Ok(encoded) = link::encode(&spec.clone().into()) {
        assert_eq!(link::decode(&encoded).map(|shared| shared.spec), Ok(spec));
    }
});
