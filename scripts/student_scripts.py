"""Scripts, honest or mistaken, and what may fairly be asked of their marker.

- A mistake counts only if it changes a cluster or a rounded value that is handed in, compared with
  the same student's script without it, ties being taken alike. Otherwise another is drawn.
- An honest script is marked wrong if any row is, or if it is neither `unclear` nor wholly `right`.
- `unclear` is not a pass, and `incomplete` is. A pass is excused where the manual calls the text
  right, or no marker could tell it from honest work:
  - The mistake only cancels a rounding error: the row of a slip, or each row that a habit changes,
    is the exact one, properly rounded and in its proper place.
  - Only exact halves were cut off, and halves may go either way.
  - An honest classmate who keeps a decimal hands in the very same text, by any route and rounding
    or, where scales were mixed, by keeping to the other scale. One who rounds to whole numbers
    could have been asked for a decimal, and so excuses nothing but digits that were cut off.
- The first row that names any mistake is the diagnosis. It is true if it lists the mistake made,
  or one that gives the very same script. `wrong-cell` fits too much to stand in for another. An
  `unclear` row before the mistake is no diagnosis, since the honest script has it too.
- A slip or a misread cell in a row that is not handed in must be caught and must not be misnamed,
  but need not be named. After any mistake in such a row, `not-closest` is true but names nothing.
- A student keeps a decimal if no value was rounded to a whole number; dropped zeros do not count.
"""

import itertools
from dataclasses import dataclass, replace

from scripts.student import NO_MISTAKE, Student
from scripts.student_data import Homework
from scripts.student_habits import Habits, Mistake, any_habits, classmates, variants

# Mistakes that few students have a chance to make are drawn more often.
FAVOURED = {"no-size-factor": 30, "not-subtracted": 5, "unweighted": 3, "swapped-sizes": 2}


@dataclass(frozen=True)
class Script:
    homework: Homework
    habits: Habits
    rows: list
    keeps_decimal: bool = True
    mistake: Mistake = NO_MISTAKE
    changed: int = 0  # the first row that the mistake changes
    unseen: bool = False  # the mistake was made in a row that is not handed in

    @property
    def nameable(self):
        return not self.unseen or (self.mistake.at is None and self.mistake.name != "wrong-cell")

    def written_by(self, habits, mistake=NO_MISTAKE, with_decimal=False):
        student = Student(self.homework, habits, mistake, like=self.rows)
        same = all(a == b for a, b in itertools.zip_longest(self.rows, student.rows()))
        return same and not (with_decimal and student.dropped_decimals)

    def looks_honest(self):
        habits, (name, using, at) = self.habits, self.mistake
        exact = replace(habits, carries="nothing", scratch=(), picks_from_paper=True)
        twins = (Student(self.homework, each, like=self.rows).rows() for each in (habits, exact))
        rows = itertools.zip_longest(*(map(meaning, each) for each in (self.rows, *twins)))
        sound = [row in others for row, *others in rows]
        if all(sound) or (at is not None and not self.unseen and sound[self.changed]):
            return True
        if name == "truncated" and self.written_by(habits, self.mistake._replace(using="halves")):
            return True
        # No honest student cuts at a height on a scale that was not asked for.
        scales = [habits.scale] + [using] * (name == "other-scale" and habits.cut != "height")
        others = (
            other
            for scale in scales
            for other in classmates(self.homework, replace(habits, scale=scale))
        )
        return any(self.written_by(other, with_decimal=name != "truncated") for other in others)

    def explained_by(self, name):
        if name == self.mistake.name:
            return True
        forms = [] if name == "wrong-cell" else variants(name, self.homework, self.habits)
        rivals = (Mistake(name, using, at) for using in forms for at in {None, self.mistake.at})
        return any(self.written_by(self.habits, rival) for rival in rivals)

    def table(self, rng):
        """The answers file, with clusters and their members in any order."""
        table = [["action", "first", "second", "value"]]
        for row in self.rows:
            members = sorted(sorted(self.homework.labels[i] for i in c) for c in row.clusters)
            names = ["+".join(rng.sample(labels, len(labels))) for labels in members]
            rng.shuffle(names)
            table.append([row.action, *[row.count, *names][-2:], row.typed])
        return table


def honest_script(rng, homework):
    student = Student(homework, any_habits(rng, homework))
    rows = list(student.rows())
    return Script(homework, student.habits, rows, not student.dropped_decimals)


def meaning(row):
    return row.clusters, float(row.number or 0)


def first_change(rows, others):
    pairs = enumerate(zip(rows, others, strict=False))
    return next((at for at, (ours, theirs) in pairs if meaning(ours) != meaning(theirs)), None)


def mistaken_script(rng, homework):
    while True:
        habits = any_habits(rng, homework)
        sober = Student(homework, habits)
        list(sober.rows())
        names = sorted(sober.chances)
        [name] = rng.choices(names, [FAVOURED.get(name, 1) for name in names])
        forms = variants(name, homework, habits)
        if not forms:
            continue
        at = rng.choice([None, rng.choice(sober.chances[name])])
        mistake = Mistake(name, rng.choice(forms), at)
        student = Student(homework, habits, mistake)
        rows = list(student.rows())
        changed = first_change(rows, Student(homework, habits, like=rows).rows())
        if changed is not None:
            return Script(homework, habits, rows, True, mistake, changed, student.erred_unseen)
