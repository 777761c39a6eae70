//! The words between a game's tags and its result. Each is accounted for: what looks like a move is
//! played or reported, prose becomes a comment, and a number goes with its move, to be checked.

use super::draft::Draft;
use super::numbers::MoveNumber;
use super::prose::Prose;
use super::tree::Tree;
use super::words::{self, Word, ahead, split_word};
use super::{Fault, RecordError};

/// A number that is waiting for its move.
struct Waiting {
    number: MoveNumber,
    line: usize,
    /// Whether prose has come where the move should be.
    has_prose: bool,
}

#[derive(Default)]
pub(super) struct Movetext {
    tree: Tree,
    /// Whether the result has been read.
    pub is_over: bool,
    has_begun: bool,
    is_numbered: bool,
    waiting: Option<Waiting>,
    prose: Prose,
    /// The last line that had a number or a move of the game.
    line_of_play: usize,
    /// A move in a sentence that may have been taken wrongly. The next number settles it.
    pub doubt: Option<RecordError>,
}

impl Movetext {
    pub fn draft(&mut self) -> &mut Draft {
        &mut self.tree.draft
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn has_tags(&self) -> bool {
        !self.tree.draft.tags.is_empty()
    }

    pub fn begin(&mut self, line: usize) {
        self.has_begun = true;
        self.set_line(line);
    }

    pub fn set_tag(&mut self, name: &str, value: &str, line: usize) {
        self.set_line(line);
        self.draft().set_tag(name, value);
    }

    fn set_line(&mut self, line: usize) {
        if self.draft().line == 0 {
            self.draft().line = line;
        }
    }

    /// Whether the line, after any label, begins with move 1 when that is long past.
    pub fn starts_again_in(&self, line: &str, follows_blank: bool) -> bool {
        let has_first_move = |text: &str| {
            let mut words = ahead(text).filter(|word| !matches!(word, Word::Close));
            matches!(words.next(), Some(Word::Number(number)) if number.ply() == 0)
                && words.next().is_none_or(|word| word.as_move().is_some())
        };
        let least_plies = if self.is_numbered { 3 - usize::from(follows_blank) } else { 1 };
        let start = words::glance(line);
        let labelled =
            || start.split_once(':').or_else(|| start.split_once('：')).map(|parts| parts.1);
        self.tree.main_plies >= least_plies
            && !self.tree.is_in_variation()
            && (has_first_move(line) || labelled().is_some_and(has_first_move))
    }

    /// Whether a semicolon before `text` is only punctuation, as in `1. e4 e5; 2. Nf3`. In PGN it
    /// opens a comment.
    pub fn goes_on_in(&self, text: &str, is_attached: bool) -> bool {
        let goes_on = |words: &[Option<Word<'_>>]| {
            words[0].as_ref().is_some_and(|word| word.as_move().is_some())
                && !matches!(words[1], Some(Word::Prose))
        };
        let mut words = ahead(text);
        let words: [_; 3] = std::array::from_fn(|_| words.next());
        match words[0] {
            _ if self.prose.is_open => true,
            Some(Word::Number(number)) => self.plies_before(number) == 0 && goes_on(&words[1..]),
            _ => is_attached && goes_on(&words),
        }
    }

    pub fn start_line(&mut self) {
        self.prose.is_open = false;
    }

    pub fn comment(&mut self, text: &str) {
        self.end_prose_unproven();
        self.tree.comment(text);
    }

    /// The game, unless there was nothing of one.
    pub fn finish(mut self) -> Option<Draft> {
        self.end_prose_unproven();
        self.drop_number();
        let (is_in_variation, mut draft) = (self.tree.is_in_variation(), self.tree.draft);
        if is_in_variation {
            let line = draft.nodes.last().map_or(draft.line, |node| node.line);
            draft.fail(Fault::Syntax("a variation is not closed"), line);
        }
        if !self.is_over {
            draft.remove_result_move();
        }
        draft.warning = draft.warning.or(self.doubt);
        (!draft.tags.is_empty() || self.has_begun || draft.fault.is_some()).then_some(draft)
    }

    /// Reads the word that `text` begins with, and gives the rest of the line.
    pub fn read_word<'t>(&mut self, text: &'t str, line: usize) -> &'t str {
        let (word, mut rest) = split_word(text);
        let written =
            |rest: &str| &text[..text.len() - rest.trim_start_matches(words::is_space).len()];
        let opens_prose = || !rest.starts_with(words::is_space) && words::is_prose(rest);
        if matches!(word, Word::Prose)
            || (matches!(word, Word::Symbol) && opens_prose())
            || (self.prose.is_open && !self.breaks_off(&word, rest, line))
        {
            self.add_prose(written(rest), &word, line);
            return rest;
        }
        match word {
            Word::Move(word) | Word::NearMove(word) => {
                self.end_prose_before_move();
                self.add_move(&word, line);
                self.line_of_play = line;
            }
            Word::Number(mut number) => {
                // In the main line a parenthesis can only be that of "1) e4".
                if let Some(after) =
                    rest.strip_prefix([')', '）']).filter(|_| !self.tree.is_in_variation())
                {
                    (number.is_bare, rest) = (false, after);
                }
                self.add_number(number, line);
            }
            Word::Dots => self.add_dots(),
            Word::Glyph(glyph) => self.tree.glyph(glyph),
            Word::Open | Word::Close => {
                self.end_prose_unproven();
                self.drop_number();
                if matches!(word, Word::Open) {
                    self.tree.open(line)
                } else {
                    self.tree.close(line)
                }
            }
            // A result may end a variation too, where it says nothing of the game.
            Word::Result(outcome) if self.tree.is_in_variation() => self.comment(outcome.text()),
            Word::Result(outcome) => {
                self.end_prose_unproven();
                (self.draft().outcome, self.is_over) = (outcome, true);
            }
            Word::Symbol => {
                self.comment(&text[..text.len() - rest.len()]);
                return rest;
            }
            Word::Punctuation | Word::Prose => return rest,
        }
        self.begin(line);
        rest
    }

    /// Whether a word that follows prose on its line belongs to the game, and not to the sentence.
    fn breaks_off(&self, word: &Word<'_>, rest: &str, line: usize) -> bool {
        match word {
            Word::Move(_) | Word::NearMove(_) => self.prose.is_label() && self.room() > 0,
            &Word::Number(number) => {
                let is_due = [0, self.mentions()].contains(&self.plies_before(number));
                let is_between_sentences = self.prose.ends_with(".!?:");
                (is_due || !self.has_begun)
                    && (is_between_sentences || self.line_of_play == line || !self.has_begun)
                    && (!number.is_bare || rest.starts_with(')'))
                    && !words::is_prose(rest)
            }
            Word::Result(_) => !words::is_prose(rest),
            Word::Open => true,
            Word::Close => self.tree.is_in_variation(),
            _ => false,
        }
    }

    /// How many plies the line of play lacks before the move with this number.
    fn plies_before(&self, number: MoveNumber) -> i64 {
        number.ply() - self.tree.next_ply()
    }

    /// How many plies may come before the next number is due.
    fn room(&self) -> i64 {
        match &self.waiting {
            Some(waiting) => 2 - i64::from(waiting.number.is_second),
            None if self.is_numbered => self.tree.next_ply().rem_euclid(2),
            None => i64::MAX,
        }
    }

    fn mentions(&self) -> i64 {
        self.prose.mentions.len() as i64
    }

    fn add_prose(&mut self, written: &str, word: &Word<'_>, line: usize) {
        if self.draft().fault.is_some() {
            return;
        }
        if let Some(bare) = self.waiting.take_if(|waiting| waiting.number.is_bare) {
            self.prose.push(&format!("{} ", bare.number.value), None, line);
        }
        self.waiting.iter_mut().for_each(|waiting| waiting.has_prose = true);
        let as_move = word.as_move().filter(|word| !words::NULL_MOVES.contains(word));
        self.prose.push(written, as_move, line);
    }

    /// Makes a comment of the prose. The moves in it are either all played or all part of that.
    fn end_prose(&mut self, plays: bool) {
        if self.prose.text.is_empty() {
            return;
        }
        if plays {
            self.check_lone_word();
        }
        let (Prose { text, mentions, .. }, mut done) = (std::mem::take(&mut self.prose), 0);
        for mention in mentions.iter().filter(|_| plays) {
            self.tree.comment(&text[done..mention.range.start]);
            self.add_move(&mention.word, mention.line);
            done = mention.range.end;
        }
        self.tree.comment(text[done..].trim_end_matches(words::is_space));
    }

    /// Numbers cannot show whether a word before a bare square names a piece, or whether one in the
    /// place of a numbered move is that move.
    fn check_lone_word(&mut self) {
        let Some((word, mention)) = self.prose.lone_word().zip(self.prose.mentions.first()) else {
            return;
        };
        let is_pawns = mention.word.starts_with(|c: char| c.is_ascii_lowercase());
        if is_pawns || (self.waiting.is_some() && mention.word.is_ascii()) {
            let warning = Fault::LoneWord(words::glance(word).into()).at(mention.line);
            self.draft().warning.get_or_insert(warning);
        }
    }

    fn end_prose_before_move(&mut self) {
        let plays = self.mentions() < self.room();
        if !plays {
            self.doubt_mention(false);
        }
        self.end_prose(plays);
    }

    /// With no number to decide, moves are played if they fit on the line of their number.
    fn end_prose_unproven(&mut self) {
        let is_beside_play = self.prose.mentions.iter().all(|one| one.line == self.line_of_play);
        let plays = !self.is_numbered || (is_beside_play && self.mentions() <= self.room());
        self.doubt_mention(plays);
        self.end_prose(plays);
    }

    fn doubt_mention(&mut self, is_played: bool) {
        if let Some(mention) = self.prose.mentions.first() {
            let fault = Fault::InSentence { word: mention.word.clone(), is_played };
            self.doubt.get_or_insert(fault.at(mention.line));
        }
    }

    fn add_move(&mut self, word: &str, line: usize) {
        let number = self.waiting.take().map(|waiting| waiting.number);
        if number.is_some() {
            (self.is_numbered, self.doubt) = (true, None);
        }
        self.tree.add_move(word, number, line);
    }

    fn add_number(&mut self, number: MoveNumber, line: usize) {
        if self.mentions() == self.plies_before(number) {
            self.end_prose(true);
        } else if !number.is_bare || self.mentions() > 0 {
            self.doubt_mention(false);
            self.end_prose(false);
        }
        self.drop_number();
        self.waiting = Some(Waiting { number, line, has_prose: false });
        (self.prose.is_open, self.line_of_play) = (false, line);
        if number.is_second {
            self.add_dots();
        }
    }

    fn add_dots(&mut self) {
        self.waiting.iter_mut().for_each(|waiting| waiting.number.is_second = true);
        self.tree.draft.opens_with_dots |= self.tree.draft.nodes.is_empty();
    }

    /// Deals with a number that no move has followed.
    fn drop_number(&mut self) {
        match self.waiting.take() {
            Some(Waiting { number, .. }) if number.is_bare => {
                self.tree.comment(&number.value.to_string());
            }
            // The prose may be the move, in a notation or an encoding that is not understood.
            Some(Waiting { number, line, has_prose: true }) => {
                self.draft().warning.get_or_insert(Fault::NoMove(number.value).at(line));
            }
            _ => {}
        }
    }
}
