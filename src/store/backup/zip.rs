//! The zip file that a backup is, within its limits.

use std::io::{self, Write};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::time::UtcDateTime;
use rawzip::{
    CompressionMethod, DataDescriptorOutput, ZipArchive, ZipArchiveEntryWayfinder,
    ZipArchiveWriter, ZipSliceArchive, crc32,
};

use super::{BackupError, MAX_BACKUP_BYTES, MAX_FILES, MAX_UNPACKED_BYTES};
use crate::sim::MAX_BYTES;

/// Higher levels take twice as long over a record, and save little.
const LEVEL: u8 = 3;

fn check_limits(files: u64, bytes: u64, unpacked: u64) -> Result<(), BackupError> {
    let fits =
        files <= MAX_FILES && bytes <= MAX_BACKUP_BYTES as u64 && unpacked <= MAX_UNPACKED_BYTES;
    if fits { Ok(()) } else { Err(BackupError::TooLarge) }
}

pub(super) struct ZipWriter {
    zip: ZipArchiveWriter<Vec<u8>>,
    files: u64,
    unpacked: u64,
}

impl ZipWriter {
    pub(super) fn new() -> Self {
        Self { zip: ZipArchiveWriter::new(Vec::new()), files: 0, unpacked: 0 }
    }

    /// `time` is in seconds since 1970.
    pub(super) fn add(&mut self, path: &str, time: i64, bytes: &[u8]) -> Result<(), BackupError> {
        let file = self.zip.new_file(path).last_modified(UtcDateTime::from_unix(time));
        let (mut entry, _) = file.compression_method(CompressionMethod::DEFLATE).start()?;
        entry.write_all(&compress_to_vec(bytes, LEVEL)).map_err(rawzip::Error::from)?;
        entry.finish(DataDescriptorOutput::new(crc32(bytes), bytes.len() as u64))?;
        (self.files, self.unpacked) = (self.files + 1, self.unpacked + bytes.len() as u64);
        check_limits(self.files, self.zip.stream_offset(), self.unpacked)
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, BackupError> {
        let bytes = self.zip.finish()?;
        check_limits(self.files, bytes.len() as u64, self.unpacked).map(|()| bytes)
    }
}

pub(super) struct ZipEntry {
    /// With `/` between its parts. It may be anything, so it is never used as a path.
    pub(super) name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    checksum: u32,
}

pub(super) struct ZipReader {
    zip: ZipSliceArchive<Vec<u8>>,
    /// Without the folders.
    pub(super) entries: Vec<ZipEntry>,
}

impl ZipReader {
    /// It unpacks nothing: the limits are checked on the sizes that [`Self::read`] then holds to.
    pub(super) fn open(bytes: Vec<u8>) -> Result<Self, BackupError> {
        let (length, mut unpacked, mut entries) = (bytes.len() as u64, 0_u64, Vec::new());
        check_limits(0, length, 0)?;
        if !is_zip(&bytes) {
            return Err(BackupError::NotABackup);
        }
        let zip = ZipArchive::from_slice(bytes).map_err(|_| BackupError::CutShort)?;
        for entry in zip.entries() {
            let entry = entry?;
            unpacked = unpacked.saturating_add(entry.uncompressed_size_hint());
            // Some programs on Windows write its own separator.
            let name = String::from_utf8_lossy(entry.file_path().as_bytes()).replace('\\', "/");
            if !name.ends_with('/') {
                let (place, method) = (entry.wayfinder(), entry.compression_method());
                entries.push(ZipEntry { name, place, method, checksum: entry.crc32() });
            }
            check_limits(entries.len() as u64, length, unpacked)?;
        }
        Ok(Self { zip, entries })
    }

    pub(super) fn read(&self, entry: &ZipEntry) -> io::Result<Vec<u8>> {
        let damaged = || io::Error::other("it is damaged");
        let length = entry.place.uncompressed_size_hint();
        if length > MAX_BYTES as u64 {
            return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        let data = self.zip.get_entry(entry.place).map_err(|_| damaged())?.data();
        let bytes = match entry.method {
            CompressionMethod::STORE => (data.len() as u64 == length).then(|| data.to_vec()),
            CompressionMethod::DEFLATE => decompress_to_vec_with_limit(data, length as usize).ok(),
            method => return Err(io::Error::other(format!("it is packed with {method}"))),
        };
        bytes.filter(|bytes| crc32(bytes) == entry.checksum).ok_or_else(damaged)
    }
}

/// Whether a file starts as a zip file does.
pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}
