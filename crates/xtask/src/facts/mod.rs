//! Refreshing the tables in `data/` from listings that a maintainer has saved.

mod prices;
mod region_file;
mod sizes;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use aks_spec::Date;
use anyhow::{Context, Result};
use region_file::RegionFile;
use serde::de::DeserializeOwned;

#[derive(clap::Args)]
pub struct Refresh {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The day on which the files were fetched
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Date,
    /// The folder of the tables
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data"))]
    data: PathBuf,
}

impl Refresh {
    pub fn sizes(&self) -> Result<()> {
        let listings: Vec<Vec<_>> = self.read("the JSON output of az vm list-skus")?;
        let skus: Vec<_> = listings.into_iter().flatten().collect();
        self.update(|data, date| sizes::refresh(data, &skus, date))
    }

    pub fn prices(&self) -> Result<()> {
        let pages = self.read("a page of the Azure Retail Prices API")?;
        self.update(|data, date| prices::refresh(data, pages, date))
    }

    /// A shell on Windows may have saved the files as UTF-16.
    fn read<T: DeserializeOwned>(&self, expected: &str) -> Result<Vec<T>> {
        let read = |path: &Path| -> Result<T> {
            let bytes = fs::read(path)?;
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            serde_json::from_str(&text).with_context(|| format!("this is not {expected}"))
        };
        self.files
            .iter()
            .map(|path| read(path).with_context(|| path.display().to_string()))
            .collect()
    }

    /// Writes nothing unless the whole change succeeds.
    fn update(&self, change: impl FnOnce(&mut Data, &str) -> Result<()>) -> Result<()> {
        let mut data = Data::load(&self.data).with_context(|| self.data.display().to_string())?;
        change(&mut data, &self.date.to_string())?;
        for region in &data.unknown_regions {
            eprintln!("left out {region}: add it to data/regions.txt to keep its data");
        }
        data.save(&self.data)
    }
}

struct Data {
    date: String,
    sizes: String,
    regions: BTreeMap<String, RegionFile>,
    unknown_regions: BTreeSet<String>,
}

impl Data {
    fn load(folder: &Path) -> Result<Self> {
        let read = |name| fs::read_to_string(folder.join(name));
        let mut regions = BTreeMap::new();
        for name in read("regions.txt")?
            .lines()
            .filter_map(|line| line.split(' ').next())
        {
            let path = region_path(folder, name);
            let text = if path.exists() {
                fs::read_to_string(path)?
            } else {
                format!("@region {name}")
            };
            regions.insert(name.to_owned(), RegionFile::parse(&text));
        }
        Ok(Self {
            date: read("date.txt")?,
            sizes: read("vm-sizes.txt")?,
            regions,
            unknown_regions: BTreeSet::new(),
        })
    }

    fn region(&mut self, name: &str) -> Option<&mut RegionFile> {
        let file = self.regions.get_mut(name);
        if file.is_none() {
            self.unknown_regions.insert(name.to_owned());
        }
        file
    }

    fn save(&self, folder: &Path) -> Result<()> {
        fs::write(folder.join("date.txt"), &self.date)?;
        fs::write(folder.join("vm-sizes.txt"), &self.sizes)?;
        for (name, file) in &self.regions {
            fs::write(region_path(folder, name), file.print())?;
        }
        Ok(())
    }
}

fn region_path(folder: &Path, name: &str) -> PathBuf {
    folder.join("regions").join(format!("{name}.txt"))
}
