//! A full factorial design: every setting of some switches, and each one's effect and each pair's.

use super::{Effect, Findings, Switch};
use crate::matches::{Elo, Player};
use crate::{LabError, resampling};

/// Each further switch doubles the rows.
const MOST_SWITCHES: usize = 6;

/// A row for each setting. The bits of its index say which switches are on.
pub(super) fn rows(switches: &[Switch]) -> Result<Vec<Player>, LabError> {
    if !(2..=MOST_SWITCHES).contains(&switches.len()) {
        return Err(LabError::refused(format!(
            "a study of interaction takes 2 to {MOST_SWITCHES} switches"
        )));
    }
    let name = |switch: &Switch| liangyi_engine::options::simplify(&switch.positions[1][0].name);
    if let Some(twice) = (1..switches.len())
        .find(|&at| switches[..at].iter().any(|it| name(it) == name(&switches[at])))
    {
        return Err(LabError::refused(format!("'{}' is named twice", name(&switches[twice]))));
    }
    let row = |cell: usize| {
        let positions =
            switches.iter().enumerate().map(move |(bit, switch)| (switch, cell >> bit & 1));
        let on: Vec<&str> =
            positions.clone().filter(|it| it.1 == 1).map(|it| it.0.label.as_str()).collect();
        let assignments =
            positions.flat_map(|(switch, position)| switch.positions[position].clone());
        Player::own(
            &if on.is_empty() { "none".into() } else { on.join("+") },
            assignments.collect(),
        )
    };
    Ok((0..1 << switches.len()).map(row).collect())
}

/// The weight of each row in the effect of the switches in `mask`.
fn contrast(mask: usize, cells: usize) -> Vec<f64> {
    let size = f64::from(1 << mask.count_ones()) / cells as f64;
    (0..cells)
        .map(|cell| if (mask & !cell).count_ones().is_multiple_of(2) { size } else { -size })
        .collect()
}

/// There are none if some row is missing.
pub(super) fn effects(switches: &[Switch], findings: &Findings) -> Vec<Effect> {
    let (rows, cells) = (&findings.rows, 1usize << switches.len());
    let nodes: Vec<Vec<f64>> = rows
        .iter()
        .map(|row| row.by_position.iter().map(|one| one.nodes as f64).collect())
        .collect();
    // The first row is the one that the others played.
    let elos: Option<Vec<Elo>> = rows.iter().skip(1).map(|row| Some(row.games?.elo)).collect();
    let effect = |mask: usize| {
        let weights = contrast(mask, cells);
        let product = |totals: &[f64]| {
            totals.iter().zip(&weights).map(|(total, &it)| total.powf(it)).product()
        };
        let [ratio, ratio_low, ratio_high] =
            resampling::figures(resampling::of_totals(&nodes, product));
        let named = switches.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
        let elo = elos.as_ref().map(|elos| {
            Elo::weighted_sum(&Vec::from_iter(
                weights[1..].iter().copied().zip(elos.iter().copied()),
            ))
        });
        Effect {
            switches: named.map(|(_, it)| it.label.clone()).collect(),
            ratio,
            ratio_low,
            ratio_high,
            elo,
        }
    };
    let of_size = |size: u32| (1..cells).filter(move |mask| mask.count_ones() == size);
    of_size(1).chain(of_size(2)).filter(|_| rows.len() == cells).map(effect).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrasts_recover_the_terms_of_a_known_response() {
        let on = |cell: usize, bit: usize| (cell >> bit & 1) as f64;
        let response =
            |cell| 7.0 + 10.0 * on(cell, 0) - 4.0 * on(cell, 2) + 6.0 * on(cell, 0) * on(cell, 1);
        let effect = |mask| {
            contrast(mask, 8).iter().zip(0..).map(|(it, cell)| it * response(cell)).sum::<f64>()
        };
        assert_eq!([0b001, 0b010, 0b100, 0b011, 0b101].map(effect), [13.0, 3.0, -4.0, 6.0, 0.0]);
    }
}
