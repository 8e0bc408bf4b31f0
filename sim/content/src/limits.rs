//! Bounds on what is read. Input past one of them is refused with a message that names it.

/// Size of one JSON text.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// Arrays and objects inside each other.
pub const MAX_JSON_DEPTH: usize = 128;
/// Files and folders under one opened path, archives inside it included.
pub const MAX_ENTRIES: usize = 200_000;
/// Bytes read from one opened path, after decompression.
pub const MAX_TOTAL_BYTES: u64 = 512 << 20;
/// Folders inside each other.
pub const MAX_FOLDER_DEPTH: usize = 64;
/// Archives inside each other: a zip of an `.mcaddon` of `.mcpack`s is 3.
pub const MAX_ARCHIVE_DEPTH: usize = 3;
/// Length of a name for which a correction is suggested.
pub const MAX_SUGGESTED_NAME_BYTES: usize = 256;
/// Tags that refer to tags.
pub const MAX_TAG_DEPTH: usize = 64;
