"""correct, delete"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from quizgen.cli import options
from quizgen.cli.console import print_json, warn

if TYPE_CHECKING:
    from quizgen.jobs.correcting import Corrected
    from quizgen.marking.corrections import Correction

Apply = Annotated[bool, Option("--apply", "--yes", help="Do it. Without this, it is only shown.")]


def correct(
    code: options.Code,
    question: Annotated[
        str | None, Argument(metavar="[QUESTION]", help="3 or 3b, as in 'show'; with a paper's code, as on that paper.")
    ] = None,
    void: Annotated[bool, Option("--void", help="It counts for nobody, and leaves the total.")] = False,
    full_marks: Annotated[bool, Option("--full-marks", help="Everybody who was there gets its marks.")] = False,
    accept: Annotated[
        str | None, Option(metavar="ANSWER", help="This answer is right too, wherever the same is asked.")
    ] = None,
    accept_mistake: Annotated[
        str | None, Option(metavar="WORDS", help="The named mistake with these words is right too.")
    ] = None,
    points: Annotated[str | None, Option(metavar="P", help="It is worth this much.")] = None,
    override: Annotated[str | None, Option(metavar="P", help="One student gets this much for it.")] = None,
    student: Annotated[str | None, Option(metavar="ID", help="Whose mark to override, by id or name.")] = None,
    rekey: Annotated[bool, Option("--rekey", help="Recompute its keys with the template as it is now.")] = False,
    undo: Annotated[int | None, Option(metavar="N", help="Undo the correction with this number.")] = None,
    reason: Annotated[str, Option(metavar="TEXT", help="Why, for the log.")] = "",
    apply: Apply = False,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.Templates = None,
) -> None:
    """Put a question right after the exam. With the code alone, show the log.

    \b
    Examples:
      quizgen correct CODE 3 --void
      quizgen correct CODE 3 --void --reason "The figure was cut off" --apply
      quizgen correct CODE --undo 1 --reason "Only on the spare copies" --apply
    """
    from quizgen.jobs import correcting

    values = (question, accept, accept_mistake, points, override, undo)
    if not (void or full_marks or rekey or apply) and all(value is None for value in values):
        _show_log(correcting.corrections(code, db=db), as_json)
        return
    done = correcting.correct(
        code,
        question,
        void=void,
        full_marks=full_marks,
        accept=accept,
        accept_mistake=accept_mistake,
        points=points,
        override=override,
        rekey=rekey,
        undo=undo,
        student=student,
        reason=reason,
        apply=apply,
        db=db,
        templates=templates or (),
    )
    warn(done.notices)
    if as_json:
        from msgspec.structs import asdict

        from quizgen.export.formats.json import person

        changes = [asdict(each) | {"student": person(each.student)} for each in done.changes]
        print_json(
            {
                "correction": _described(done.correction),
                "applied": done.applied,
                "changes": changes,
                "notices": done.notices,
            }
        )
    else:
        _show_changes(done)


def _described(entry: "Correction") -> dict[str, object]:
    return {name: getattr(entry, name) for name in ("number", "created", "action", "summary", "reason", "undoes")}


def _show_log(log: list["Correction"], as_json: bool) -> None:
    if as_json:
        print_json(list(map(_described, log)))
        return
    undone = {each.undoes for each in log}
    lines = [
        f"{each.number}. {each.created[:10]}  {each.summary}{' (undone)' * (each.number in undone)}\n   {each.reason}"
        for each in log
    ]
    print("\n".join(lines) or "No corrections yet.")


def _show_changes(done: "Corrected") -> None:
    from quizgen.export.text import columns
    from quizgen.questions.numbers import plural

    rows = [
        (
            each.code,
            each.student.name if each.student else "",
            f"{each.before} of {each.out_of_before}",
            f"{each.after} of {each.out_of_after}",
        )
        for each in done.changes
    ]
    print(done.correction.summary)
    if rows:
        print(columns([("Paper", "Student", "Before", "After"), *rows]))
    marks = f"the marks of {plural(len(rows), 'student')}"
    if done.applied:
        print(f"Logged as correction {done.correction.number}. It changed {marks}.")
    else:
        print(
            f"This would change {marks}. Nothing is changed yet: add --apply{' --reason TEXT' * (not done.correction.reason)}."
        )


def delete(
    code: Annotated[str | None, Argument(metavar="[CODE]", help="A quiz, or for one student their paper.")] = None,
    student: Annotated[str | None, Option(metavar="ID", help="One student, by id, name, username or email.")] = None,
    all_students: Annotated[bool, Option("--all-students", help="Everybody in the quiz. Its questions stay.")] = False,
    apply: Apply = False,
    scrub: Annotated[bool, Option("--scrub", help="Finish a deletion that found the store in use.")] = False,
    as_json: options.Json = False,
    db: options.Db = None,
    templates: options.UnusedTemplates = None,
) -> None:
    """Erase a student's personal data, or a whole quiz. It cannot be undone.

    \b
    Examples:
      quizgen delete --student 00417          # in every quiz
      quizgen delete CODE --all-students --apply
      quizgen delete CODE --apply
    """
    from quizgen.jobs import deleting

    if scrub and code is None and student is None:
        done = deleting.Deleted(["What earlier deletions left in the store's files"], True, deleting.scrub_store(db=db))
    else:
        done = deleting.delete(code, student=student, all_students=all_students, apply=apply, db=db)
    warn(done.notices)
    if as_json:
        print_json(vars(done))
        return
    print("Deleted" if done.applied else "This would delete, for good:", *done.what, sep="\n  ")
    if not done.applied:
        print("Nothing is deleted yet: add --apply.")
