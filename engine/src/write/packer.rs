//! Copies merged groups into the term blocks that a layout gives them.

use foldhash::HashSet;

use super::io::Failure;
use super::layout::Layout;
use super::misprints;
use super::shard::{Filed, Shard};
use super::spill::Spill;
use super::table::{TableBlock, separator};
use crate::format::envelope::Deflated;
use crate::format::ids::BlockNo;
use crate::format::terms::{Form, FormKind, Forms, TermBlockWriter, with_tail};

/// Packs any one term block, on any thread.
pub struct Packer<'a> {
    filed: &'a [Filed<'a>],
    shards: &'a [Shard],
    spill: &'a Spill<'a>,
    layout: &'a Layout,
    /// For each shard, the block of each of its groups.
    homes: Vec<Vec<u32>>,
    /// For each shard, the block where its long lists start.
    long_list_starts: Vec<u32>,
    misprints: HashSet<&'a [u8]>,
}

impl<'a> Packer<'a> {
    pub fn new(
        filed: &'a [Filed<'a>],
        shards: &'a [Shard],
        spill: &'a Spill<'a>,
        layout: &'a Layout,
    ) -> Self {
        let starts = &layout.starts;
        let mut homes: Vec<Vec<u32>> = shards
            .iter()
            .map(|shard| vec![0; shard.groups.len()])
            .collect();
        for (block, bounds) in (0..).zip(starts.windows(2)) {
            for filed in filed[bounds[0]..bounds[1]]
                .iter()
                .filter(|filed| filed.entry.is_home)
            {
                homes[filed.shard][filed.entry.group as usize] = block;
            }
        }
        let mut next = starts.len() as u32 - 1;
        let mut start_of = |shard: &Shard| {
            next += shard.long_lists.len() as u32;
            next - shard.long_lists.len() as u32
        };
        let long_list_starts = shards.iter().map(&mut start_of).collect();
        Self {
            filed,
            shards,
            spill,
            layout,
            homes,
            long_list_starts,
            misprints: misprints::find(filed),
        }
    }

    /// How many blocks have keys. Those of long lists follow them.
    pub fn dictionary_blocks(&self) -> usize {
        self.layout.starts.len() - 1
    }

    pub fn pack(&self, number: usize) -> Result<TableBlock, Failure> {
        let (start, end) = (self.layout.starts[number], self.layout.starts[number + 1]);
        let mut writer = TermBlockWriter::default();
        for filed in &self.filed[start..end] {
            let group = filed.entry.group as usize;
            let home = self.homes[filed.shard][group];
            if filed.entry.is_home {
                self.copy_group(filed.shard, group, &mut writer)?;
            } else if home as usize != number {
                let alias = Form {
                    kind: FormKind::Alias,
                    opens_group: true,
                    block: BlockNo(home),
                    ..Form::default()
                };
                writer.push(filed.key, &alias, &[], &[]);
            }
        }
        let key = if start == 0 {
            &[]
        } else {
            separator(self.filed[start - 1].key, self.filed[start].key)
        };
        let (content, positions) = writer.finish();
        let key = Some(key.to_vec());
        Ok(if self.layout.has_inline_positions {
            TableBlock {
                key,
                content: Deflated::new(&with_tail(&content, &positions), 6),
                positions: None,
            }
        } else {
            compress(key, &content, &positions)
        })
    }

    fn copy_group(
        &self,
        shard: usize,
        group: usize,
        writer: &mut TermBlockWriter,
    ) -> Result<(), Failure> {
        let stored = &self.shards[shard].groups[group];
        let bytes = self
            .spill
            .read(&self.shards[shard].bytes, stored.range.clone())?;
        let (block, positions) = bytes.split_at(stored.block_bytes as usize);
        let mut forms = Forms::new(block);
        while forms.advance() {
            let form = Form {
                block: BlockNo(forms.form.block.0 + self.long_list_starts[shard]),
                is_misprint: forms.form.pages == 1 && self.misprints.contains(&forms.key[..]),
                ..forms.form
            };
            let list = &block[forms.list_offset as usize..][..form.list_bytes as usize];
            let positions =
                &positions[forms.position_offset as usize..][..form.occurrences as usize];
            writer.push(&forms.key, &form, list, positions);
        }
        Ok(())
    }
}

/// A term block whose positions are a block of their own.
pub fn compress(key: Option<Vec<u8>>, content: &[u8], positions: &[u8]) -> TableBlock {
    // Positions have no repeated strings, so a higher level would save nothing.
    TableBlock {
        key,
        content: Deflated::new(content, 6),
        positions: Some(Deflated::new(positions, 1)),
    }
}
