//! The daily puzzle: which days are solved, and which solution is timed.

use jiff::civil::Date;

use crate::rules::myblock::survey::Survey;
use crate::session::Outcome;
use crate::sim::{Clock, Counted, Rules, Tick};
use crate::store::{Archive, Card, Collection, GameId, Score, SolvedDays};

/// The day of a daily puzzle's card, and whether it is solved.
fn state_of(card: &Card) -> Option<(Date, bool)> {
    let (date, is_solved) = match &card.daily {
        _ if card.game != Survey::NAME => return None,
        Some(daily) => (daily.date.as_str(), daily.solved),
        // Early releases said it only in these words.
        None => (card.title.strip_prefix("Daily ")?, card.detail == "solved"),
    };
    Some((date.parse().ok()?, is_solved))
}

fn time_of(scores: &[Score]) -> Option<Tick> {
    scores.first()?.value.try_into().ok()
}

/// The solved days. Days that are recorded only in a replay, as in the first release, are added.
pub(crate) fn solved_days(archive: &Archive) -> SolvedDays {
    let days = archive.solved_days();
    // Only with every replay is it known which solution came first.
    if !archive.is_complete() {
        return days;
    }
    let is_missing =
        |card: &Card| matches!(state_of(card), Some((day, true)) if !days.contains(day));
    for stored in archive.replays(is_missing).iter().rev() {
        if let Some((day, _)) = state_of(&stored.card) {
            archive.add_solved_day(day, time_of(&stored.card.scores));
        }
    }
    archive.solved_days()
}

/// The newest unfinished attempt at a day's puzzle.
pub(crate) fn save_of(day: Date, archive: &Archive) -> Option<GameId> {
    let mut saves = archive.list(Collection::Saves).into_iter();
    saves
        .find(|stored| state_of(&stored.card).is_some_and(|(it, _)| it == day))
        .map(|stored| stored.id.clone())
}

/// Marks a day solved. If it was already, this solution loses its score and shows the first time.
pub(super) fn file_solution(day: Date, outcome: &mut Outcome, archive: &Archive) {
    let was_solved = solved_days(archive).contains(day);
    let is_first = !was_solved && archive.add_solved_day(day, time_of(&outcome.scores));
    let days = archive.solved_days();
    if !is_first {
        outcome.scores.clear();
        let first = days.time(day).map_or("with help".to_owned(), |time| Clock(time).to_string());
        outcome.facts[0] = ("First solved".to_owned(), first);
    }
    let streak = Counted(days.streak(archive.home.today()) as u64, "day");
    outcome.facts.insert(1, ("Streak".to_owned(), streak.to_string()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_gives_its_day_by_its_field_or_by_the_words_of_an_early_release() {
        let frozen = include_str!("../../../../tests/data/card-1-daily.txt").lines();
        let cards = frozen.map(|line| serde_json::from_str(&line["# card 1 ".len()..]).unwrap());
        let states: Vec<_> = cards.map(|card| state_of(&card)).collect();
        let day = jiff::civil::date(2027, 1, 4);
        assert_eq!(states, [true, false, true, false].map(|is_solved| Some((day, is_solved))));
    }
}
