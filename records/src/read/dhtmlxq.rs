//! DhtmlXQ: a game as `[DhtmlXQ_name]value[/DhtmlXQ_name]` fields, often inside a web page.

use std::collections::{BTreeMap, VecDeque};

use liangyi_core::Square;

use super::draft::{Draft, Link, NodeId};
use super::lines::Lines;
use super::{Fault, MAX_RECORD_BYTES};
use crate::Outcome;

const MARK: &str = "dhtmlxq";

const TAGS: [(&str, &str); 15] = [
    ("title", "Title"),
    ("event", "Event"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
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
    finished: VecDeque<Draft>,
}

impl<'a> Games<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, fields: Fields::default(), finished: VecDeque::new() }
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
        let mut done = 0;
        for (range, closes, name) in marks(line) {
            self.fields.extend(line.get(done..range.start).unwrap_or_default());
            (done, self.fields.open) = (range.end, None);
            // A closing mark's name may be another field's, so only opening marks are believed.
            if name.is_empty() {
                self.finish_game(None);
            } else if !closes {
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
    let entities = [
        ("||", "\n"),
        ("&nbsp;", " "),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&amp;", "&"),
    ];
    entities.iter().fold(value.trim().into(), |text: String, (from, to)| text.replace(from, to))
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

        // A branch has a greater number than the one that it leaves.
        let mut listed = BTreeMap::from([(0, (0, 1, "movelist"))]);
        for name in self.values.keys() {
            if let Some(&[parent, ply, branch]) =
                name.strip_prefix("move_").and_then(numbers).as_deref()
            {
                listed.insert(branch, (parent, ply, name));
            }
        }
        let mut nodes = BTreeMap::<(usize, usize), NodeId>::new();
        let mut latest_alternatives = BTreeMap::<NodeId, NodeId>::new();
        for (branch, (parent, first_ply, name)) in listed {
            let (digits, line) = self.digits(name);
            let mut link = match (
                nodes.get(&(parent, first_ply)),
                nodes.get(&(parent, first_ply.wrapping_sub(1))),
            ) {
                _ if draft.nodes.is_empty() && first_ply == 1 => Link::First,
                (Some(&replaced), _) => {
                    let id = draft.nodes.len() as NodeId;
                    let latest = latest_alternatives.get(&replaced).copied().unwrap_or(replaced);
                    latest_alternatives.extend((!digits.is_empty()).then_some((replaced, id)));
                    Link::Instead(latest)
                }
                (None, Some(&last)) => {
                    draft.node(last).next.map_or(Link::After(last), Link::Instead)
                }
                (None, None) => {
                    return Err((Fault::Syntax("a branch leaves a move that is not there"), line));
                }
            };
            for (mv, ply) in digits.chunks(4).zip(first_ply..) {
                let squares =
                    mv.split_at_checked(2).and_then(|(from, to)| square(from).zip(square(to)));
                let (from, to) = squares
                    .ok_or((Fault::Syntax("a move is not four digits of the board"), line))?;
                let id = draft.add(link, &(from.name(0) + &to.name(0)), line);
                nodes.insert((branch, ply), id);
                link = Link::After(id);
            }
        }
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
