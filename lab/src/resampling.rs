//! Intervals by the bootstrap: a figure is worked out again for positions drawn with replacement.
//!
//! The position is the unit, because all that happens in one search shares its position's oddities.

use fastrand::Rng;

pub(crate) const RESAMPLES: usize = 1000;

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    /// `None` if there is only one position.
    pub interval: Option<[f64; 2]>,
}

/// The figure, and the lower and the upper end of its interval.
pub(crate) fn figures(estimate: Option<Estimate>) -> [Option<f64>; 3] {
    let end = |end: usize| Some(estimate?.interval?[end]);
    [estimate.map(|it| it.value), end(0), end(1)]
}

/// The `figure` of the totals of some columns, each of which has a number for each position. `None`
/// if the figure is not a number.
pub(crate) fn of_totals(columns: &[Vec<f64>], figure: impl Fn(&[f64]) -> f64) -> Option<Estimate> {
    let positions = columns.first()?.len();
    let totals = |drawn: &[usize]| -> Vec<f64> {
        columns.iter().map(|column| drawn.iter().map(|&at| column[at]).sum()).collect()
    };
    let mut drawn: Vec<usize> = (0..positions).collect();
    let value = Some(figure(&totals(&drawn))).filter(|value| value.is_finite())?;
    let mut random = Rng::with_seed(1);
    let again = |_| {
        drawn.fill_with(|| random.usize(..positions));
        figure(&totals(&drawn))
    };
    let figures = (0..RESAMPLES).filter(|_| positions > 1).map(again);
    let figures: Vec<f64> = figures.filter(|value| value.is_finite()).collect();
    Some(Estimate { value, interval: (!figures.is_empty()).then(|| middle_95(figures)) })
}

pub(crate) fn ratio(above: Vec<f64>, below: Vec<f64>) -> Option<Estimate> {
    of_totals(&[above, below], |totals| totals[0] / totals[1])
}

pub(crate) fn mean(figures: Vec<f64>) -> Option<Estimate> {
    let count = figures.len() as f64;
    of_totals(&[figures], |totals| totals[0] / count)
}

/// The percentile interval of some figures, of which there must be one.
pub(crate) fn middle_95(mut figures: Vec<f64>) -> [f64; 2] {
    figures.sort_by(f64::total_cmp);
    let outside = figures.len() / 40;
    [figures[outside], figures[figures.len() - 1 - outside]]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// SciPy's paired percentile bootstrap, with 100,000 resamples, gives the expected values.
    #[test]
    fn an_interval_matches_an_independent_one() {
        let below: Vec<f64> = (1..=40).map(|at| f64::from(at * at)).collect();
        let above = (1..=40).map(|at| f64::from(at * at * (at % 7)) / 10.0).collect();
        let Estimate { value, interval } = ratio(above, below).unwrap();
        let found = [value, interval.unwrap()[0], interval.unwrap()[1]];
        assert!(
            found.iter().zip([0.3083, 0.2304, 0.3835]).all(|(a, b)| (a - b).abs() < 0.006),
            "{found:?}"
        );
    }

    #[test]
    fn intervals_cover_the_truth_about_19_times_in_20() {
        let mut random = Rng::with_seed(7);
        let covers = |_: &u32| {
            // Trees whose sizes differ twentyfold, and of which a setting saves 60% on average.
            let below: Vec<f64> = (0..100).map(|_| (3.0 * random.f64()).exp()).collect();
            let above = below.iter().map(|nodes| nodes * 0.8 * random.f64()).collect();
            let [low, high] = ratio(above, below).unwrap().interval.unwrap();
            (low..=high).contains(&0.4)
        };
        let covered = (0..150).filter(covers).count();
        assert!((135..=148).contains(&covered), "{covered} of 150");
    }

    #[test]
    fn one_position_has_no_interval_and_nothing_has_no_ratio() {
        assert_eq!(ratio(vec![1.0], vec![4.0]), Some(Estimate { value: 0.25, interval: None }));
        assert_eq!(ratio(vec![0.0; 3], vec![0.0; 3]), None);
    }
}
