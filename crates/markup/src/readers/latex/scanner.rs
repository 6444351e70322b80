//! Moves through LaTeX source. What is left unclosed is taken whole, so nothing is read twice.

use emend_text::Span;

pub struct Scanner<'a> {
    source: &'a str,
    pub offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str, offset: usize) -> Self {
        Self { source, offset }
    }

    pub fn rest(&self) -> &'a str {
        &self.source[self.offset..]
    }

    pub fn since(&self, start: usize) -> Span {
        Span::new(start, self.offset)
    }

    pub fn next_char(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.offset += character.len_utf8();
        Some(character)
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.offset += if found { expected.len() } else { 0 };
        found
    }

    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    pub fn eat_line(&mut self) {
        self.eat_while(|c| !matches!(c, '\n' | '\r'));
    }

    /// What follows a backslash: letters, or any one character.
    pub fn command_name(&mut self) -> &'a str {
        let start = self.offset;
        if self.eat_while(|c| c.is_ascii_alphabetic()).is_empty() {
            self.next_char();
        }
        self.since(start).slice(self.source)
    }

    /// Whether the line ends here, and a blank one follows.
    pub fn at_paragraph_end(&self) -> bool {
        let rest = self.rest();
        let next_line = rest
            .strip_prefix("\r\n")
            .or(rest.strip_prefix(['\n', '\r']));
        next_line.is_some_and(|line| {
            line.trim_start_matches([' ', '\t'])
                .starts_with(['\n', '\r'])
        })
    }

    /// Takes white space, but not the end of a paragraph.
    pub fn eat_space(&mut self) {
        self.eat_while(|c| matches!(c, ' ' | '\t'));
        if !self.at_paragraph_end() {
            self.eat_while(|c| c.is_ascii_whitespace());
        }
    }

    /// Takes a `{`, and any white space before it.
    pub fn eat_group_start(&mut self) -> bool {
        let start = self.offset;
        self.eat_space();
        // A comment is the usual way to put the next argument on a new line.
        if self.eat("%") {
            self.eat_line();
            self.eat_space();
        }
        let found = self.eat("{");
        if !found {
            self.offset = start;
        }
        found
    }

    /// Goes past `closer`, minding braces, escapes and comments. It stops short at a `}` that it
    /// has not seen opened, and outside of braces at the end of a paragraph.
    pub fn skip_past(&mut self, closer: &str) {
        let mut depth = 0_usize;
        loop {
            if depth == 0 {
                let ends_short =
                    self.rest().starts_with('}') || closer != "}" && self.at_paragraph_end();
                if self.eat(closer) || ends_short {
                    return;
                }
            }
            match self.next_char() {
                Some('{') => depth += 1,
                Some('}') => depth -= 1,
                Some('%') => self.eat_line(),
                Some('\\') => drop(self.next_char()),
                Some(_) => {}
                None => return,
            }
        }
    }

    /// Takes a star and the arguments in square or angle brackets.
    pub fn skip_options(&mut self) {
        self.eat("*");
        loop {
            if self.eat("[") {
                self.skip_past("]");
            } else if self.eat("<") {
                self.skip_past(">");
            } else {
                return;
            }
        }
    }

    /// Takes one argument in braces, if there is one.
    pub fn skip_group(&mut self) -> bool {
        let found = self.eat_group_start();
        if found {
            self.skip_past("}");
        }
        found
    }

    pub fn skip_arguments(&mut self) {
        self.skip_options();
        while self.skip_group() {
            self.skip_options();
        }
    }

    /// Takes raw text between braces, or between two of any other character on one line.
    pub fn skip_verbatim(&mut self) {
        let closer = self.next_char().map(|c| if c == '{' { '}' } else { c });
        self.eat_while(|c| Some(c) != closer && c != '\n');
        self.next_char();
    }

    /// Goes past the end of the environment that has just begun.
    pub fn skip_environment(&mut self, name: &str) {
        let (rest, braced) = (self.rest(), format!("{{{name}}}"));
        let mut open = 1;
        let end = rest.match_indices(&braced).find(|&(at, _)| {
            open += usize::from(rest[..at].ends_with("\\begin"));
            open -= usize::from(rest[..at].ends_with("\\end"));
            open == 0
        });
        self.offset += end.map_or(rest.len(), |(at, _)| at + braced.len());
    }
}
