use std::fmt;

use emend_text::{Case, capitalize};

/// A set of spelling conventions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dialects(u8);

impl Dialects {
    pub const US: Self = Self(1);
    pub const GB: Self = Self(2);
    pub const CA: Self = Self(4);
    pub const AU: Self = Self(8);
    pub const ALL: Self = Self(15);
    const LETTERS: [(char, Self); 4] = [
        ('u', Self::US),
        ('g', Self::GB),
        ('c', Self::CA),
        ('a', Self::AU),
    ];

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub word: Box<str>,
    /// How often the training prose has it.
    pub count: u32,
    pub dialects: Dialects,
}

/// The words of English, with names capitalised and straight apostrophes.
///
/// As text, a line has a word, its count and, unless all use it, a letter for each dialect that
/// does, with tabs between.
#[derive(Clone, Debug, PartialEq)]
pub struct Lexicon {
    entries: Vec<Entry>,
}

impl Lexicon {
    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_by(|a, b| a.word.cmp(&b.word));
        Self { entries }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let entry = |line: &str| {
            let mut fields = line.split('\t');
            let (word, count) = (fields.next()?.into(), fields.next()?.parse().ok()?);
            let dialects = fields.next().map_or(Dialects::ALL, |letters| {
                let named = Dialects::LETTERS
                    .iter()
                    .filter(|(letter, _)| letters.contains(*letter));
                named.fold(Dialects(0), |all, (_, dialect)| all.union(*dialect))
            });
            Some(Entry {
                word,
                count,
                dialects,
            })
        };
        let entries = (1..).zip(text.lines()).map(|(number, line)| {
            entry(line).ok_or_else(|| format!("line {number} is not a word and a count"))
        });
        entries.collect::<Result<_, _>>().map(Self::new)
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry spelt exactly so.
    pub fn get(&self, word: &str) -> Option<&Entry> {
        self.entries
            .binary_search_by(|entry| (*entry.word).cmp(word))
            .ok()
            .map(|index| &self.entries[index])
    }

    /// The entry that makes `word` right, though it may have more capitals or be possessive.
    pub fn find(&self, word: &str) -> Option<&Entry> {
        let any_case = |word: &str| {
            self.get(word).or_else(|| match Case::of(word) {
                Case::Capitalized => self.get(&word.to_lowercase()),
                Case::Upper => self
                    .get(&word.to_lowercase())
                    .or_else(|| self.as_name(word)),
                Case::Lower | Case::Mixed => None,
            })
        };
        any_case(word).or_else(|| any_case(word.strip_suffix("'s")?))
    }

    /// The entry for `word` with a capital first letter.
    pub fn as_name(&self, word: &str) -> Option<&Entry> {
        self.get(&capitalize(&word.to_lowercase()))
    }

    /// How often the prose has `word`, if it is one.
    pub fn count(&self, word: &str) -> Option<u32> {
        self.find(word).map(|entry| entry.count)
    }
}

impl fmt::Display for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Entry {
            word,
            count,
            dialects,
        } in &self.entries
        {
            write!(f, "{word}\t{count}")?;
            if *dialects != Dialects::ALL {
                let letters = Dialects::LETTERS
                    .iter()
                    .filter(|(_, dialect)| dialect.meets(*dialects));
                write!(
                    f,
                    "\t{}",
                    letters.map(|(letter, _)| letter).collect::<String>()
                )?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WORDS: &str = "Paris\t4\ncat\t9\ncolour\t2\tgca\n";

    #[test]
    fn capitals_may_be_added_but_not_dropped() {
        let lexicon = Lexicon::parse(WORDS).unwrap();
        let known = ["cat", "Cat", "CAT", "cat's", "PARIS", "paris", "cAt"]
            .map(|word| lexicon.find(word).is_some());
        assert_eq!(known, [true, true, true, true, true, false, false]);
    }

    #[test]
    fn the_text_form_round_trips_and_names_a_bad_line() {
        assert_eq!(Lexicon::parse(WORDS).unwrap().to_string(), WORDS);
        assert_eq!(
            Lexicon::parse("cat\t1\ndog").unwrap_err(),
            "line 2 is not a word and a count"
        );
    }
}
