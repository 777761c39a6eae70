//! A model as bytes. `docs/training.md` gives the layout.

use std::sync::Arc;

use super::{Model, ModelError, Odds};
use crate::linear::Weight;
use crate::network::Network;

const MAGIC: [u8; 4] = *b"LYEV";
const VERSION: u16 = 2;

impl Model {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            [&MAGIC[..], &VERSION.to_le_bytes(), &[self.game.len() as u8], self.game.as_bytes()]
                .concat();
        bytes.extend(
            [self.odds.threshold, self.odds.spread]
                .into_iter()
                .flatten()
                .flat_map(f32::to_le_bytes),
        );
        let weights = self.linear.as_deref().unwrap_or_default();
        bytes.extend((weights.len() as u16).to_le_bytes());
        let halves = weights.iter().flat_map(|weight| [weight.0, weight.1]);
        bytes.extend(
            halves.flat_map(|half| {
                (half.clamp(i16::MIN.into(), i16::MAX.into()) as i16).to_le_bytes()
            }),
        );
        self.network
            .iter()
            .for_each(|network| network.write(&mut bytes, self.unrounded.as_deref()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the contents of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(ModelError::NotAModel)?;
        let version = u16::from_le_bytes(*rest.first_chunk().ok_or(ModelError::Damaged)?);
        if version > VERSION {
            return Err(ModelError::Version(version));
        }
        let (body, _) = bytes
            .split_last_chunk()
            .filter(|&(body, &checksum)| crc32fast::hash(body) == u32::from_le_bytes(checksum))
            .ok_or(ModelError::Damaged)?;
        let body = body.get(MAGIC.len() + size_of::<u16>()..);
        body.and_then(|body| read_body(body, version)).ok_or(ModelError::Damaged)
    }
}

fn read_body(body: &[u8], version: u16) -> Option<Model> {
    let (&name_length, rest) = body.split_first()?;
    let (game, rest) = rest.split_at_checked(name_length.into())?;
    let (odds, rest) = rest.split_first_chunk::<16>()?;
    let [a, b, c, d] = std::array::from_fn(|index| f32::from_le_bytes(odds.as_chunks().0[index]));
    let (&count, rest) = rest.split_first_chunk()?;
    let (weights, rest) = rest.split_at_checked(4 * usize::from(u16::from_le_bytes(count)))?;
    let half = |low: u8, high: u8| i32::from(i16::from_le_bytes([low, high]));
    let pairs = weights.as_chunks().0.iter().map(|&[a, b, c, d]| Weight(half(a, b), half(c, d)));
    let linear = (!weights.is_empty()).then(|| pairs.collect());
    let has_network = !rest.is_empty() || linear.is_none();
    let (network, unrounded) =
        if has_network { Some(Network::read(rest, version)?) } else { None }.unzip();
    let game = str::from_utf8(game).ok()?.into();
    let odds = Odds { threshold: [a, b], spread: [c, d] };
    [a, b, c, d].iter().all(|number| number.is_finite()).then_some(Model {
        game,
        odds,
        linear,
        network: network.map(Arc::new),
        unrounded: unrounded.flatten().map(Arc::new),
    })
}
