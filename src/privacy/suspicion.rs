//! Looser signs that an id will not last: enough to write no selector on it, too little to warn.

use super::id_words::words;

/// A number this long is a timestamp or a record's key, and nothing that a programmer types.
const SHORTEST_SERIAL: usize = 7;
/// Words that count places when a number stands beside them. `menuItem1` is a designer's name.
const PLACE_WORDS: &str = "row cell col record index idx zeile fila ligne 第 行 列 项 項 条 행";
const CHINESE_NUMERALS: &str = "一二三四五六七八九十";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Suspicion {
    /// It holds a serial number, a date or a random token.
    Generated,
    Position,
}

impl Suspicion {
    pub(super) fn of(value: &str) -> Option<Self> {
        if value.split(|c: char| !c.is_numeric()).any(|run| run.chars().count() >= SHORTEST_SERIAL)
            || holds_date(value)
            || value.split(|c: char| !c.is_ascii_alphanumeric()).any(is_random)
        {
            Some(Self::Generated)
        } else {
            counts_places(value).then_some(Self::Position)
        }
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// Three numbers one sign apart: a day with its year first or last, or a time.
fn holds_date(value: &str) -> bool {
    let parts = || value.split(|c: char| !c.is_ascii_digit());
    let is_year = |part: &str| part.len() == 4 && matches!(part.get(..2), Some("19" | "20"));
    let is_short = |part: &str| matches!(part.len(), 1 | 2);
    parts().zip(parts().skip(1)).zip(parts().skip(2)).any(|((a, b), c)| {
        let is_time = [a, b, c].iter().all(|part| part.len() == 2);
        is_time || (is_short(b) && ((is_year(a) && is_short(c)) || (is_short(a) && is_year(c))))
    })
}

/// Chance changes between cases and digits far more often than words do.
fn is_random(token: &str) -> bool {
    let count = words(token).count();
    let is_hex = token.len() >= 8 && token.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_choppy = match words(token).filter(|word| is_number(word)).count() {
        0..=2 => token.len() <= 2 * count && words(token).all(|word| word.len() <= 4),
        _ => token.len() <= 3 * count,
    };
    (is_hex && count >= 2) || (count >= 5 && is_choppy)
}

fn counts_places(value: &str) -> bool {
    let is_place = |word: &str| PLACE_WORDS.split(' ').any(|p| p.eq_ignore_ascii_case(word));
    let is_subscript = |rest: &str| {
        rest.split_once(']').is_some_and(|(n, _)| is_number(n) && n.chars().all(char::is_numeric))
    };
    value.split('[').skip(1).any(is_subscript)
        || words(value).zip(words(value).skip(1)).any(|(a, b)| {
            (is_place(a) && is_number(b))
                || (is_number(a) && !b.is_ascii() && is_place(b))
                || (a == "第" && CHINESE_NUMERALS.contains(b))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_dates_and_places_are_suspect_and_names_are_not() {
        for (suspicion, values) in [
            (
                Some(Suspicion::Generated),
                "x7Kq9ZpL2m btn_k3j9xq2mzp 3fa85f64 kJhGtRwQ order_2026-12-25 log25.12.2026 \
                 2026年12月25日 at09:30:00 t1700000000 单１２３４５６７",
            ),
            (Some(Suspicion::Position), "第3行 第三行 row３ 3行目 gridRow3 row3_delete tabs[2]"),
            (
                None,
                "num7Button menuItem1 arrow1 btnH264To1080p Office2016 log10Button btn_0_1 \
                 SysListView32 RICHEDIT50W xpower2Button 发送按钮 运行 isOnOrUp",
            ),
        ] {
            values.split(' ').for_each(|id| assert_eq!(Suspicion::of(id), suspicion, "{id}"));
        }
    }
}
