//! Prices of VMs and managed disks, from pages of the Azure Retail Prices API.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::Data;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Page {
    items: Vec<Item>,
    next_page_link: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Item {
    currency_code: String,
    retail_price: f64,
    arm_region_name: String,
    arm_sku_name: String,
    effective_start_date: String,
    meter_name: String,
    product_name: String,
    service_name: String,
    sku_name: String,
    r#type: String,
}

/// Replaces all VM prices of each region that the pages hold any for.
pub fn refresh(data: &mut Data, pages: Vec<Page>, date: &str) -> Result<()> {
    ensure!(
        pages
            .iter()
            .any(|page| page.next_page_link.as_deref().is_none_or(str::is_empty)),
        "every page has a NextPageLink, so the last page is missing"
    );
    let mut items: Vec<Item> = pages.into_iter().flat_map(|page| page.items).collect();
    ensure!(
        items.iter().all(|item| item.currency_code == "USD"),
        "the prices must be in USD"
    );
    items.retain(|item| item.applies_on(date));
    // Of two prices for one thing, the later one is written last.
    items.sort_by(|a, b| a.effective_start_date.cmp(&b.effective_start_date));

    let mut renewed = BTreeSet::new();
    for item in &items {
        let price = format!("{:.6}", item.retail_price);
        let price = price.trim_end_matches('0').trim_end_matches('.');
        if let Some((size, column)) = item.vm_column() {
            let Some(file) = data.region(&item.arm_region_name) else {
                continue;
            };
            if renewed.insert(&item.arm_region_name) {
                file.forget(1..5);
                file.set("@prices", 0, date);
            }
            file.set(size, column, price);
        } else if let Some(tier) = item.disk_tier()
            && let Some(file) = data.region(&item.arm_region_name)
        {
            file.set(&format!("@disk-{tier}"), 0, price);
        }
    }
    Ok(())
}

impl Item {
    /// A price of zero marks a meter that is not sold yet.
    fn applies_on(&self, date: &str) -> bool {
        let has_begun = self
            .effective_start_date
            .get(..date.len())
            .is_some_and(|start| start <= date);
        self.r#type == "Consumption" && self.retail_price > 0.0 && has_begun
    }

    /// Cloud Services and Low Priority meters carry the same size name as the VM's own.
    fn vm_column(&self) -> Option<(&str, usize)> {
        let is_vm = self.service_name == "Virtual Machines"
            && !self.product_name.replace(' ', "").contains("CloudServices")
            && !self.sku_name.ends_with("Low Priority");
        let size = self
            .arm_sku_name
            .strip_prefix("Standard_")
            .filter(|size| is_vm && !size.contains(' '))?;
        let (windows, spot) = (
            self.product_name.ends_with("Windows"),
            self.sku_name.ends_with("Spot"),
        );
        Some((size, 1 + 2 * usize::from(windows) + usize::from(spot)))
    }

    fn disk_tier(&self) -> Option<&str> {
        let products = ["Premium SSD Managed Disks", "Standard HDD Managed Disks"];
        let tier = self.meter_name.strip_suffix(" LRS Disk")?;
        products
            .contains(&self.product_name.as_str())
            .then_some(tier)
    }
}
