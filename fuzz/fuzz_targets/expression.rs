//! A template expression prints as it parses, and evaluates without a panic.
#![no_main]

use aks_formats::expression::{parse, parse_safe};
use aks_import::{Options, import};
use aks_spec::Value;

const TEMPLATE: &str = r#"{
  "contentVersion": "1",
  "parameters": { "open": { "type": "string" }, "list": { "type": "array", "defaultValue": [1, "a", { "b": null }] } },
  "resources": [{ "type": "Microsoft.ContainerService/managedClusters", "name": "aks", "properties": { "dnsPrefix": EXPRESSION } }]
}"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(expr) = parse(text) else { return };
    assert_eq!(parse(&expr.to_string()).as_ref(), Ok(&expr));
    if let Ok(safe) = expr.to_safe() {
        assert_eq!(parse_safe(&safe.to_string()), Ok(safe));
    }
    let template = TEMPLATE.replace("EXPRESSION", &Value::from(format!("[{text}]")).to_string());
    let _ = import(template.as_bytes(), &Options::default());
});
