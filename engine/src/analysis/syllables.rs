//! Tells Vietnamese syllables by their keys: an onset, vowels, and a coda that those can take.

const ONSETS: &[u8] = b" b c ch d g gh gi h k kh l m n ng ngh nh p ph q qu r s t th tr v x";
/// Each group is vowels, and then their codas.
const RHYMES: &[u8] = b"a,,c,ch,i,m,n,ng,nh,o,p,t,u,y e,,c,ch,m,n,ng,nh,o,p,t,u \
    i,,a,ch,m,n,nh,p,t,u ie,c,m,n,ng,p,t,u o,,c,i,m,n,ng,p,t oa,,c,ch,i,m,n,ng,nh,o,p,t,y \
    oe,,n,o,t oo,c,ng u,,a,c,i,m,n,ng,p,t,u ua,n,ng,t,y ue,,ch,nh uo,,c,i,m,n,ng,p,t,u \
    uy,,a,ch,en,et,nh,p,t,u y, ye,m,n,ng,t,u";

/// Whether Vietnamese can spell a syllable with these letters.
pub fn is_syllable(key: &[u8]) -> bool {
    let mut onsets = ONSETS.split(|&byte| byte == b' ');
    onsets.any(|onset| key.strip_prefix(onset).is_some_and(is_rhyme))
}

fn is_rhyme(letters: &[u8]) -> bool {
    RHYMES.split(|&byte| byte == b' ').any(|group| {
        let mut parts = group.split(|&byte| byte == b',');
        let coda = parts.next().and_then(|it| letters.strip_prefix(it));
        coda.is_some_and(|coda| parts.any(|it| it == coda))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_syllable_follows_the_rules_of_spelling() {
        for key in "ngon nghieng truong quyen khuyu gi gieng yeu o hoach quoc".split(' ') {
            assert!(is_syllable(key.as_bytes()), "{key}");
        }
        for key in "ding ngno truogn best tr hocphi ".split(' ') {
            assert!(!is_syllable(key.as_bytes()), "{key}");
        }
    }
}
