//! British and American spellings.

use foldhash::HashMap;

/// Each is a British start of words, and the American one.
const STARTS: &str = "aeroplane/airplane aesthetic/esthetic ageing/aging aluminium/aluminum anaemi/anemi \
    anaesth/anesth analogue/analog archaeolog/archeolog artefact/artifact calibre/caliber \
    catalogue/catalog catalogued/cataloged cataloguing/cataloging centre/center centred/centered \
    centring/centering cosy/cozy counsellor/counselor defence/defense dialogue/dialog \
    diarrhoea/diarrhea doughnut/donut encyclopaedi/encyclopedi enrolment/enrollment enquir/inquir \
    faeces/feces fibre/fiber foetal/fetal foetus/fetus fulfilment/fulfillment gaol/jail grey/gray \
    gynaec/gynec haemo/hemo haemat/hemat instalment/installment jewellery/jewelry judgement/judgment \
    acknowledgement/acknowledgment leukaemi/leukemi licence/license litre/liter \
    lustre/luster manoeuvre/maneuver marvellous/marvelous meagre/meager mediaeval/medieval \
    metre/meter mould/mold moustache/mustache oestrogen/estrogen offence/offense \
    orthopaed/orthoped paediatr/pediatr plough/plow practise/practice pretence/pretense \
    programme/program pyjama/pajama sabre/saber sceptic/skeptic skilful/skillful sombre/somber \
    speciality/specialty spectre/specter sulphur/sulfur theatre/theater tyre/tire wilful/willful \
    woollen/woolen yoghurt/yogurt";

/// These go on with `our` in Britain, and with `or` in America.
const BEFORE_OUR: &str = "arb ard arm behavi cand clam col demean endeav fav ferv flav harb hon hum \
    lab neighb od parl ranc rig rum savi sav splend tum val vap vig";

const PREFIXES: [&str; 12] = [
    "", "un", "re", "dis", "mis", "multi", "water", "kilo", "centi", "milli", "micro", "nano",
];

/// What may follow a start, so that `liter` does not make `literal` British.
const ENDINGS: &str = " s d ed ing er ers y ies al ally ful less able ably ite ites hood hoods ist ists \
    ism a c ic ics ical ician ia etic e es globin rrhage ology ologist ";

/// These take only `ise`, or only `ize`.
const FIXED_BEFORE_ISE: &str = "advert chast circumc comprom conc desp exerc expert franch merchand \
    parad prec prem prom treat caps";

pub struct British(HashMap<Vec<u8>, Vec<u8>>);

impl British {
    pub fn new() -> Self {
        let listed = STARTS
            .split_whitespace()
            .filter_map(|pair| pair.split_once('/'));
        let listed = listed.map(|(british, american)| (british.into(), american.into()));
        let our = BEFORE_OUR
            .split_whitespace()
            .map(|it| (format!("{it}our"), format!("{it}or")));
        let both_ways = listed
            .chain(our)
            .flat_map(|(british, american): (String, String)| {
                [
                    (british.clone().into(), american.clone().into()),
                    (american.into(), british.into()),
                ]
            });
        Self(both_ways.collect())
    }

    /// The American spelling of a British word, or the British spelling of an American one.
    pub fn other_spelling(&self, key: &[u8]) -> Option<Vec<u8>> {
        let word = str::from_utf8(key)
            .ok()
            .filter(|_| key.iter().all(u8::is_ascii_lowercase))?;
        swap_s_and_z(word).or_else(|| {
            let mut rests = PREFIXES
                .iter()
                .filter_map(|it| Some((it, word.strip_prefix(it)?)));
            rests.find_map(|(prefix, rest)| {
                (3..=rest.len().min(15)).rev().find_map(|at| {
                    let (other, ending) = (self.0.get(&rest.as_bytes()[..at])?, &rest[at..]);
                    // `programmed` is the same everywhere.
                    let is_shared = rest.starts_with("programm") && at == 9 && ending == "d";
                    let fits = !is_shared && ENDINGS.split(' ').any(|it| it == ending);
                    fits.then(|| [prefix.as_bytes(), other, ending.as_bytes()].concat())
                })
            })
        })
    }
}

/// `organise` and `organize`, `analyse` and `analyze`.
fn swap_s_and_z(word: &str) -> Option<Vec<u8>> {
    let endings = [
        "e", "es", "ed", "er", "ers", "ing", "able", "ation", "ations", "ational",
    ];
    let (at, head) = endings.iter().find_map(|ending| {
        let start = word.strip_suffix(ending)?.strip_suffix(['s', 'z'])?;
        Some((
            start.len(),
            start
                .strip_suffix('i')
                .or(start.strip_suffix('y').filter(|it| it.ends_with('l')))?,
        ))
    })?;
    // As in `praise`, `likewise`, `supervise` and `surprise`.
    let is_fixed = head.len() < 4
        || head.ends_with(['a', 'o', 'u', 'v', 'w'])
        || head.ends_with("pr")
        || FIXED_BEFORE_ISE.split_whitespace().any(|it| it == head);
    let mut other = Vec::from(word);
    other[at] ^= b's' ^ b'z';
    (!is_fixed).then_some(other)
}
