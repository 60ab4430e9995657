//! The versions block: which pages are one page in several versions of a manual.

use alloc::vec::Vec;

use super::bytes::Reader;

/// A folder that holds one version of a manual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Version<'a> {
    pub name: &'a str,
    /// How the URLs of its pages start.
    pub folder: &'a str,
    /// The number of its manual's first version, which is the current one.
    pub current: u32,
}

/// One page's part in the versions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Member<'a> {
    /// Equal for the pages of one manual whose URLs are equal after their folders.
    pub group: u32,
    /// As varints, the number of its own version, and of those in which it is the same. May be empty.
    pub versions: &'a [u8],
}

impl Member<'_> {
    pub fn versions(&self) -> impl Iterator<Item = usize> {
        let mut reader = Reader(self.versions);
        core::iter::from_fn(move || (!reader.is_empty()).then(|| reader.varint() as usize))
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Versions<'a> {
    /// Manual by manual: the current one, and then from new to old.
    pub versions: Vec<Version<'a>>,
    /// One for each page. Groups are numbered below the number of pages.
    pub members: Vec<Member<'a>>,
}

impl<'a> Versions<'a> {
    pub fn read(block: &'a [u8]) -> Self {
        let (mut reader, mut read) = (Reader(block), Self::default());
        let [mut versions, mut members] = [(); 2].map(|()| Reader(reader.bytes()));
        while !versions.is_empty() {
            read.versions.push(Version {
                name: versions.text(),
                folder: versions.text(),
                current: versions.varint(),
            });
        }
        let mut group = 0u32;
        while !members.is_empty() {
            let step = reader.varint();
            group = group.wrapping_add(step >> 1 ^ (step & 1).wrapping_neg());
            let versions = members.bytes();
            read.members.push(Member { group, versions });
        }
        read
    }

    /// Writes what [`Self::read`] reads.
    #[cfg(feature = "native")]
    pub fn encode(&self) -> Vec<u8> {
        use super::bytes::Writer;
        let (mut versions, mut members, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for version in &self.versions {
            versions.put_bytes(version.name.as_bytes());
            versions.put_bytes(version.folder.as_bytes());
            versions.put_varint(version.current);
        }
        let mut previous = 0;
        for member in &self.members {
            members.put_bytes(member.versions);
            let step = member.group.wrapping_sub(previous) as i32;
            steps.put_varint((step << 1 ^ step >> 31) as u32);
            previous = member.group;
        }
        let mut block = Vec::new();
        block.put_bytes(&versions);
        block.put_bytes(&members);
        block.extend(steps);
        block
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_block_is_read_as_written_and_any_start_of_it_is_read_without_panic() {
        let versions = Versions {
            versions: [("2.0", "/docs/"), ("1.0", "/docs/1.0/")]
                .map(|(name, folder)| Version {
                    name,
                    folder,
                    current: 0,
                })
                .into(),
            members: [(0, &[0, 1][..]), (300, &[]), (2, &[1]), (2, &[0])]
                .map(|(group, versions)| Member { group, versions })
                .into(),
        };
        let bytes = versions.encode();
        assert_eq!(Versions::read(&bytes), versions);
        assert!((0..bytes.len() - 1).all(|end| Versions::read(&bytes[..end]) != versions));
    }
}
