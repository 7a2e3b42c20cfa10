//! Running the built command.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_aks-designer");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files of a folder of the project with this ending, by name.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join(folder)).unwrap();
    let mut paths: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.to_string_lossy().ends_with(ending))
        .collect();
    paths.sort();
    paths
}

pub fn starter() -> String {
    fs::read_to_string(root().join("examples/starter.yaml")).unwrap()
}

pub fn run(arguments: &[&str]) -> Ran {
    run_on("", arguments)
}

/// Runs in the project's root, with this on standard input.
pub fn run_on(input: &str, arguments: &[&str]) -> Ran {
    run_in(&root(), input, arguments)
}

/// Runs on a fixed date.
pub fn run_in(folder: &Path, input: &str, arguments: &[&str]) -> Ran {
    let mut child = Command::new(PROGRAM)
        .args(["--today", "2027-01-02"])
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command stops reading at its limit.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// A temporary folder.
pub struct Files(pub tempfile::TempDir);

impl Files {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn run_inside(&self, call: &str) -> Ran {
        run_in(self.0.path(), "", &call.split(' ').collect::<Vec<_>>())
    }

    /// `@` stands for the folder, in the call and in what it prints.
    pub fn run(&self, call: &str) -> Ran {
        let top = self.0.path().canonicalize().unwrap();
        let top = top.to_str().unwrap();
        let words: Vec<_> = call.split(' ').map(|it| it.replace('@', top)).collect();
        let ran = run(&words.iter().map(String::as_str).collect::<Vec<_>>());
        Ran {
            out: ran.out.replace(top, "@"),
            err: ran.err.replace(top, "@"),
            ..ran
        }
    }

    pub fn design(&self, arguments: &str) -> serde_json::Value {
        self.run(&format!("import --format json {arguments}"))
            .json()
    }
}
