//! What the common commands and environments of LaTeX are to a reader.

use crate::Role;

#[derive(Clone, Copy)]
pub enum Command {
    /// With its arguments, it takes the place of a word. So does every unknown command.
    Word,
    /// With its arguments, it leaves nothing in the sentence.
    Hidden,
    /// It changes how what follows looks, and takes no argument.
    Switch,
    /// It starts a block, and takes at most optional arguments.
    Break(Role),
    /// After so many other arguments, it takes text that is part of the sentence.
    Inline {
        other_arguments: usize,
    },
    /// It takes text that stands apart.
    Heading,
    /// It takes text that stands apart, and the sentence goes on after it.
    Note,
    /// The rest of the group is code.
    Typewriter,
    /// Its argument lies between two of any character.
    Verbatim,
    /// Its argument may hold a `%` that starts no comment.
    Address {
        then_text: bool,
    },
    /// A macro's name and parameters follow, and then its body.
    Definition,
    /// The rest of the line is a file's name or a length.
    Primitive,
    Symbol(&'static str),
}

impl Command {
    pub fn named(name: &str) -> Self {
        match name {
            "alert" | "emph" | "enquote" | "hl" | "hyperref" | "mbox" | "text" | "textbf"
            | "textit" | "textmd" | "textnormal" | "textrm" | "textsc" | "textsf" | "textsl"
            | "textup" | "uline" | "underline" => Self::Inline { other_arguments: 0 },
            "colorbox" | "hyperlink" | "textcolor" => Self::Inline { other_arguments: 1 },
            "caption" | "chapter" | "framesubtitle" | "frametitle" | "paragraph" | "part"
            | "section" | "subparagraph" | "subsection" | "subsubsection" | "subtitle"
            | "title" => Self::Heading,
            "footnote" | "footnotetext" | "marginpar" | "thanks" => Self::Note,
            "item" => Self::Break(Role::Label),
            "par" | "bigskip" | "clearpage" | "maketitle" | "medskip" | "newpage" | "smallskip"
            | "tableofcontents" => Self::Break(Role::Paragraph),
            "\\" | "newline" => Self::Break(Role::Continuation),
            "bottomrule" | "hline" | "midrule" | "toprule" => Self::Break(Role::Label),
            "color" | "footcite" | "footnotemark" | "hspace" | "index" | "label" | "newcommand"
            | "newenvironment" | "nocite" | "renewcommand" | "setlength" | "todo" | "vspace" => {
                Self::Hidden
            }
            "-" | "/" | "@" | "Large" | "bf" | "bfseries" | "centering" | "em" | "footnotesize"
            | "indent" | "it" | "itshape" | "large" | "noindent" | "normalsize" | "protect"
            | "raggedright" | "rm" | "sc" | "scshape" | "small" => Self::Switch,
            "tt" | "ttfamily" => Self::Typewriter,
            "lstinline" | "verb" => Self::Verbatim,
            "href" => Self::Address { then_text: true },
            "nolinkurl" | "path" | "url" => Self::Address { then_text: false },
            "def" | "edef" | "gdef" | "xdef" => Self::Definition,
            "hskip" | "input" | "kern" | "let" | "vskip" => Self::Primitive,
            " " | "\t" | "\n" | "\r" | "," | ":" | ";" | "quad" | "qquad" => Self::Symbol(" "),
            "dots" | "ldots" => Self::Symbol("…"),
            "%" => Self::Symbol("%"),
            "&" => Self::Symbol("&"),
            "$" => Self::Symbol("$"),
            _ => Self::Word,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Environment {
    Prose(Role),
    /// It takes the place of a word.
    Maths,
    /// So is every unknown environment, as it may hold code.
    Skipped,
}

impl Environment {
    pub fn named(name: &str) -> Self {
        match name.trim_end_matches('*') {
            "abstract" | "acknowledgements" | "acknowledgments" | "acks" | "appendices"
            | "appendix" | "claim" | "conjecture" | "cor" | "corollary" | "definition" | "defn"
            | "document" | "example" | "exercise" | "lem" | "lemma" | "letter" | "multicols"
            | "note" | "problem" | "proof" | "prop" | "proposition" | "quotation" | "quote"
            | "remark" | "sloppypar" | "solution" | "theorem" | "thm" => {
                Self::Prose(Role::Paragraph)
            }
            "block" | "center" | "column" | "columns" | "description" | "enumerate" | "figure"
            | "flushleft" | "flushright" | "frame" | "frontmatter" | "itemize" | "longtable"
            | "minipage" | "subfigure" | "table" | "tabular" | "tabularx" | "wrapfigure" => {
                Self::Prose(Role::Label)
            }
            "align" | "alignat" | "displaymath" | "eqnarray" | "equation" | "flalign"
            | "gather" | "math" | "multline" | "subequations" => Self::Maths,
            _ => Self::Skipped,
        }
    }
}
