//! Exponential Golomb codes, least significant bit first.

/// Reads codes from a slice. Past the end every bit is zero.
pub struct BitReader<'a> {
    pub bytes: &'a [u8],
    /// In bits.
    pub offset: usize,
}

impl BitReader<'_> {
    pub fn is_exhausted(&self) -> bool {
        self.offset / 8 >= self.bytes.len()
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.offset / 8..).unwrap_or(&[]);
        let word = match rest.first_chunk() {
            Some(&chunk) => u64::from_le_bytes(chunk),
            None => rest
                .iter()
                .rev()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.offset % 8)
    }

    pub fn fixed(&mut self, width: u32) -> u32 {
        let value = self.peek() & ((1 << width) - 1);
        self.offset += width as usize;
        value as u32
    }

    /// A number below 2^28 whose lowest `order` bits are stored as they are. `order` is below 16.
    pub fn golomb(&mut self, order: u32) -> u32 {
        let word = self.peek();
        let zeros = word.trailing_zeros().min(28);
        let width = zeros + order;
        let low = word >> (zeros + 1) & ((1 << width) - 1);
        self.offset += (zeros + 1 + width) as usize;
        ((1 << width | low) - (1 << order)) as u32
    }
}

/// Writes what [`BitReader`] reads.
#[cfg(feature = "native")]
#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_width: u32,
}

#[cfg(feature = "native")]
impl BitWriter {
    #[inline]
    pub fn fixed(&mut self, value: u32, width: u32) {
        self.pending |= u64::from(value) << self.pending_width;
        self.pending_width += width;
        if self.pending_width >= 32 {
            self.bytes
                .extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_width -= 32;
        }
    }

    #[inline]
    pub fn golomb(&mut self, value: u32, order: u32) {
        let shifted = value + (1 << order);
        let width = shifted.ilog2();
        self.fixed(1 << (width - order), width - order + 1);
        self.fixed(shifted ^ 1 << width, width);
    }

    pub fn finish(mut self) -> Vec<u8> {
        let tail = self.pending_width.div_ceil(8) as usize;
        self.bytes
            .extend_from_slice(&self.pending.to_le_bytes()[..tail]);
        self.bytes
    }
}
