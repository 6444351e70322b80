//! English's closed classes, which guards and explanations go by. Words are in lower case.

/// Words with spaces between them.
#[derive(Clone, Copy)]
pub struct Class(pub &'static str);

impl Class {
    pub fn has(self, word: &str) -> bool {
        self.0.split_ascii_whitespace().any(|known| known == word)
    }
}

pub const ARTICLES: Class = Class("a an the");

pub const DETERMINERS: Class = Class(
    "a an the these those my your his her its our their some any no each every another other \
     many much few several all both most more two three four five six seven eight nine ten",
);

pub const PREPOSITIONS: Class = Class(
    "about above across after against along among around as at before behind below between by \
     despite during for from in inside into of off on onto out over since through throughout till \
     to toward towards under until up upon with within without",
);

pub const SUBJECTS: Class = Class(
    "i you he she it we they who which that there everyone everybody everything someone somebody \
     something nobody nothing",
);

pub const MODALS: Class = Class(
    "can cannot can't could couldn't may might must shall should shouldn't will won't would \
     wouldn't i'll you'll he'll she'll it'll we'll they'll let's",
);

pub const DO: Class = Class("do does did don't doesn't didn't");
pub const HAVE: Class =
    Class("have has had having haven't hasn't hadn't i've you've we've they've");

pub const BE: Class = Class(
    "be am is are was were been being isn't aren't wasn't weren't i'm you're he's she's it's \
     we're they're",
);

/// Others may stand twice by right, as in "had had", "that that" or "log in in time".
pub const NEVER_TWICE: Class = Class(
    "a an the my your our their its i he she we they and or but if of to with from than am are were \
     be been has could would should will must",
);

/// Adverbs that stand between a verb and what decides its form.
pub const MID_ADVERBS: Class =
    Class("not also never always often still just already ever even sometimes");

/// Contractions count with or without their apostrophe.
pub const NEGATIONS: Class = Class(
    "no not never none nobody nothing nowhere neither nor cannot without noone aint arent cant \
     couldnt didnt doesnt dont hadnt hasnt havent isnt mustnt neednt shant shouldnt wasnt werent \
     wont wouldnt",
);

/// A pronoun may change its case, but must stay within its row. "It" and "they" share one, as
/// they differ only in number.
pub const PERSONS: [Class; 6] = [
    Class("i me my mine myself"),
    Class("we us our ours ourselves"),
    Class("you your yours yourself yourselves"),
    Class("he him his himself"),
    Class("she her hers herself"),
    Class("it its itself they them their theirs themselves"),
];

/// Capitalised, yet nobody's name.
pub const CALENDAR: Class = Class(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may \
     june july august september october november december",
);
