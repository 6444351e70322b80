//! LaTeX. Its macros can redefine its grammar, so no parser knows it all. This one reads the
//! commands in [`names`], and keeps out of the arguments of every other.

mod names;
mod scanner;

use self::names::{Command, Environment};
use self::scanner::Scanner;
use crate::builder::{Block, Builder};
use crate::{MAX_NESTING, MarkupError, Role};

const SPECIAL: &str = "\\{}$%~&#^_`'-\n\r";

/// Quotes read as straight ones, or the checker would take to writing curly apostrophes.
const LIGATURES: [(&str, &str); 6] = [
    ("``", "\""),
    ("''", "\""),
    ("`", "'"),
    ("---", "—"),
    ("--", "–"),
    ("~", " "),
];

pub fn read(builder: &mut Builder) -> Result<(), MarkupError> {
    let mut reader = Reader {
        scanner: Scanner::new(builder.source(), builder.body().1),
        builder,
        groups: Vec::new(),
    };
    while !reader.scanner.rest().is_empty() {
        reader.read_next();
        if reader.groups.len() > MAX_NESTING {
            return Err(MarkupError::TooDeep);
        }
    }
    while !reader.groups.is_empty() {
        reader.close_group();
    }
    Ok(())
}

/// What an open brace began.
enum Group {
    Inline,
    Heading,
    Note { interrupted: Block },
}

struct Reader<'b, 'a> {
    builder: &'b mut Builder<'a>,
    scanner: Scanner<'a>,
    groups: Vec<Group>,
}

impl Reader<'_, '_> {
    fn read_next(&mut self) {
        let start = self.scanner.offset;
        if self.scanner.at_paragraph_end() {
            self.scanner.eat_while(|c| c.is_ascii_whitespace());
            return self.builder.start_block(Role::Paragraph);
        }
        if let Some((_, meaning)) = LIGATURES.iter().find(|(marks, _)| self.scanner.eat(marks)) {
            return self.builder.symbol(self.scanner.since(start), meaning);
        }
        match self.scanner.next_char() {
            Some('\\') => self.read_command(start),
            Some('{') => self.groups.push(Group::Inline),
            Some('}') => self.close_group(),
            Some('&') => self.builder.start_block(Role::Label),
            Some('%') => {
                self.scanner.eat_line();
                self.builder.comment(self.scanner.since(start));
                self.scanner.eat_space();
            }
            Some('$') => {
                let closer = if self.scanner.eat("$") { "$$" } else { "$" };
                self.read_maths(start, closer);
            }
            Some('#' | '^' | '_') => self.stand_in(start),
            _ => {
                self.scanner.eat_while(|c| !SPECIAL.contains(c));
                self.builder.text(self.scanner.since(start));
            }
        }
    }

    fn read_command(&mut self, start: usize) {
        match self.scanner.command_name() {
            "(" => self.read_maths(start, "\\)"),
            "[" => self.read_maths(start, "\\]"),
            "begin" => self.begin_environment(start),
            "end" => {
                self.scanner.skip_group();
                self.builder.start_block(Role::Continuation);
            }
            "documentclass" => {
                let rest = self.scanner.rest();
                self.scanner.offset += rest.find("\\begin{document}").unwrap_or(rest.len());
            }
            name => self.read_arguments(start, Command::named(name)),
        }
    }

    fn read_arguments(&mut self, start: usize, command: Command) {
        match command {
            Command::Word => {
                self.scanner.skip_arguments();
                self.stand_in(start);
            }
            Command::Hidden => self.scanner.skip_arguments(),
            Command::Switch => self.scanner.eat_space(),
            Command::Symbol(meaning) => self.builder.symbol(self.scanner.since(start), meaning),
            Command::Break(role) => {
                self.scanner.eat_space();
                self.scanner.skip_options();
                self.builder.start_block(role);
            }
            Command::Inline { other_arguments } => {
                self.scanner.skip_options();
                for _ in 0..other_arguments {
                    self.scanner.skip_group();
                }
                if self.eat_argument_start() {
                    self.groups.push(Group::Inline);
                }
            }
            Command::Heading => {
                if self.eat_argument_start() {
                    self.builder.start_block(Role::Label);
                    self.groups.push(Group::Heading);
                }
            }
            Command::Note => {
                if self.eat_argument_start() {
                    let interrupted = self.builder.interrupt(self.scanner.offset - 1);
                    self.groups.push(Group::Note { interrupted });
                }
            }
            Command::Typewriter => {
                self.scanner.skip_past("}");
                self.stand_in(start);
                self.close_group();
            }
            Command::Verbatim | Command::Address { then_text: false } => {
                self.scanner.skip_options();
                self.scanner.skip_verbatim();
                self.stand_in(start);
            }
            Command::Address { then_text: true } => {
                self.scanner.skip_options();
                self.scanner.skip_verbatim();
            }
            Command::Definition => {
                self.scanner.eat_while(|c| c != '{');
                self.scanner.skip_group();
            }
            Command::Primitive => {
                if !self.scanner.skip_group() {
                    self.scanner
                        .eat_while(|c| !matches!(c, '\n' | '\r' | '{' | '}' | '%'));
                }
            }
        }
    }

    fn begin_environment(&mut self, start: usize) {
        if !self.scanner.eat_group_start() {
            return;
        }
        let name = self.scanner.eat_while(|c| c != '}');
        self.scanner.eat("}");
        match Environment::named(name) {
            Environment::Prose(role) => {
                self.scanner.skip_arguments();
                self.builder.start_block(role);
            }
            Environment::Maths => {
                self.scanner.skip_environment(name);
                self.end_display(start);
            }
            Environment::Skipped => {
                self.scanner.skip_environment(name);
                self.builder.start_block(Role::Continuation);
            }
        }
    }

    fn read_maths(&mut self, start: usize, closer: &str) {
        self.scanner.skip_past(closer);
        match closer {
            "$" | "\\)" => self.stand_in(start),
            _ => self.end_display(start),
        }
    }

    /// A display holds its own comma or full stop, so the sentence may or may not go on after it.
    fn end_display(&mut self, start: usize) {
        self.stand_in(start);
        self.builder.start_block(Role::Continuation);
    }

    fn stand_in(&mut self, start: usize) {
        self.builder.stand_in(self.scanner.since(start));
    }

    fn eat_argument_start(&mut self) -> bool {
        self.scanner.skip_options();
        self.scanner.eat_group_start()
    }

    fn close_group(&mut self) {
        match self.groups.pop() {
            Some(Group::Heading) => self.builder.start_block(Role::Paragraph),
            Some(Group::Note { interrupted }) => self.builder.resume(interrupted),
            Some(Group::Inline) | None => {}
        }
    }
}
