//! Patterns of queues, as in `T,*p4`, written as knewjade's solution-finder reads them.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use super::Queue;
use crate::game::{PieceKind, Random};
use crate::util::text::half_width;

/// Every ordered choice of `count` of the kinds, without repeats.
#[derive(Clone, Debug, PartialEq)]
struct Element {
    kinds: Vec<PieceKind>,
    count: usize,
}

/// A list of alternatives, all equally long. The default has one alternative, of no pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Pattern(Vec<Vec<Element>>);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PatternError {
    #[error("{0:?} is not a piece (I O T S Z J L), * or a set in brackets")]
    Letter(char),
    #[error("a [ is not closed")]
    Unclosed,
    #[error("{} is twice in one pair of brackets", .0.letter())]
    Twice(PieceKind),
    #[error("a set in brackets has no piece")]
    EmptySet,
    #[error("p must be followed by a number from 1 to {0}, the size of its set")]
    Count(usize),
    #[error("one alternative has {0} pieces and another {1}; they must be equally long")]
    Unequal(usize, usize),
    #[error("it stands for more than the limit of {} queues", Pattern::MOST_QUEUES)]
    TooMany,
}

impl Default for Pattern {
    fn default() -> Self {
        Self(vec![Vec::new()])
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        let text: String = text.chars().map(half_width).collect();
        let mut pattern = Self::default();
        for alternative in text.split(';') {
            pattern.add(Self(vec![read_elements(alternative)?]))?;
        }
        Ok(pattern)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let between = if self.is_fixed() { "" } else { "," };
        let spell = |elements: &Vec<Element>| elements.iter().map(Element::spell).collect::<Vec<_>>().join(between);
        out.write_str(&self.0.iter().map(spell).collect::<Vec<_>>().join(";"))
    }
}

impl Element {
    fn spell(&self) -> String {
        let letters = PieceKind::spell(self.kinds.iter().copied());
        let set = match self.kinds.len() {
            1 => letters,
            7 => "*".into(),
            _ => format!("[{letters}]"),
        };
        if self.count == 1 { set } else { format!("{set}p{}", self.count) }
    }

    fn choices(&self) -> Vec<Queue> {
        let mut choices = vec![Queue::default()];
        for taken in 0..self.count {
            let mut longer = Vec::with_capacity(choices.len() * (self.kinds.len() - taken));
            for start in choices {
                let counts = start.counts();
                let left = self.kinds.iter().filter(|kind| counts.of(kind.index()) == 0);
                longer.extend(left.map(|&kind| start.followed_by(kind)));
            }
            choices = longer;
        }
        choices
    }
}

fn length_of(elements: &[Element]) -> usize {
    elements.iter().map(|element| element.count).sum()
}

fn read_elements(text: &str) -> Result<Vec<Element>, PatternError> {
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace()).peekable();
    let mut elements = Vec::new();
    while let Some(letter) = letters.next() {
        let kinds = match letter {
            ',' => continue,
            '*' => PieceKind::ALL.to_vec(),
            '[' => read_set(&mut letters)?,
            _ => vec![read_kind(letter)?],
        };
        elements.push(Element { count: read_count(&mut letters, kinds.len())?, kinds });
    }
    Ok(elements)
}

fn read_kind(letter: char) -> Result<PieceKind, PatternError> {
    PieceKind::from_letter(letter).ok_or(PatternError::Letter(letter))
}

/// Reads from after the `[` up to the `]`.
fn read_set(letters: &mut Peekable<impl Iterator<Item = char>>) -> Result<Vec<PieceKind>, PatternError> {
    let is_inverted = letters.next_if_eq(&'^').is_some();
    let mut named = Vec::new();
    loop {
        let kind = match letters.next().ok_or(PatternError::Unclosed)? {
            ']' => break,
            ',' => continue,
            letter => read_kind(letter)?,
        };
        if named.contains(&kind) {
            return Err(PatternError::Twice(kind));
        }
        named.push(kind);
    }
    let kinds: Vec<PieceKind> = PieceKind::ALL.into_iter().filter(|kind| named.contains(kind) != is_inverted).collect();
    if kinds.is_empty() { Err(PatternError::EmptySet) } else { Ok(kinds) }
}

fn read_count(letters: &mut Peekable<impl Iterator<Item = char>>, size: usize) -> Result<usize, PatternError> {
    match letters.next_if(|letter| matches!(letter, '!' | 'p' | 'P')) {
        None => Ok(1),
        Some('!') => Ok(size),
        Some(_) => {
            let digits: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)).collect();
            digits.parse().ok().filter(|count| (1..=size).contains(count)).ok_or(PatternError::Count(size))
        }
    }
}

impl Pattern {
    /// Queues are counted once they are cut to length, and before duplicates are dropped.
    const MOST_QUEUES: u64 = 5_000_000;

    /// The pattern of just one queue.
    pub fn of(kinds: impl IntoIterator<Item = PieceKind>) -> Self {
        Self(vec![kinds.into_iter().map(|kind| Element { kinds: vec![kind], count: 1 }).collect()])
    }

    /// Adds the alternatives of `other`. A pattern of no pieces has none to add or to keep.
    pub fn add(&mut self, other: Self) -> Result<(), PatternError> {
        match (self.length(), other.length()) {
            (_, 0) => {}
            (0, _) => *self = other,
            (own, added) if own == added => self.0.extend(other.0),
            (own, added) => return Err(PatternError::Unequal(own, added)),
        }
        Ok(())
    }

    /// As it would be for a mirrored board.
    pub fn mirrored(&self) -> Self {
        let mirror = |element: &Element| Element {
            kinds: PieceKind::ALL.into_iter().filter(|kind| element.kinds.contains(&kind.mirrored())).collect(),
            count: element.count,
        };
        Self(self.0.iter().map(|elements| elements.iter().map(mirror).collect()).collect())
    }

    /// The pieces in each of its queues.
    pub fn length(&self) -> usize {
        length_of(&self.0[0])
    }

    /// Whether it is written as one queue.
    pub fn is_fixed(&self) -> bool {
        matches!(&self.0[..], [only] if only.iter().all(|element| element.kinds.len() == 1))
    }

    /// One of its queues, at random.
    pub fn draw(&self, random: &mut Random) -> Vec<PieceKind> {
        let mut queue = Vec::new();
        for Element { kinds, count } in &self.0[random.below(self.0.len())] {
            let mut kinds = kinds.clone();
            random.shuffle(&mut kinds);
            queue.extend(&kinds[..*count]);
        }
        queue
    }

    /// Its queues cut to `length`, each only once.
    pub fn queues(&self, length: usize) -> Result<Vec<Queue>, PatternError> {
        let length = length.min(Queue::LONGEST);
        let alternatives: Vec<Vec<Element>> = self.0.iter().map(|elements| cut(elements, length)).collect();
        let ways = |element: &Element| (0..element.count).map(|taken| (element.kinds.len() - taken) as u64).product();
        let count = |elements: &Vec<Element>| elements.iter().map(ways).fold(1, u64::saturating_mul);
        if alternatives.iter().map(count).fold(0, u64::saturating_add) > Self::MOST_QUEUES {
            return Err(PatternError::TooMany);
        }
        // One alternative has no duplicates.
        if let [only] = &alternatives[..] {
            return Ok(expand(only));
        }
        let mut queues: Vec<Queue> = alternatives.iter().flat_map(|elements| expand(elements)).collect();
        queues.sort_unstable();
        queues.dedup();
        Ok(queues)
    }
}

/// The elements that give the first `length` pieces.
fn cut(elements: &[Element], mut length: usize) -> Vec<Element> {
    let mut kept = Vec::new();
    for element in elements.iter().take(length) {
        let count = element.count.min(length);
        length -= count;
        kept.push(Element { count, ..element.clone() });
    }
    kept
}

fn expand(elements: &[Element]) -> Vec<Queue> {
    let mut queues = vec![Queue::default()];
    for element in elements.iter().filter(|element| element.count > 0) {
        let ends = element.choices();
        let mut longer = Vec::with_capacity(queues.len() * ends.len());
        for start in queues {
            longer.extend(ends.iter().map(|&end| start.joined(end)));
        }
        queues = longer;
    }
    queues
}
