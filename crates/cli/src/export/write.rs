//! Carries out a plan in full, or leaves the folder as it was.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::plan::Plan;

/// What has been done so far, so that it can be undone.
#[derive(Default)]
struct Journal {
    folders: Vec<PathBuf>,
    moves: Vec<(PathBuf, PathBuf)>,
}

pub fn carry_out(plan: &Plan, folder: &Path) -> Result<()> {
    let mut journal = Journal::default();
    let result = journal.stage_and_move(plan, folder);
    if result.is_err() {
        for created in journal.folders.iter().rev() {
            // It stays if somebody has put a file in it meanwhile.
            let _ = fs::remove_dir(created);
        }
    } else {
        plan.remove
            .iter()
            .for_each(|name| remove_emptied(folder, name));
    }
    result
}

/// Removes the folders that held nothing but this file.
fn remove_emptied(folder: &Path, name: &str) {
    for (end, _) in name.rmatch_indices('/') {
        let _ = fs::remove_dir(folder.join(&name[..end]));
    }
}

impl Journal {
    /// Every byte is on the disk before the first file moves. The stage is inside the folder, on the same disk.
    fn stage_and_move(&mut self, plan: &Plan, folder: &Path) -> Result<()> {
        let failed = |path: &Path| format!("Nothing was written: {}", path.display());
        self.create(folder).with_context(|| failed(folder))?;
        let stage = tempfile::TempDir::with_prefix_in(".aks-designer-", folder)
            .with_context(|| failed(folder))?;
        let mut steps = Vec::new();
        steps.extend(plan.remove.iter().map(|name| (folder.join(name), None)));
        for (index, file) in plan.write.iter().enumerate() {
            let (path, staged) = (
                folder.join(&file.name),
                stage.path().join(index.to_string()),
            );
            write_like(&staged, &file.text, &path).with_context(|| failed(&path))?;
            steps.push((path, Some(staged)));
        }
        for (index, (path, staged)) in steps.iter().enumerate() {
            let old = stage.path().join(format!("old-{index}"));
            if let Err(error) = self.replace(path, staged.as_deref(), &old) {
                return match self.undo_moves() {
                    Ok(()) => Err(error).with_context(|| failed(path)),
                    Err(_) => Err(error).context(format!(
                        "The export stopped at {}, and the earlier files are in {}",
                        path.display(),
                        stage.keep().display()
                    )),
                };
            }
        }
        Ok(())
    }

    fn replace(&mut self, path: &Path, staged: Option<&Path>, old: &Path) -> io::Result<()> {
        if path.try_exists()? {
            self.rename(path, old)?;
        }
        if let Some((staged, parent)) = staged.zip(path.parent()) {
            self.create(parent)?;
            self.rename(staged, path)?;
        }
        Ok(())
    }

    fn create(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|path| !path.exists());
        let missing: Vec<_> = missing.map(Path::to_owned).collect();
        self.folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder)
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)?;
        self.moves.push((from.to_owned(), to.to_owned()));
        Ok(())
    }

    fn undo_moves(&self) -> io::Result<()> {
        let mut moves = self.moves.iter().rev();
        moves.try_for_each(|(from, to)| fs::rename(to, from))
    }
}

/// With the permissions of the file that it will replace.
fn write_like(staged: &Path, text: &str, replaced: &Path) -> io::Result<()> {
    let mut file = fs::File::create_new(staged)?;
    file.write_all(text.as_bytes())?;
    if let Ok(metadata) = fs::metadata(replaced) {
        file.set_permissions(metadata.permissions())?;
    }
    // A network drive may report only now that it is full.
    file.sync_all()
}
