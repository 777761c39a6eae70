//! A training run between two epochs, as a file. `docs/training.md` gives the layout.

use crate::optimiser::{Loss, Optimiser, flat, flat_mut};

const MAGIC: [u8; 4] = *b"LYCP";
const VERSION: u16 = 1;

/// `plan` describes the run, so that only the same run goes on from here.
fn header(plan: &str) -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes(), &(plan.len() as u32).to_le_bytes(), plan.as_bytes()]
        .concat()
}

pub(super) fn encode(plan: &str, optimiser: &Optimiser, losses: &[Loss]) -> Vec<u8> {
    let numbers = [&optimiser.parameters]
        .into_iter()
        .chain(&optimiser.moments)
        .flat_map(|blocks| flat(blocks).iter().copied());
    let losses = losses.iter().flat_map(|loss| [loss.training, loss.held_out]);
    let mut bytes = header(plan);
    bytes.extend(numbers.chain(losses).flat_map(f32::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Restores `optimiser` and gives the losses so far, if `bytes` are a sound checkpoint of this plan.
pub(super) fn restore(bytes: &[u8], plan: &str, optimiser: &mut Optimiser) -> Option<Vec<Loss>> {
    let (body, &checksum) = bytes.split_last_chunk()?;
    let numbers = body
        .strip_prefix(header(plan).as_slice())
        .filter(|_| crc32fast::hash(body) == u32::from_le_bytes(checksum))?;
    let numbers: Vec<f32> = numbers.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let length = flat(&optimiser.parameters).len();
    let (saved, losses) = numbers.split_at_checked(3 * length)?;
    for (blocks, saved) in [&mut optimiser.parameters]
        .into_iter()
        .chain(&mut optimiser.moments)
        .zip(saved.chunks(length))
    {
        flat_mut(blocks).copy_from_slice(saved);
    }
    Some(
        losses
            .as_chunks()
            .0
            .iter()
            .map(|&[training, held_out]| Loss { training, held_out })
            .collect(),
    )
}
