//! DhtmlXQ: a game as `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields, often inside a web page.

use std::collections::{BTreeMap, VecDeque};

use liangyi_core::Square;

use super::draft::{Draft, Link, NodeId};
use super::lines::Lines;
use super::{Fault, MAX_RECORD_BYTES, tags};
use crate::Outcome;

const MARK: &str = "dhtmlxq";

/// Each field with its tag.
pub(crate) const TAGS: [(&str, &str); 19] = [
    ("title", "Title"),
    ("event", "Event"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("result", "Result"),
    ("open", "Opening"),
    ("remark", "Annotator"),
    ("author", "Author"),
    ("timerule", "TimeRule"),
    ("fen", "FEN"),
];

pub(super) fn is_in(line: &str) -> bool {
    marks(line).next().is_some()
}

pub(crate) fn opens_record(text: &str) -> bool {
    marks(text)
        .next()
        .is_some_and(|(range, closes, name)| range.start == 0 && !closes && name.is_empty())
}

/// Each bracketed mark's range, whether it closes, and its field's name; the outer marks have none.
fn marks(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, bool, String)> {
    text.match_indices('[').filter_map(|(start, _)| {
        let length = text[start..].bytes().take(60).position(|byte| byte == b']')?;
        let inside = text[start + 1..start + length].to_ascii_lowercase();
        let name = inside.trim_start_matches('/').strip_prefix(MARK)?;
        let name = if name.is_empty() { name } else { name.strip_prefix('_')? };
        Some((start..start + length + 1, inside.starts_with('/'), name.into()))
    })
}

#[derive(Default)]
struct Fields {
    line: usize,
    bytes: usize,
    /// Each value with its line.
    values: BTreeMap<String, (String, usize)>,
    open: Option<String>,
}

pub(super) struct Games<'a> {
    lines: Lines<'a>,
    fields: Fields,
    is_page: bool,
    finished: VecDeque<Draft>,
}

impl<'a> Games<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, fields: Fields::default(), is_page: false, finished: VecDeque::new() }
    }

    fn finish_game(&mut self, fault: Option<Fault>) {
        let fields = std::mem::take(&mut self.fields);
        if !fields.values.is_empty() || fault.is_some() {
            let mut draft = Draft::of_xiangqi(fields.line);
            let fault = fault.or((fields.bytes > MAX_RECORD_BYTES).then_some(Fault::TooLarge));
            let filled =
                fault.map_or_else(|| fields.fill(&mut draft), |fault| Err((fault, fields.line)));
            filled.unwrap_or_else(|(fault, line)| draft.fail(fault, line));
            self.finished.push_back(draft);
        }
    }

    fn read_line(&mut self, line: &str) {
        // A web page may well give its game in PGN too.
        self.is_page |= line.contains("</");
        if !self.is_page
            && self.fields.open.is_none()
            && tags::tag(line).is_some_and(|tag| ["Event", "Game"].contains(&tag.0))
        {
            self.finish_game(None);
            self.fields.line = self.lines.number;
            self.finish_game(Some(Fault::Syntax("PGN cannot be read from a file of DhtmlXQ")));
        }
        let mut done = 0;
        for (range, closes, name) in marks(line) {
            self.fields.extend(line.get(done..range.start).unwrap_or_default());
            (done, self.fields.open) = (range.end, None);
            // A closing mark's name may be another field's, so only opening marks are believed.
            if name.is_empty() {
                self.finish_game(None);
            } else if !closes {
                if ["title", "binit", "movelist"].contains(&name.as_str())
                    && self.fields.values.contains_key(&name)
                {
                    self.finish_game(None);
                }
                if self.fields.values.is_empty() {
                    self.fields.line = self.lines.number;
                }
                self.fields.bytes += range.len();
                if self.fields.bytes <= MAX_RECORD_BYTES {
                    self.fields.values.insert(name.clone(), (String::new(), self.lines.number));
                    self.fields.open = Some(name);
                }
            }
        }
        self.fields.extend(&line[done..]);
        self.fields.extend("\n");
    }
}

impl Iterator for Games<'_> {
    type Item = Draft;

    fn next(&mut self) -> Option<Draft> {
        while self.finished.is_empty() {
            match self.lines.next() {
                Some(Ok(line)) => self.read_line(&line),
                Some(Err(fault)) => self.finish_game(Some(fault)),
                None => {
                    let is_cut = self.fields.open.is_some();
                    self.finish_game(is_cut.then_some(Fault::Syntax("the record is cut short")));
                    break;
                }
            }
        }
        self.finished.pop_front()
    }
}

/// Column and then row, from Black's side.
fn square(digits: &[u8]) -> Option<Square> {
    let &[column @ b'0'..=b'8', row @ b'0'..=b'9'] = digits else { return None };
    Some(Square::new(column - b'0', b'9' - row))
}

fn plain(value: &str) -> String {
    html_escape::decode_html_entities(&value.trim().replace("||", "\n")).replace('\u{a0}', " ")
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split('_').map(|number| number.parse().ok()).collect()
}

impl Fields {
    fn extend(&mut self, text: &str) {
        if let Some((value, _)) = self.open.as_ref().and_then(|name| self.values.get_mut(name)) {
            self.bytes += text.len();
            value.extend((self.bytes <= MAX_RECORD_BYTES).then_some(text));
        }
    }

    fn digits(&self, name: &str) -> (Vec<u8>, usize) {
        let (text, line) =
            self.values.get(name).map_or(("", self.line), |(text, line)| (text, *line));
        (text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect(), line)
    }

    /// Adds the main line, and each branch after the one that it leaves. Gives the moves by branch and ply.
    fn add_branches(
        &self,
        draft: &mut Draft,
    ) -> Result<BTreeMap<(usize, usize), NodeId>, (Fault, usize)> {
        let mut by_parent = BTreeMap::<usize, Vec<(usize, usize, &str)>>::new();
        for name in self.values.keys() {
            if let Some(&[parent, ply, branch]) =
                name.strip_prefix("move_").and_then(numbers).as_deref()
            {
                by_parent.entry(parent).or_default().push((branch, ply, name));
            }
        }
        let (mut nodes, mut latest_alternatives) =
            (BTreeMap::new(), BTreeMap::<NodeId, NodeId>::new());
        let (mut due, mut strays) =
            (VecDeque::from([(0, (0, 1usize, "movelist"))]), Vec::<&str>::new());
        while let Some((parent, (branch, first_ply, name))) = due.pop_front() {
            let (digits, line) = self.digits(name);
            let squares = |mv: &[u8]| {
                mv.split_at_checked(2).and_then(|(from, to)| square(from).zip(square(to)))
            };
            let moves: Option<Vec<(Square, Square)>> = digits.chunks(4).map(squares).collect();
            let before: Option<NodeId> = nodes.get(&(parent, first_ply.wrapping_sub(1))).copied();
            let replaced = nodes
                .get(&(parent, first_ply))
                .copied()
                .or(before.and_then(|last| draft.node(last).next));
            let link = match replaced {
                Some(replaced) => Some(Link::Instead(
                    latest_alternatives.get(&replaced).copied().unwrap_or(replaced),
                )),
                None => before
                    .map(Link::After)
                    .or((draft.nodes.is_empty() && first_ply == 1).then_some(Link::First)),
            };
            let Some((mut link, moves)) = link.zip(moves) else {
                if name == "movelist" {
                    return Err((Fault::Syntax("a move is not four digits of the board"), line));
                }
                strays.push(name);
                continue;
            };
            latest_alternatives
                .extend(replaced.zip(moves.first().map(|_| draft.nodes.len() as NodeId)));
            for ((from, to), ply) in moves.into_iter().zip(first_ply..) {
                let id = draft.add(link, &(from.name(0) + &to.name(0)), line);
                nodes.insert((branch, ply), id);
                link = Link::After(id);
            }
            let mut children = by_parent.remove(&branch).unwrap_or_default();
            children.sort();
            due.extend(children.into_iter().map(|child| (branch, child)));
        }
        for name in strays.into_iter().chain(by_parent.into_values().flatten().map(|child| child.2))
        {
            let (text, line) = &self.values[name];
            draft.remark(None, &format!("Unplayable: {name} {text}"));
            draft.variation_fault.get_or_insert(
                Fault::Syntax("a branch is damaged, or leaves a move that is not there").at(*line),
            );
        }
        Ok(nodes)
    }

    fn fill(&self, draft: &mut Draft) -> Result<(), (Fault, usize)> {
        match self.digits("binit") {
            (digits, _) if digits.is_empty() => {}
            (digits, _) if digits.len() == 64 && digits.iter().all(u8::is_ascii_digit) => {
                draft.set_pieces(std::array::from_fn(|piece| square(&digits[2 * piece..][..2])));
            }
            (_, line) => return Err((Fault::Syntax("binit is not 64 digits"), line)),
        }
        for (field, tag) in TAGS {
            let value = self.values.get(field).map(|(value, _)| plain(value));
            value
                .iter()
                .filter(|value| !value.is_empty())
                .for_each(|value| draft.set_tag(tag, value));
        }
        // Some sites give the result as a letter, for Red.
        let by_letter = [("W", "1-0"), ("L", "0-1"), ("D", "1/2")]
            .into_iter()
            .find(|entry| draft.tag("Result") == Some(entry.0));
        draft.outcome = by_letter.and_then(|entry| Outcome::parse(entry.1)).unwrap_or_default();

        let nodes = self.add_branches(draft)?;
        for (name, (text, _)) in &self.values {
            match name.strip_prefix("comment").and_then(numbers).as_deref() {
                Some(&[ply]) => draft.remark(nodes.get(&(0, ply)).copied(), &plain(text)),
                Some(&[branch, ply]) => {
                    draft.remark(nodes.get(&(branch, ply)).copied(), &plain(text))
                }
                _ => {}
            }
        }
        Ok(())
    }
}
