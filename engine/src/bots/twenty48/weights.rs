//! The file of trained weights, and the one that ships with the game.
//!
//! A file is the magic line, and a zlib stream for each stage that has been trained. A stream has a
//! signed byte for each weight. It may go on with what each byte leaves over, as a postcard list.

use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

use super::network::{Network, Stage, WEIGHTS};
use crate::host::yield_now;

const MAGIC: &[u8] = b"blockparty weights 1\n";
/// The stored byte of a weight counts in 256s of points.
const UNITS_A_BYTE: i16 = 8;
/// The bytes that are unpacked, and the weights that are read, in a slice of work.
const SLICE: usize = 1 << 14;

#[cfg(not(target_family = "wasm"))]
static FILE: &[u8] = include_bytes!("../../../assets/2048-weights.bin");
static SHIPPED: OnceLock<Networks> = OnceLock::new();

/// The networks of the first stages, and at least the main one.
#[derive(Debug, PartialEq)]
pub(super) struct Networks(Vec<Network>);

impl Networks {
    /// The network for a stage, or the main one if that stage has none.
    pub(super) fn of(&self, stage: Stage) -> (&Network, Stage) {
        self.0.get(stage as usize).map_or((&self.0[0], Stage::Main), |network| (network, stage))
    }
}

/// The weights that ship with the game, unpacked on first use.
#[cfg(not(target_family = "wasm"))]
pub(super) async fn shipped() -> &'static Networks {
    SHIPPED.get_or_init(|| crate::host::finish(decode(FILE)).expect("a test decodes the file"))
}

/// The weights that ship with the game, once the page has fetched them.
#[cfg(target_family = "wasm")]
pub(super) async fn shipped() -> &'static Networks {
    loop {
        match SHIPPED.get() {
            Some(networks) => return networks,
            None => yield_now().await,
        }
    }
}

/// A file is cut short, or holds no weights.
#[cfg(target_family = "wasm")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file of 2048 weights is damaged")]
pub struct DamagedWeights;

/// Unpacks `2048-weights.bin`. A browser fetches it apart, so that the first frame need not wait.
#[cfg(target_family = "wasm")]
pub fn load_weights(file: &[u8]) -> crate::host::Work<'_, Result<(), DamagedWeights>> {
    Box::pin(async move {
        let networks = decode(file).await.ok_or(DamagedWeights)?;
        SHIPPED.get_or_init(|| networks);
        Ok(())
    })
}

pub(super) fn encode<'a>(networks: impl IntoIterator<Item = &'a Network>) -> Vec<u8> {
    MAGIC.iter().copied().chain(networks.into_iter().flat_map(encode_network)).collect()
}

fn encode_network(network: &Network) -> Vec<u8> {
    let coarse = |units: i16| (units / UNITS_A_BYTE).clamp(i8::MIN.into(), i8::MAX.into());
    let bytes: Vec<u8> = network.units().iter().map(|&units| coarse(units) as u8).collect();
    let rests: Vec<i16> =
        network.units().iter().map(|&it| it - coarse(it) * UNITS_A_BYTE).collect();
    let bytes = postcard::to_extend(&rests, bytes).expect("the weights are plain numbers");
    compress_to_vec_zlib(&bytes, 9)
}

async fn decode(file: &[u8]) -> Option<Networks> {
    let (mut rest, mut networks) = (file.strip_prefix(MAGIC)?, Vec::new());
    for _ in Stage::ALL {
        networks.push(take_network(&mut rest).await?);
        if rest.is_empty() {
            return Some(Networks(networks));
        }
    }
    None
}

async fn take_network(file: &mut &[u8]) -> Option<Network> {
    let stream = unpack(file).await?;
    let (bytes, mut rests) = stream.split_at_checked(WEIGHTS)?;
    let has_rests = !rests.is_empty();
    if has_rests {
        (_, rests) =
            postcard::take_from_bytes(rests).ok().filter(|it: &(usize, _)| it.0 == WEIGHTS)?;
    }
    let mut units = Vec::with_capacity(WEIGHTS);
    for bytes in bytes.chunks(SLICE) {
        for byte in bytes {
            let mut rest: i16 = 0;
            if has_rests {
                (rest, rests) = postcard::take_from_bytes(rests).ok()?;
            }
            units.push(rest.checked_add(i16::from(byte.cast_signed()) * UNITS_A_BYTE)?);
        }
        yield_now().await;
    }
    Network::from_units(units)
}

/// Takes a zlib stream off the front of `file`.
async fn unpack(file: &mut &[u8]) -> Option<Vec<u8>> {
    let (mut state, mut part) = (InflateState::new_boxed(DataFormat::Zlib), vec![0; SLICE]);
    // Nearly every weight takes two bytes.
    let mut stream = Vec::with_capacity(2 * WEIGHTS + WEIGHTS / 16);
    loop {
        let step = inflate(&mut state, file, &mut part, MZFlush::None);
        *file = &file[step.bytes_consumed..];
        stream.extend_from_slice(&part[..step.bytes_written]);
        if step.status.ok()? == MZStatus::StreamEnd {
            return Some(stream);
        }
        yield_now().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::twenty48::Trainer;
    use crate::bots::twenty48::network::FEATURES;
    use crate::bots::twenty48::network::Nibbles;
    use crate::host::finish;
    use crate::rules::twenty48::Packed;

    #[test]
    fn the_shipped_weights_are_small_and_know_a_good_board() {
        assert!(FILE.len() < 1_500_000);
        let tidy = Packed([10, 9, 8, 7, 1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0]);
        let tangled = Packed([1, 8, 2, 7, 4, 0, 10, 0, 0, 9, 0, 3, 0, 0, 0, 0]);
        for stage in [Stage::Main, Stage::Opening] {
            let (network, _) = finish(shipped()).of(stage);
            assert!(network.value(Nibbles::of(&tidy)) > network.value(Nibbles::of(&tangled)));
        }
        assert_eq!(finish(shipped()).0.len(), Stage::ALL.len());
    }

    #[test]
    fn a_file_of_bytes_alone_gives_them_in_256s_of_points() {
        let file =
            [MAGIC, &compress_to_vec_zlib(&vec![(-3_i8).cast_unsigned(); WEIGHTS], 1)].concat();
        let value = finish(decode(&file)).unwrap().0[0].value(Nibbles::default());
        assert_eq!(value, -3.0 * 256.0 * FEATURES as f32);
    }

    #[test]
    fn training_improves_play_and_its_weights_survive_storage() {
        let mut trainer = Trainer::new(1, 10);
        let [first, _, last] = [(); 3].map(|()| (0..100).map(|_| trainer.practise()).sum::<u64>());
        assert!(last > first * 5 / 4, "{first} then {last}");
        let (main, mut trainer) = (trainer.network(), trainer.next_stage().unwrap());
        trainer.practise();
        let bytes = trainer.file();
        assert!(finish(decode(&bytes)) == Some(Networks(vec![main, trainer.network()])));
        assert!(finish(decode(&bytes[..bytes.len() - 1])).is_none());
    }
}
