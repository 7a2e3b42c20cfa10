//! An export as one download.

use std::io::{self, Write};

use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::File;

/// The same files give the same bytes. They are small, so they are stored and not compressed.
pub fn zip<'a>(files: impl Iterator<Item = &'a File>) -> io::Result<Vec<u8>> {
    write(files).map_err(io::Error::other)
}

fn write<'a>(files: impl Iterator<Item = &'a File>) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for file in files {
        let header = archive
            .new_file(file.name.as_str())
            .compression_method(CompressionMethod::STORE);
        let (mut entry, config) = header.unix_permissions(0o100_644).start()?;
        let mut contents = config.wrap(&mut entry);
        contents.write_all(file.text.as_bytes())?;
        let (_, descriptor) = contents.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}
