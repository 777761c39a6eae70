//! Which game's tables a name stands for. `KRvKN` is an ending of both.

use liangyi_core::tablebase::{Material, MaterialError};
use liangyi_records::{GameKind, Playable, Position, with_game};

/// The materials of a name or a set, and whether it is spelled as this game spells it.
fn read<G: Playable>(_: &G, name: &str) -> Result<(Vec<Material>, bool), MaterialError> {
    if let Some((_, set)) = G::named_sets().into_iter().find(|set| set.0.eq_ignore_ascii_case(name))
    {
        return Ok((set, true));
    }
    let material = Material::parse::<G>(name)?;
    let letters = |name: &str| name.to_ascii_uppercase().replace(['V', '-'], "");
    Ok((
        vec![material],
        letters(&material.name::<G>()) == letters(name) && !G::needs_no_table(material),
    ))
}

/// The games that a name could be of, the likelier first, each with the materials that it stands for.
pub fn readings(
    name: &str,
    game: Option<GameKind>,
) -> Result<Vec<(GameKind, Vec<Material>)>, MaterialError> {
    let games = GameKind::ALL.iter().copied().filter(|&one| game.is_none_or(|game| game == one));
    let read = |game: GameKind| {
        with_game!(&Position::start(game), |start| read(start, name)).map(|read| (game, read))
    };
    let mut found: Vec<_> = games.map(read).filter_map(Result::ok).collect();
    found.sort_by_key(|(_, (_, is_usual))| !is_usual);
    if found.is_empty() {
        read(game.unwrap_or(if name.contains(['Q', 'q']) {
            GameKind::Chess
        } else {
            GameKind::Xiangqi
        }))?;
    }
    Ok(found.into_iter().map(|(game, (materials, _))| (game, materials)).collect())
}
