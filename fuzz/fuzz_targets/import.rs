//! Any file, Gyro included, is refused or gives a design that can be checked and survives being saved.
#![no_main]

use aks_formats::text::{read_yaml, write_yaml};
use aks_import::{Options, import};
use aks_spec::check::Context;
use aks_spec::{Date, Spec};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let open = Spec::default();
    let Ok(imported) = import(
        bytes,
        &Options {
            open: Some(&open),
            ..Options::default()
        },
    ) else {
        return;
    };
    imported.check(&Context::on(Date::new(2027, 1, 2)));
    let saved = read_yaml(&write_yaml(imported.spec.tree())).expect("our own YAML is readable");
    assert_eq!(saved.root.to_value().as_ref(), Some(imported.spec.tree()));
});
