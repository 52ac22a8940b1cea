//! The words of a domino score sheet, in English and Spanish. docs/score-sheets.md prints this table.

use crate::model::platform::parted;
use crate::model::spelling::{is_space, offset_of, trim};
use crate::thresholds::LONGEST_NAME;

macro_rules! words {
    ($($word:ident $form:literal $english:literal $spanish:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Word { $($word),* }

        /// Each with a line that uses it, and its spellings.
        const WORDS: &[(Word, &str, [&str; 2])] = &[$((Word::$word, $form, [$english, $spanish])),*];
    };
}

words! {
    Rules "rules: dominican" "rules" "reglas",
    Target "target: 200" "target" "meta",
    Players "players: Ann, Bo, Cy" "players" "jugadores",
    Versus "Ann & Cy vs Bo & Di" "vs, v, versus" "contra",
    And "Ann and Cy vs Bo and Di" "&, and" "y, e",
    Match "Match 2" "match" "partida",
    Hand "Hand 2" "hand, round, deal, game" "mano, ronda, juego",
    Holds "Ann holds 6-6 1-2 0-3" "holds, has, hand, dealt" "tiene",
    Plays "Ann plays 6-6" "plays, played, lays, leads, sets" "juega, sale, pone",
    On "Bo 6-1 on 6" "on, @" "en",
    Left "Bo 6-1 left" "left, l" "izquierda, izq",
    Right "Bo 6-1 right" "right, r" "derecha, der",
    Scores "Ann 5-5 scores 10" "scores, for" "anota",
    Points "Ann 5-5, 10 points" "points, point, pts, pips" "puntos, tantos",
    Pass "Bo pass" "pass, passes, passed, knock, knocks" "paso, pasa",
    Draw "Bo draws 3-4" "draw, draws, drew" "roba",
    AllPass "Di pass (all pass +25)" "all pass" "pase corrido",
    OpeningPass "Bo pass (opening pass +25)" "opening pass" "pase de salida",
    Out "Ann 2-1 out" "out, domino" "dominó, dominada",
    Blocked "Di 6-5 blocked" "blocked, block" "tranque, tranca, trancado",
    Capicua "Ann 2-1 capicúa" "" "capicúa, capicú",
    Chuchazo "Ann 0-0 chuchazo" "" "chuchazo",
    Remaining "Left: Bo 3-3 4-1, Cy 12 pips" "left, remaining" "quedan, restan",
    Wins "Ann & Cy win 41" "wins, win, won" "gana, ganan",
    Winner "Winner: Ann" "winner, winners" "ganador, ganadores",
    Tie "Tie" "tie, tied" "empate",
    TheMatch "Ann wins the match" "the match" "la partida",
    Total "Total: Ann & Cy 91, Bo & Di 30" "total, totals" "totales",
}

/// The letters of some text, in lower case and with no accent.
fn plain(text: &str) -> impl Iterator<Item = char> {
    let text = text.trim_matches(|c| is_space(c) || "¡!.:,()".contains(c));
    let is_accent = |c: &char| ('\u{300}'..='\u{36F}').contains(c);
    parted(text).filter(move |c| !is_accent(c)).flat_map(char::to_lowercase)
}

fn spellings(lists: [&'static str; 2]) -> impl Iterator<Item = &'static str> {
    lists.into_iter().flat_map(|list| list.split(", ")).filter(|word| !word.is_empty())
}

pub(crate) fn words_in(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_space).filter(|word| !word.is_empty())
}

impl Word {
    /// Whether text is this word, in any letter case, with or without accents and stops.
    pub(crate) fn is(self, text: &str) -> bool {
        let is_worded =
            text.len() <= LONGEST_NAME && !text.starts_with(|c: char| c.is_ascii_digit());
        let first = is_worded.then(|| plain(text).next()).flatten();
        let starts = |word: &&str| word.chars().next() == first;
        first.is_some()
            && spellings(WORDS[self as usize].2)
                .filter(starts)
                .any(|word| plain(word).eq(plain(text)))
    }

    /// Some text without this word at its end.
    pub(crate) fn cut_from(self, text: &str) -> Option<&str> {
        // No phrase has more than three words.
        let mut starts =
            text.rsplit(|c| is_space(c) || c == '(').take(3).map(|word| offset_of(word, text));
        starts.find(|&start| self.is(&text[start..])).map(|start| trim(&text[..start]))
    }

    /// The text on both sides of the first such word that stands inside it.
    pub(crate) fn split(self, text: &str) -> Option<(&str, &str)> {
        let word = words_in(text).skip(1).take(LONGEST_NAME).find(|word| self.is(word))?;
        let (before, after) = text.split_at(offset_of(word, text));
        Some((trim(before), trim(&after[word.len()..])))
    }

    pub(crate) fn form(self) -> &'static str {
        WORDS[self as usize].1
    }
}

/// The players in a label such as `Ann & Cy`, or the one name that it is.
pub(crate) fn members(label: &str) -> Vec<&str> {
    let pair = label.split_once(['&', '/']).or_else(|| Word::And.split(label));
    let pair = pair.map(|(one, other)| [trim(one), trim(other)]);
    pair.filter(|pair| !pair.contains(&"")).map_or(vec![trim(label)], Vec::from)
}

/// A line that is read, and that has the word nearest to one of this line's.
pub(crate) fn nearest_form(line: &str) -> Option<&'static str> {
    let distances = words_in(line)
        .take(LONGEST_NAME)
        .filter(|word| word.len() <= LONGEST_NAME)
        .flat_map(|word| {
            let word: String = plain(word).collect();
            let known =
                WORDS.iter().flat_map(|row| spellings(row.2).map(|spelling| (spelling, row.1)));
            known.filter_map(move |(spelling, form)| {
                let first: String = plain(words_in(spelling).next()?).collect();
                let distance = strsim::osa_distance(&word, &first);
                // A misspelt word is the likeliest cause, and a long word says more than a short one.
                (4 * distance <= first.len()).then_some((
                    distance == 0,
                    std::cmp::Reverse(first.len()),
                    form,
                ))
            })
        });
    distances.min().map(|nearest| nearest.2)
}

#[cfg(test)]
mod tests {
    use super::WORDS;

    #[test]
    fn the_manual_prints_the_table() {
        let manual = include_str!("../../../../docs/score-sheets.md");
        let rows = WORDS
            .iter()
            .map(|(_, form, [english, spanish])| format!("| `{form}` | {english} | {spanish} |\n"));
        let table: String = rows.collect();
        assert!(manual.contains(&table), "{table}");
    }
}
