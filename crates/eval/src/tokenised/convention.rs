use emend_text::Span;

/// The points on which corpora differ. The default is CoNLL's choice on each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Convention {
    /// "well - known", as spaCy has it. Otherwise a lone hyphen is a dash.
    pub splits_hyphens: bool,
    /// "cannot" is one token, so "can not" was typed apart.
    pub keeps_cannot: bool,
    escapes_quotes: bool,
    escapes_brackets: bool,
}

const OPENING_QUOTE: &str = "``";
const CLOSING_QUOTE: &str = "''";
const BRACKETS: [(&str, &str); 6] = [
    ("-LRB-", "("),
    ("-RRB-", ")"),
    ("-LSB-", "["),
    ("-RSB-", "]"),
    ("-LCB-", "{"),
    ("-RCB-", "}"),
];

impl Convention {
    pub fn of(tokens: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut convention = Self::default();
        // Writers type lone hyphens and doubled apostrophes too, so these two go by majority.
        let (mut hyphen_votes, mut quote_votes) = (0_i64, 0_i64);
        for token in tokens {
            match token.as_ref() {
                "-" => hyphen_votes += 1,
                OPENING_QUOTE | CLOSING_QUOTE => quote_votes += 1,
                "\"" => quote_votes -= 1,
                "cannot" => convention.keeps_cannot = true,
                token if BRACKETS.iter().any(|(escape, _)| *escape == token) => {
                    convention.escapes_brackets = true;
                }
                token => hyphen_votes -= i64::from(joining_hyphens(token).next().is_some()),
            }
        }
        Self {
            splits_hyphens: hyphen_votes > 0,
            escapes_quotes: quote_votes > 0,
            ..convention
        }
    }

    /// Words that are two tokens with no apostrophe to show it.
    pub fn fused_words(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let cannot = (!self.keeps_cannot).then_some(("can", "not"));
        [("gon", "na"), ("wan", "na"), ("got", "ta")]
            .into_iter()
            .chain(cannot)
    }

    /// How the corpus writes the token at `span` of `text`.
    pub fn escape(self, text: &str, span: Span) -> &str {
        let token = span.slice(text);
        if token == "\"" && self.escapes_quotes {
            let before = text[..span.start].chars().next_back();
            let opens = before.is_none_or(|c| c.is_whitespace() || "([{".contains(c));
            return if opens { OPENING_QUOTE } else { CLOSING_QUOTE };
        }
        let bracket = BRACKETS
            .iter()
            .find(|(_, typed)| self.escapes_brackets && *typed == token);
        bracket.map_or(token, |(escape, _)| escape)
    }
}

/// How a person types a token.
pub(super) fn unescape(token: &str) -> &str {
    if token == OPENING_QUOTE || token == CLOSING_QUOTE {
        return "\"";
    }
    let bracket = BRACKETS.iter().find(|(escape, _)| *escape == token);
    bracket.map_or(token, |(_, typed)| typed)
}

/// The offsets of the hyphens between two letters. spaCy leaves "3-bed" and "mid-80s" whole.
pub(super) fn joining_hyphens(word: &str) -> impl Iterator<Item = usize> {
    word.match_indices('-')
        .map(|(offset, _)| offset)
        .filter(|&offset| {
            word[..offset].ends_with(char::is_alphabetic)
                && word[offset + 1..].starts_with(char::is_alphabetic)
        })
}

/// Endings that are tokens of their own.
pub(super) const CLITICS: [&str; 14] = [
    "n't", "'s", "'m", "'d", "'re", "'ve", "'ll", "n’t", "’s", "’m", "’d", "’re", "’ve", "’ll",
];
