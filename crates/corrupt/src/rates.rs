//! The mix of errors.

use serde::{Deserialize, Serialize};

macro_rules! families {
    ($($family:ident)*) => {
        /// A multiplier for each family of errors. At 1, a rule fires with the chance it states.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Rates {
            /// Multiplies every family.
            pub overall: f32,
            /// The share of sentences recast as a heading, a chat message or the like.
            pub restyle: f32,
            $(pub $family: f32,)*
        }

        impl Default for Rates {
            fn default() -> Self {
                Self { overall: 1.0, restyle: 0.1, $($family: 1.0,)* }
            }
        }

        impl Rates {
            pub(crate) fn families(&self) -> Vec<Family> {
                vec![$(Family {
                    name: stringify!($family),
                    rate: self.$family,
                    rules: include_str!(concat!("../data/rules/", stringify!($family), ".txt")),
                },)*]
            }
        }
    };
}

families! {
    articles noun_number agreement verb_form prepositions word_form confused_words spelling
    punctuation case pronouns word_order
}

pub(crate) struct Family {
    pub name: &'static str,
    pub rate: f32,
    pub rules: &'static str,
}
