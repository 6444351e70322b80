use tokenizers::models::bpe::BPE;
use tokenizers::normalizers::ByteLevel;
use tokenizers::{Model, NormalizedString, Normalizer};

/// RoBERTa's byte-level byte-pair encoding, applied to one token at a time.
#[derive(Clone)]
pub struct Subwords {
    bpe: BPE,
    start: u32,
    end: u32,
    unknown: u32,
}

impl Subwords {
    /// Reads the `model` object of a Hugging Face `tokenizer.json`.
    pub fn parse(json: &[u8]) -> Result<Self, String> {
        let mut bpe: BPE = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        // Its cache would hold on to words of the user's text, to save very little.
        bpe.resize_cache(0);
        if bpe
            .get_vocab()
            .values()
            .any(|&id| id as usize >= bpe.get_vocab_size())
        {
            return Err("the subwords are not numbered without gaps".into());
        }
        let id = |name: &str| {
            bpe.token_to_id(name)
                .ok_or_else(|| format!("there is no {name} subword"))
        };
        Ok(Self {
            start: id("<s>")?,
            end: id("</s>")?,
            unknown: id("<unk>")?,
            bpe,
        })
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(&self.bpe).expect("a vocabulary serialises")
    }

    pub fn count(&self) -> usize {
        self.bpe.get_vocab_size()
    }

    pub fn start(&self) -> u32 {
        self.start
    }

    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn unknown(&self) -> u32 {
        self.unknown
    }

    /// The subword that is a space and then all of `word`, if there is one. Merging is far slower.
    pub fn whole(&self, word: &str) -> Option<u32> {
        self.bpe.token_to_id(&["Ġ", word].concat())
    }

    /// The subwords of `token`, at least one. A space ahead of it is part of the first.
    pub fn encode(&self, token: &str, after_space: bool) -> Vec<u32> {
        let mut bytes = NormalizedString::from(if after_space {
            format!(" {token}")
        } else {
            token.to_owned()
        });
        match ByteLevel::new()
            .normalize(&mut bytes)
            .and_then(|()| self.bpe.tokenize(bytes.get()))
        {
            Ok(pieces) if !pieces.is_empty() => pieces.into_iter().map(|piece| piece.id).collect(),
            _ => vec![self.unknown],
        }
    }
}
