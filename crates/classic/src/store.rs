//! A saved file is a line of text, `emend-classic VERSION KIND`, then a CRC-32 and postcard data.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

const MAGIC: &str = "emend-classic";
/// postcard does not describe itself, so any change to a stored type or feature needs a new one.
const VERSION: &str = "1";
const LONGEST_HEADER: usize = 64;

/// Something trained, which can be saved and loaded.
pub trait Stored: Serialize + DeserializeOwned {
    const KIND: &'static str;

    fn to_bytes(&self) -> Vec<u8> {
        let data = postcard::to_allocvec(self).expect("every collection knows its length");
        let header = format!("{MAGIC} {VERSION} {}\n", Self::KIND);
        [
            header.as_bytes(),
            &crc32fast::hash(&data).to_le_bytes(),
            &data,
        ]
        .concat()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        checked_data(bytes, Self::KIND)
            .and_then(|data| postcard::from_bytes(data).map_err(|error| error.to_string()))
            .map_err(|cause| Error::Load {
                kind: Self::KIND,
                cause,
            })
    }
}

fn checked_data<'a>(bytes: &'a [u8], kind: &str) -> Result<&'a [u8], String> {
    let newline = bytes
        .iter()
        .take(LONGEST_HEADER)
        .position(|&byte| byte == b'\n');
    let (header, rest) = bytes.split_at(newline.map_or(0, |offset| offset + 1));
    let header = String::from_utf8_lossy(header);
    match header.trim_end().splitn(3, ' ').collect::<Vec<_>>()[..] {
        [MAGIC, VERSION, found] if found == kind => rest
            .split_first_chunk()
            .filter(|(sum, data)| u32::from_le_bytes(**sum) == crc32fast::hash(data))
            .map(|(_, data)| data)
            .ok_or_else(|| "the file is damaged or cut off".to_owned()),
        [MAGIC, VERSION, found] => Err(format!("the file is a saved {found}")),
        [MAGIC, version, ..] => Err(format!(
            "the file has format {version}, and this release reads format {VERSION}"
        )),
        _ => Err(format!("the file was not saved by {MAGIC}")),
    }
}
