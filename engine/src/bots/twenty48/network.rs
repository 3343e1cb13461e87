//! An n-tuple network: what a 4x4 board is worth, as the sum of 32 table entries.
//!
//! Four shapes of five cells are laid on the board in all eight of its symmetries. The ranks
//! under a shape index that shape's table.

use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use crate::rules::twenty48::Packed;

const SHAPES: usize = 4;
/// Five cells of four bits.
const SHAPE_BITS: u32 = 20;
pub(super) const WEIGHTS: usize = SHAPES << SHAPE_BITS;
pub(super) const FEATURES: usize = SHAPES * 8;
/// The largest rank that four bits hold.
pub(super) const MAX_RANK: u8 = 15;

/// The points in one unit of a weight.
pub(super) const UNIT: f32 = 32.0;
/// The stored byte of a weight counts in 256s of points.
const UNITS_A_BYTE: i16 = 8;
const MAGIC: &[u8] = b"blockparty weights 1\n";
static SHIPPED_WEIGHTS: &[u8] = include_bytes!("../../../assets/2048-weights.bin");

/// The ranks as four bits each, with the first cell lowest.
fn nibbles(board: &Packed) -> u64 {
    let squeeze = |word: u64| {
        let word = (word | word >> 4) & 0x00ff_00ff_00ff_00ff;
        let word = (word | word >> 8) & 0x0000_ffff_0000_ffff;
        (word | word >> 16) & 0xffff_ffff
    };
    // A loop, since a release build does not inline `array::map`.
    let mut ranks = board.0;
    for rank in &mut ranks {
        *rank = MAX_RANK.min(*rank);
    }
    let ranks = u128::from_le_bytes(ranks);
    squeeze(ranks as u64) | squeeze((ranks >> 64) as u64) << 32
}

/// Exchanges the bits under `mask` with those `distance` above them.
fn swap_bits(word: u64, mask: u64, distance: u32) -> u64 {
    let changed = (word ^ word >> distance) & mask;
    word ^ changed ^ changed << distance
}

fn symmetries(board: u64) -> [u64; 8] {
    let half_turn = |board: u64| swap_bits(board.swap_bytes(), 0x0f0f_0f0f_0f0f_0f0f, 4);
    let upside_down = |board: u64| swap_bits(board.rotate_left(32), 0x0000_ffff_0000_ffff, 16);
    let transposed = swap_bits(swap_bits(board, 0x0000_f0f0_0000_f0f0, 12), 0xff00_ff00, 24);
    let [a, b, c, d] = [board, upside_down(board), transposed, upside_down(transposed)];
    [a, b, c, d, half_turn(a), half_turn(b), half_turn(c), half_turn(d)]
}

/// The index of every weight that counts towards a board's value.
#[inline]
pub(super) fn features(board: &Packed) -> [u32; FEATURES] {
    // A whole row and the next cell, or three cells of a row and the two below them.
    let hook = |rows: u32| rows & 0xf_ffff;
    let block = |rows: u32| rows & 0xfff | rows >> 4 & 0xf_f000;
    let mut features = [0; FEATURES];
    for (view, &board) in symmetries(nibbles(board)).iter().enumerate() {
        let (outer, inner) = (board as u32, (board >> 16) as u32);
        let indices = [hook(outer), hook(inner), block(outer), block(inner)];
        for (shape, index) in indices.iter().enumerate() {
            features[shape * 8 + view] = (shape as u32) << SHAPE_BITS | index;
        }
    }
    features
}

/// Trained weights.
#[derive(Debug, PartialEq)]
pub struct Network(Box<[i16; WEIGHTS]>);

impl Network {
    /// The weights that ship with the game, unpacked on first use.
    pub(super) fn shipped() -> &'static Self {
        static SHIPPED: OnceLock<Network> = OnceLock::new();
        SHIPPED.get_or_init(|| {
            Self::decode(SHIPPED_WEIGHTS).expect("a test decodes the embedded weights")
        })
    }

    /// `None` unless there is one for each weight.
    pub(super) fn from_units(units: Vec<i16>) -> Option<Self> {
        units.try_into().ok().map(Self)
    }

    /// The points that good play can still expect once a move has left this board.
    pub(super) fn value(&self, board: &Packed) -> f32 {
        let mut units = 0;
        for &index in &features(board) {
            units += i32::from(self.0[index as usize % WEIGHTS]);
        }
        units as f32 * UNIT
    }

    /// The stored form: the magic line and a zlib stream. That has a byte for each weight, and then
    /// what each byte leaves over, as postcard writes it.
    pub fn encode(&self) -> Vec<u8> {
        let coarse = |units: i16| (units / UNITS_A_BYTE).clamp(i8::MIN.into(), i8::MAX.into());
        let bytes = self.0.iter().map(|&units| coarse(units) as u8).collect::<Vec<u8>>();
        let rests: Vec<i16> = self.0.iter().map(|&it| it - coarse(it) * UNITS_A_BYTE).collect();
        let bytes = postcard::to_extend(&rests, bytes).expect("the weights are plain numbers");
        [MAGIC, &compress_to_vec_zlib(&bytes, 9)].concat()
    }

    /// A file may end after its bytes.
    pub(super) fn decode(file: &[u8]) -> Option<Self> {
        let stream = decompress_to_vec_zlib(file.strip_prefix(MAGIC)?).ok()?;
        let (bytes, rests) = stream.split_at_checked(WEIGHTS)?;
        let mut units: Vec<i16> =
            if rests.is_empty() { vec![0; WEIGHTS] } else { postcard::from_bytes(rests).ok()? };
        for (units, byte) in units.iter_mut().zip(bytes) {
            *units = units.checked_add(i16::from(byte.cast_signed()) * UNITS_A_BYTE)?;
        }
        Self::from_units(units)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::twenty48::Trainer;

    #[test]
    fn a_board_is_worth_the_same_however_it_is_turned() {
        let board = Packed(std::array::from_fn(|cell| cell as u8));
        let read = |from: fn(usize) -> usize| {
            let mut features = features(&Packed(std::array::from_fn(|cell| board.0[from(cell)])));
            features.sort_unstable();
            features
        };
        assert!(read(|cell| cell).is_sorted_by(|a, b| a < b), "no two views are alike");
        assert_eq!(read(|cell| cell), read(|cell| cell ^ 3));
        assert_eq!(read(|cell| cell), read(|cell| cell % 4 * 4 + cell / 4));
    }

    #[test]
    fn the_shipped_weights_are_small_and_know_a_good_board() {
        assert!(SHIPPED_WEIGHTS.len() < 2_500_000);
        let tidy = Packed([10, 9, 8, 7, 1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0]);
        let tangled = Packed([1, 8, 2, 7, 4, 0, 10, 0, 0, 9, 0, 3, 0, 0, 0, 0]);
        assert!(Network::shipped().value(&tidy) > Network::shipped().value(&tangled));
    }

    #[test]
    fn a_file_of_bytes_alone_gives_them_in_256s_of_points() {
        let file =
            [MAGIC, &compress_to_vec_zlib(&vec![(-3_i8).cast_unsigned(); WEIGHTS], 1)].concat();
        let value = Network::decode(&file).unwrap().value(&Packed::default());
        assert_eq!(value, -3.0 * 256.0 * FEATURES as f32);
    }

    #[test]
    fn training_improves_play_and_its_weights_survive_storage() {
        let mut trainer = Trainer::new(1);
        let [first, _, last] = [(); 3].map(|()| (0..100).map(|_| trainer.practise()).sum::<u64>());
        assert!(last > first * 5 / 4, "{first} then {last}");
        let network = trainer.network();
        let bytes = network.encode();
        assert!(Network::decode(&bytes) == Some(network));
        assert!(Network::decode(&bytes[..bytes.len() - 1]).is_none());
    }
}
