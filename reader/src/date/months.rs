//! The names of the months, in the form that they have in a date.

/// By language. A slash parts two spellings.
#[rustfmt::skip]
const NAMES: [(&str, &str); 20] = [
    ("en", "january february march april may june july august september october november december"),
    ("ar", "يناير فبراير مارس أبريل/ابريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر"),
    ("cs", "ledna února března dubna května června července srpna září října listopadu prosince"),
    ("da nb nn no", "januar februar marts/mars april maj/mai juni juli august september oktober november december/desember"),
    ("de", "januar/jänner februar märz/mrz april mai juni juli august september oktober november dezember"),
    ("el", "ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου"),
    ("es", "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre"),
    ("fi", "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta marraskuuta joulukuuta"),
    ("fr", "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"),
    ("hu", "január február március április május június július augusztus szeptember október november december"),
    ("id ms", "januari februari maret/mac april mei juni juli/julai agustus/ogos september oktober november desember/disember"),
    ("it", "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"),
    ("nl", "januari februari maart/mrt april mei juni juli augustus september oktober november december"),
    ("pl", "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia"),
    ("pt", "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro"),
    ("ro", "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie"),
    ("ru", "января февраля марта апреля мая июня июля августа сентября октября ноября декабря"),
    ("sv", "januari februari mars april maj juni juli augusti september oktober november december"),
    ("tr", "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık"),
    ("uk", "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня"),
];

/// The numbers that follow "tháng", where Vietnamese spells them out.
const VIETNAMESE: &str = "một hai ba tư năm sáu bảy tám chín mười";

/// The month that a lower-case word names or abbreviates, in `language` or else in English, which
/// themes leave untranslated.
pub fn named(word: &str, language: &str) -> Option<i8> {
    if word.chars().count() < 3 {
        return None;
    }
    [language, "en"].into_iter().find_map(|language| {
        let is_spoken = |(tags, _): &&(&str, &str)| tags.split(' ').any(|tag| tag == language);
        let mut months = (1..).zip(NAMES.iter().find(is_spoken)?.1.split(' '));
        let month = months.find(|(_, names)| names.split('/').any(|name| name.starts_with(word)));
        Some(month?.0)
    })
}

/// A Vietnamese number from one to ten.
pub fn spelt(word: &str) -> Option<i8> {
    let mut numbers = (1..).zip(VIETNAMESE.split(' '));
    Some(numbers.find(|(_, name)| *name == word)?.0)
}
